// matter-js. Call `Engine.update` once a tick, in place of its `Runner` and `Render`. Its types are in @types/matter-js.

import Matter from 'matter-js';
import { ROM } from 'rcade';

const { Bodies, Composite, Engine } = Matter;

export default ROM.init({
  name: 'matter',
  screen: { width: 96, height: 64 },
  keybinds: { left: 'left', right: 'right', space: 'drop' },
  startup() {
    const engine = Engine.create({ gravity: { y: 0.3 } });
    Composite.add(engine.world, Bodies.rectangle(48, 70, 64, 20, { isStatic: true }));
    return { engine, x: 48 };
  },
  custom({ objects: game, held, actions, rng }) {
    const { world } = game.engine;
    game.x += Number(held.right) - Number(held.left);
    if (actions.drop) Composite.add(world, Bodies.polygon(game.x, 8, rng.int(3, 6), 6, { angle: rng.next() }));
    Engine.update(game.engine, 1000 / 60);
    Composite.remove(
      world,
      world.bodies.filter((body) => body.position.y > 80),
    );
  },
  draw(scene, { objects: { engine, x } }) {
    scene.rect(x - 3, 0, 7, 2);
    for (const body of engine.world.bodies)
      scene.polygon(body.vertices, { color: body.isStatic ? 14 : 3 + (body.id % 4) });
  },
});
