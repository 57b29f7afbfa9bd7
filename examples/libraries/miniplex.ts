// miniplex. A query connects when it is first read, so connect those that `draw` reads, or drawing changes the world.

import { World } from 'miniplex';
import { ROM } from 'rcade';

interface Entity {
  x: number;
  y: number;
  speed?: number;
}

const world = new World<Entity>();
const ship = world.add({ x: 48, y: 60 });
const shots = world.with('speed').connect();
const fast = shots.where(({ speed }) => speed > 1.5).connect();
let gone = 0;
shots.onEntityRemoved.subscribe(() => gone++);

export default ROM.init({
  name: 'miniplex',
  screen: { width: 96, height: 64 },
  startup: () => world.entities,
  custom({ held, rng }) {
    ship.x += Number(held.right) - Number(held.left);
    if (held.up) world.add({ x: ship.x + rng.int(-3, 3), y: ship.y, speed: 1 + rng.next() });
    for (const shot of shots) {
      shot.y -= shot.speed;
      if (shot.y < 0) world.remove(shot);
    }
  },
  draw(scene) {
    scene.rect(ship.x - 3, ship.y, 7, 3);
    for (const shot of shots) scene.pixel(shot.x, shot.y, { color: fast.has(shot) ? 5 : 3 });
    scene.text(`gone ${gone}`, 2, 2);
  },
});
