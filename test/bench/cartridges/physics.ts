import { Box, Circle, Edge, World } from 'planck';
import { ROM } from 'rcade';

/** 50 bodies in a bin, with a paddle that keeps them all awake. The remote player pushes one of them. */
export default ROM.init({
  name: 'physics',
  screen: { width: 320, height: 180 },
  keybinds: { d: 'push' },
  players: 2,
  startup() {
    const world = new World({ gravity: { x: 0, y: -10 }, allowSleep: false });
    const bin = world.createBody();
    bin.createFixture(new Edge({ x: -8, y: 0 }, { x: 8, y: 0 }));
    for (const x of [-8, 8]) bin.createFixture(new Edge({ x, y: 0 }, { x, y: 100 }));
    world.createKinematicBody({ position: { x: 0, y: 3.5 }, angularVelocity: 1 }).createFixture(new Box(2, 0.2));
    const bodies = Array.from({ length: 50 }, (_, index) => {
      const body = world.createDynamicBody({ x: (index % 10) * 1.3 - 6, y: 6 + index * 0.15 });
      body.createFixture(index % 2 ? new Box(0.5, 0.5) : new Circle(0.5), { density: 1, friction: 0.3 });
      return body;
    });
    const game = { world, bodies, hits: 0 };
    world.on('begin-contact', () => game.hits++);
    return game;
  },
  custom(ram) {
    const { world, bodies } = ram.objects;
    if (ram.player(2).held.push) bodies[0].applyForceToCenter({ x: 5, y: 0 });
    world.step(1 / 60);
  },
});
