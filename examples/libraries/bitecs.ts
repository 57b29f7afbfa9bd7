// bitecs, with its components as top-level arrays.

import { addComponents, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { ROM } from 'rcade';

const Position = { x: [] as number[], y: [] as number[] };
const Velocity = { x: [] as number[], y: [] as number[] };
const world = createWorld();
let tap = 48;
// `query` changes the world, by completing removals, so `draw` uses this copy of its result.
let visible: number[] = [];

export default ROM.init({
  name: 'bitecs',
  screen: { width: 96, height: 64 },
  startup: () => ({ Position }),
  custom({ held }) {
    tap += Number(held.right) - Number(held.left);
    const drop = addEntity(world);
    addComponents(world, drop, Position, Velocity);
    [Position.x[drop], Position.y[drop]] = [tap, 63];
    [Velocity.x[drop], Velocity.y[drop]] = [Math.random() - 0.5, -3 - Math.random()];
    for (const id of query(world, [Position, Velocity])) {
      Velocity.y[id]! += 0.15;
      Position.x[id]! += Velocity.x[id]!;
      Position.y[id]! += Velocity.y[id]!;
      if (Position.y[id]! > 64) removeEntity(world, id);
    }
    visible = [...query(world, [Position])];
  },
  draw(scene) {
    for (const id of visible) scene.pixel(Position.x[id]!, Position.y[id]!, { color: 8 });
  },
});
