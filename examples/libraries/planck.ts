// planck, a port of Box2D. The game has two seats, so it also plays online.

import { Box, Chain, Circle, World } from 'planck';
import { ROM } from 'rcade';

const SCALE = 8; // pixels in a metre

export default ROM.init({
  name: 'planck',
  screen: { width: 96, height: 64 },
  keybinds: [
    { a: 'left', d: 'right', w: 'jump' },
    { left: 'left', right: 'right', up: 'jump' },
  ],
  startup(ram) {
    const world = new World({ gravity: { x: 0, y: 30 } });
    const corners = [
      { x: 0, y: 0 },
      { x: 12, y: 0 },
      { x: 12, y: 8 },
      { x: 0, y: 8 },
    ];
    world.createBody().createFixture(new Chain(corners, true));
    const add = (shape: Box | Circle, x: number, y: number) => {
      const body = world.createDynamicBody({ position: { x, y } });
      body.createFixture(shape, { density: 1, friction: 0.4, restitution: 0.2 });
      return body;
    };
    const balls = [3, 9].map((x) => add(new Circle(0.6), x, 7));
    const crates = [4, 5.5, 7].map((y) => add(new Box(0.5, 0.5), 5.8 + 0.4 * ram.rng.next(), y));
    const game = { world, balls, crates, bumps: 0 };
    world.on('begin-contact', () => game.bumps++);
    return game;
  },
  custom(ram) {
    for (const { number, held, actions } of ram.players) {
      const ball = ram.objects.balls[number - 1]!;
      const push = { x: 0.6 * (Number(held.right) - Number(held.left)), y: actions.jump ? -14 : 0 };
      ball.applyLinearImpulse(push, ball.getPosition(), true);
    }
    ram.objects.world.step(1 / 60);
  },
  draw(scene, { objects: { balls, crates, bumps } }) {
    for (const [seat, ball] of balls.entries()) {
      const { x, y } = ball.getPosition();
      scene.circle(x * SCALE, y * SCALE, 0.6 * SCALE, { color: seat === 0 ? 3 : 9 });
    }
    for (const crate of crates) {
      const corners = (crate.getFixtureList()!.getShape() as Box).m_vertices.map((corner) =>
        crate.getWorldPoint(corner),
      );
      scene.polygon(
        corners.map(({ x, y }) => [x * SCALE, y * SCALE]),
        { color: 4 },
      );
    }
    scene.text(`bumps ${bumps}`, 2, 2);
  },
});
