// Make every miniplex query in `startup`, and connect it there. Otherwise it connects when it is first read, and if
// `draw` reads it first, drawing changes the game.
// Give `where` a top-level function, because miniplex numbers each new function with a counter that nothing restores.

import { World } from 'miniplex';
import { ROM } from 'rcade';

interface Entity {
  x: number;
  y: number;
  speed?: number;
}

const isFast = ({ speed = 0 }: Entity) => speed > 1.5;

export default ROM.init({
  name: 'miniplex',
  screen: { width: 96, height: 64 },
  startup() {
    const world = new World<Entity>();
    const [shots, fast] = [world.with('speed').connect(), world.where(isFast).connect()];
    const game = { world, shots, fast, ship: world.add({ x: 48, y: 60 }), gone: 0 };
    shots.onEntityRemoved.subscribe(() => game.gone++);
    return game;
  },
  custom({ objects: { world, shots, ship }, held, rng }) {
    ship.x += Number(held.right) - Number(held.left);
    if (held.up) world.add({ x: ship.x + rng.int(-3, 3), y: ship.y, speed: 1 + rng.next() });
    for (const shot of shots) {
      shot.y -= shot.speed;
      if (shot.y < 0) world.remove(shot);
    }
  },
  draw(scene, { objects: { shots, fast, ship, gone } }) {
    scene.rect(ship.x - 3, ship.y, 7, 3);
    for (const shot of shots) scene.pixel(shot.x, shot.y, { color: fast.has(shot) ? 5 : 3 });
    scene.text(`gone ${gone}`, 2, 2);
  },
});
