import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Machine } from '../../../../engine/core/machine.js';
import { load } from '../../../../engine/loader/load.js';
import { Folder, ROOT } from '../../../support/folder.js';

/** Each is the top of a cartridge, and then the fields of its ROM. `ram.objects.count` shows that it did something. */
const GAMES = {
  planck: [
    `import { Box, Circle, Contact, Edge, World } from 'planck';
    // planck reuses contacts from a pool in its module, and a reused one looks different from a new one.
    const { initialize, recycle } = Contact.prototype;
    Contact.prototype.initialize = function (...parts) { recycle.call(this); initialize.apply(this, parts); };`,
    `startup() {
      const game = { world: new World({ gravity: { x: 0, y: -40 } }), count: 0 };
      game.world.createBody().createFixture(new Edge({ x: -40, y: 0 }, { x: 40, y: 0 }));
      for (let i = 0; i < 8; i++) {
        const body = game.world.createDynamicBody({ position: { x: (i % 3) * 0.9, y: 1 + i * 0.4 }, angle: i });
        body.createFixture(i % 2 ? new Box(0.5, 0.5) : new Circle(0.5), { density: 1, restitution: 0.5 });
      }
      game.world.on('end-contact', () => game.count++);
      return game;
    },
    custom: (ram) => ram.objects.world.step(1 / 60),`,
  ],
  'matter-js': [
    `import Matter from 'matter-js'; const { Bodies, Common, Composite, Engine, Events } = Matter;`,
    `moduleState: [{ save: () => [Common._nextId, Common._seed], restore(saved) { [Common._nextId, Common._seed] = saved; } }],
    startup() {
      const game = { engine: Engine.create(), count: 0 };
      Composite.add(game.engine.world, Bodies.rectangle(0, 130, 800, 20, { isStatic: true }));
      Events.on(game.engine, 'collisionStart', ({ pairs }) => { game.count += pairs.length; });
      return game;
    },
    custom({ objects: { engine }, ticks }) {
      if (ticks % 10 === 0) Composite.add(engine.world, Bodies.rectangle(ticks % 7, 100, 20, 20));
      Engine.update(engine, 1000 / 60);
    },`,
  ],
  'tween.js': [
    `import { Easing, Group, Sequence, Tween } from '@tweenjs/tween.js';`,
    `moduleState: [{ save: () => Sequence._nextId, restore(id) { Sequence._nextId = id; } }],
    startup() {
      const game = { at: { x: 0 }, group: new Group(), count: 0 };
      let turns = 0;
      new Tween(game.at, game.group).to({ x: 9 }, 99).easing(Easing.Sinusoidal.In).repeat(9).onRepeat(() => { game.count = ++turns; }).start();
      return game;
    },
    custom: (ram) => void ram.objects.group.update(),`,
  ],
  miniplex: [
    `import { World } from 'miniplex'; const isFast = (entity) => entity.speed > 1;`,
    `startup() {
      const world = new World();
      const game = { world, moving: world.with('speed'), fast: world.with('speed').where(isFast), count: 0 };
      game.moving.onEntityRemoved.subscribe(() => { game.count++; });
      return game;
    },
    custom({ objects: game, ticks }) {
      game.world.add({ x: 0, speed: ticks % 3 });
      for (const entity of game.fast) entity.x++;
      for (const entity of game.moving) if ((entity.x += entity.speed) > 9) game.world.remove(entity);
    },`,
  ],
  bitecs: [
    `import { addComponent, addEntity, createWorld, observe, onRemove, query, removeEntity } from 'bitecs';`,
    `startup() {
      const world = createWorld({ Age: [], count: 0 });
      observe(world, onRemove(world.Age), () => world.count++);
      return world;
    },
    custom({ objects: world }) {
      const entity = addEntity(world);
      addComponent(world, entity, world.Age);
      world.Age[entity] = 0;
      for (const id of [...query(world, [world.Age])]) if (++world.Age[id] > 9) removeEntity(world, id);
    },`,
  ],
  'rot-js': [
    `import { FOV, Map as Maps, RNG } from 'rot-js';`,
    `moduleState: [{ save: () => RNG.getState(), restore: (state) => void RNG.setState(state) }],
    startup() {
      RNG.setSeed(5);
      const open = new Set();
      new Maps.Digger(30, 20).create((x, y, wall) => wall || open.add([x, y].join()));
      return { open, fov: new FOV.PreciseShadowcasting((x, y) => open.has([x, y].join())), count: 0 };
    },
    custom({ objects: game }) {
      const [x, y] = RNG.getItem([...game.open]).split(',').map(Number);
      game.fov.compute(x, y, 2, () => game.count++);
    },`,
  ],
  'simplex-noise': [
    `import { createNoise2D } from 'simplex-noise';`,
    `startup: () => ({ noise: createNoise2D(), count: 0 }),
    custom({ objects: game, ticks }) { game.count += Math.abs(game.noise(ticks / 9, 1)); },`,
  ],
};

test.each(Object.entries(GAMES))(
  'a game on %s that is restored on every tick matches its straight run',
  async (_, [top, fields]) => {
    const folder = new Folder({
      'game.js': `import { ROM } from 'rcade'; ${top}
      export default ROM.init({ name: 'game', screen: { width: 8, height: 8 }, deterministicGlobals: true, ${fields} });`,
    });
    symlinkSync(join(ROOT, 'node_modules'), folder.path('node_modules'), 'junction');
    const { rom } = await load(folder.path('game.js'));
    const [straight, restored] = [0, 1].map(() => Machine.start(rom, { history: false }));
    for (let tick = 0; tick < 60; tick++) {
      straight.ram.tick();
      const snapshot = restored.world.save();
      restored.ram.tick();
      restored.ram.tick();
      // Looking at the objects makes the next restore build new ones, and not write into these.
      if (tick % 3 === 0) expect(restored.ram.objects).toBeDefined();
      restored.world.load(snapshot);
      restored.ram.tick();
      expect(restored.ram.hash(), `tick ${tick}`).toBe(straight.ram.hash());
    }
    expect(restored.ram.objects.count).toBeGreaterThan(2);
  },
);
