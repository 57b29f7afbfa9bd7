// A bitecs component holds the values of all entities, so it is state and belongs in the world.
// `query` updates the world's caches, so call it in `custom` and keep the result for `draw`.

import { addComponents, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { ROM } from 'rcade';

const vectors = () => ({ x: [] as number[], y: [] as number[] });

export default ROM.init({
  name: 'bitecs',
  screen: { width: 96, height: 64 },
  startup: () => createWorld({ Position: vectors(), Velocity: vectors(), tap: 48, visible: [] as number[] }),
  custom({ objects: world, held, rng }) {
    const { Position, Velocity } = world;
    world.tap += Number(held.right) - Number(held.left);
    const drop = addEntity(world);
    addComponents(world, drop, Position, Velocity);
    [Position.x[drop], Position.y[drop]] = [world.tap, 63];
    [Velocity.x[drop], Velocity.y[drop]] = [rng.next() - 0.5, -3 - rng.next()];
    for (const id of query(world, [Position, Velocity])) {
      Velocity.y[id]! += 0.15;
      Position.x[id]! += Velocity.x[id]!;
      Position.y[id]! += Velocity.y[id]!;
      if (Position.y[id]! > 64) removeEntity(world, id);
    }
    world.visible = [...query(world, [Position])];
  },
  draw(scene, { objects: { Position, visible } }) {
    for (const id of visible) scene.pixel(Position.x[id]!, Position.y[id]!, { color: 8 });
  },
});
