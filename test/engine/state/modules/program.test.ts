// Popular packages, used as their own READMEs show and with no option in the ROM.
import { expect, test } from 'vitest';
import { cartridge, straightAndRestored } from '../../../support/whole-program.js';

const STORY =
  'VAR n = 0\n-> top\n=== top\nYou have {n} {~a|b|c} {RANDOM(1,6)}.\n+ [more]\n ~ n++\n -> top\n+ [less]\n ~ n--\n -> top\n';

const LIBRARIES = {
  planck: {
    top: `import { World, Box, Edge } from 'planck';
      const world = new World({ gravity: { x: 0, y: -50 } }); let hits = 0;
      world.createBody().createFixture(new Edge({ x: -9, y: 0 }, { x: 9, y: 0 }));
      world.on('begin-contact', () => hits++);`,
    startup: 'return [];',
    tick: `if (a.up) { g.push(world.createDynamicBody({ x: Math.random(), y: 1 })); g.at(-1).createFixture(new Box(0.5, 0.5), 1); }
      if (a.down && g.length > 2) world.destroyBody(g.shift());
      world.step(1 / 60); return [hits, g.map((body) => body.getPosition())];`,
  },
  'matter-js': {
    top: `import Matter from 'matter-js'; const { Engine, Bodies, Composite } = Matter; const engine = Engine.create();
      Composite.add(engine.world, Bodies.rectangle(0, 30, 400, 20, { isStatic: true }));`,
    tick: `if (a.up) Composite.add(engine.world, Bodies.rectangle(Matter.Common.random(0, 30), 0, 20, 20));
      Engine.update(engine, 1000 / 60); return engine.world.bodies.map((body) => [body.id, body.position]);`,
  },
  'p2-es': {
    top: "import * as p2 from 'p2-es';",
    startup: `const world = new p2.World({ gravity: [0, -9] }), floor = new p2.Body({ mass: 0 }), g = { world, hits: 0 };
      floor.addShape(new p2.Plane()); world.addBody(floor); world.on('beginContact', () => g.hits++); return g;`,
    tick: `if (a.up) { const b = new p2.Body({ mass: 1, position: [ram.rng.next(), 0.4] }); b.addShape(new p2.Box({ width: 0.5, height: 0.5 })); g.world.addBody(b); }
      g.world.step(1 / 60); return [g.hits, g.world.bodies.map((b) => b.position[1])];`,
  },
  'tween.js': {
    top: "import { Easing, Group, Tween } from '@tweenjs/tween.js'; const group = new Group(), at = { x: 0 }; let done = 0;",
    tick: `if (a.up) group.add(new Tween(at).to({ x: at.x + 9 }, 100).easing(Easing.Sinusoidal.InOut).onComplete(() => done++).start());
      group.update(); return [at, done, group.getAll().map((tween) => tween.getId())];`,
  },
  miniplex: {
    top: `import { World } from 'miniplex'; const world = new World(), moving = world.with('x', 'speed'); let added = 0;
      moving.onEntityAdded.subscribe(() => added++);`,
    tick: `if (a.up) world.add({ x: 0, speed: Math.random() }); if (a.down && moving.first) world.removeComponent(moving.first, 'speed');
      for (const it of moving) it.x += it.speed; return [added, world.entities];`,
  },
  bitecs: {
    top: `import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
      const Position = { x: new Float32Array(1e4) }, Health = [], world = createWorld();`,
    tick: `if (a.up) { const id = addEntity(world); addComponent(world, id, Position); addComponent(world, id, Health); Health[id] = 9; }
      const all = [...query(world, [Position, Health])]; for (const id of all) Position.x[id] += Health[id]--;
      if (a.down && all.length > 0) removeEntity(world, all[0]); return all.map((id) => [id, Position.x[id]]);`,
  },
  'rot-js': {
    top: "import * as ROT from 'rot-js'; const scheduler = new ROT.Scheduler.Speed();",
    tick: `let walls = 0; if (a.down) new ROT.Map.Digger(20, 15).create((x, y, wall) => walls += wall);
      if (a.up) { const speed = ROT.RNG.getUniformInt(1, 9); scheduler.add({ speed, getSpeed: () => speed }, true); }
      return [walls, scheduler.next()?.speed, ROT.RNG.getUniform()];`,
  },
  immutable: {
    top: "import { Map } from 'immutable';",
    startup:
      'const all = Array.from({ length: 20 }, (_, i) => ({ i })); return { all, hp: Map(all.map((e) => [e, 10])) };',
    tick: `if (a.up) g.hp = g.hp.update(ram.rng.pick(g.all), 10, (hp) => hp - 1);
      if (g.hp.size !== 20) throw new Error('a key was lost'); return g.hp.toSeq().map((hp) => hp).toArray();`,
  },
  'lodash-es': {
    top: `import { debounce, memoize, shuffle, throttle, uniqueId } from 'lodash-es'; let calls = 0;
      const square = memoize((n) => [n * n, calls++]), later = debounce(() => calls += 100, 30);`,
    startup: 'const g = { shots: 0 }; g.fire = throttle(() => g.shots++, 120, { trailing: false }); return g;',
    tick: 'if (a.up) { g.fire(); later(); } return [g.shots, uniqueId(), square(ram.ticks % 9), calls, shuffle([1, 2, 3])];',
  },
  mobx: {
    top: `import { autorun, makeAutoObservable, observable, runInAction } from 'mobx'; const log = [], bag = observable({ items: [] });
      class Hero { hp = 0; constructor() { makeAutoObservable(this); } hit() { this.hp++; } get twice() { return 2 * this.hp; } }`,
    startup: 'const hero = new Hero(); autorun(() => log.push(hero.twice + bag.items.length)); return { hero };',
    tick: 'if (a.up) g.hero.hit(); if (a.down) runInAction(() => bag.items.push({ n: 1 })); return [g.hero.hp, log];',
  },
  inkjs: {
    top: `import { Compiler, Story } from 'inkjs/full'; const json = new Compiler(${JSON.stringify(STORY)}).Compile().ToJson();`,
    startup: 'const story = new Story(json); return { story, text: story.ContinueMaximally() };',
    tick: `if (a.up || a.down) { g.story.ChooseChoiceIndex(a.up ? 0 : 1); g.text = g.story.ContinueMaximally(); }
      return [g.text, g.story.variablesState.n];`,
  },
};

test.each(Object.entries(LIBRARIES))('%s matches its straight run with a restore on every tick', async (_, parts) => {
  const { straight, restored } = await straightAndRestored(cartridge(parts), 40);
  expect(restored).toEqual(straight);
  expect(new Set(straight.map(([echo]) => echo)).size).toBeGreaterThan(9);
});
