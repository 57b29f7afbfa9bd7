import fc from 'fast-check';
import { produce } from 'immer';
import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { finish } from '../../../../common/steps.js';
import { Machine } from '../../../../engine/core/machine.js';
import { History } from '../../../../engine/history/history.js';
import { Copier } from '../../../../engine/state/copy/copier.js';
import { hashGraph } from '../../../../engine/state/hash/hash.js';
import { Hasher } from '../../../../engine/state/hash/hasher.js';
import { shapeOf } from '../../../../engine/state/values/shape.js';
import { CLI, Folder, ROOT } from '../../../support/folder.js';
import { fuzz } from '../../../support/fuzz.js';
import { romOf, straight } from '../../../support/games.js';

function hashOf(root) {
  const hasher = new Hasher();
  finish(hashGraph(root, hasher));
  return hasher.finish();
}

/** Enough of them for their shape to be compiled. */
const crowd = (make) => Array.from({ length: 300 }, (_, index) => make(index));
const isCompiled = (object) => shapeOf(object).codec.scanRun !== undefined;

class Ship {
  x = 0.5;
  next = null;
}
class Wreck extends Ship {}

/** Each changes one of the objects in a way that the record from the last save must not hide. */
const CHANGES = [
  (list, i) => Object.assign(list[i], { x: i % 2 ? -0 : `text ${i}` }),
  (list, i, j) => Object.assign(list[i], { next: list[j] }),
  (list, i) => Object.assign(list[i], { next: list, extra: i }),
  (list, i) => Reflect.deleteProperty(list[i], 'next'),
  (list, i) => Reflect.deleteProperty(list[i], 'x') && Object.assign(list[i], { x: 1 }),
  (list, i) => Array.isArray(list[i]) || Object.setPrototypeOf(list[i], Wreck.prototype),
  (list, i, j) => list.splice(i, 1, list[j]),
  (list, i, j) => list.splice(j, 0, ...list.splice(i, 1)),
  (list, i) => list.splice(i, 0, i % 2 ? new Ship() : Object.assign([i], { x: 1 })),
  (list, i) => list.splice(i, 1, Object.seal(new Ship())),
  (list, i) => list.length > 200 && list.splice(i),
];

test('whatever changes between snapshots, each restores as a first one would', () => {
  const change = fc.tuple(fc.constantFrom(...CHANGES), fc.nat(), fc.nat());
  const steps = fc.array(fc.tuple(fc.array(change, { maxLength: 2 }), fc.option(fc.nat(), { freq: 2 })), {
    maxLength: 25,
  });
  const property = fc.property(steps, (script) => {
    const [copier, saved] = [new Copier(), []];
    let list = crowd((index) => (index % 50 < 25 ? new Ship() : { x: index, next: null }));
    const describe = (graph) => [
      hashOf(graph),
      graph.map((item) => `${item.constructor.name} ${Object.isSealed(item)}`).join(),
    ];
    for (const [changes, back] of script) {
      for (const [apply, i, j] of changes) {
        if (list.length > 0 && Object.isExtensible(list[i % list.length]))
          apply(list, i % list.length, j % list.length);
      }
      saved.push([copier.save(list), describe(list)]);
      if (back !== null) {
        const [snapshot, description] = saved[back % saved.length];
        list = back % 3 === 0 ? copier.restore(snapshot) : copier.restoreOver(list, snapshot);
        expect(describe(list)).toEqual(description);
      }
    }
    for (const [snapshot, description] of saved) expect(describe(copier.restore(snapshot))).toEqual(description);
  });
  fuzz(property, 80);
  expect(isCompiled(new Ship())).toBe(true);
});

test('an object that is frozen after it was first saved is shared from then on', () => {
  const [copier, state] = [new Copier(), { rules: { speed: 1 } }];
  copier.save(state);
  Object.freeze(state.rules);
  expect(copier.restore(copier.save(state)).rules).toBe(state.rules);
});

test.each(['"]; throw 1; //', '\\', '\n\u2028', '*/', '\ud800', '', '7', 'at', '__proto__', 'constructor'])(
  'a field named %j is only a name',
  (name) => {
    const fields = (index) => ({ [name]: { value: index, enumerable: true, writable: true, configurable: true } });
    const originals = [Object.prototype, Ship.prototype, null].flatMap((prototype) =>
      crowd((index) => Object.create(prototype, fields(index))),
    );
    const copier = new Copier();
    const describe = (object) => [Object.getPrototypeOf(object), Object.getOwnPropertyDescriptors(object)[name].value];
    expect(copier.restore(copier.save(originals)).map(describe)).toEqual(originals.map(describe));
    expect(isCompiled(originals[0])).toBe(!(name in {}));
  },
);

test('a function among many objects of a compiled shape is still refused with its path', () => {
  const list = crowd((index) => ({ onHit: index === 280 ? () => {} : null }));
  expect(() => new Copier().save(list)).toThrow('objects[280].onHit is a function');
});

test('where code may not be generated, a run with rollbacks gives the same hash', async () => {
  const folder = new Folder();
  const play = 'check duel --runs 1 --ticks 300 --budget 0'.split(' ');
  const verify = ['verify', `${ROOT}games/duel`];
  for (const args of [play, verify]) {
    const { status, stderr } = await folder.spawn(process.execPath, [
      '--disallow-code-generation-from-strings',
      CLI,
      ...args,
    ]).done;
    expect([status, stderr]).toEqual([0, '']);
  }
});

test.each([100, 4099, 20_000])(
  'a buffer of %d bytes comes back from any snapshot, however much of it changes',
  (size) => {
    const step = fc.tuple(fc.nat(size - 1), fc.constantFrom(0, 1, 9, size >> 3, size), fc.option(fc.nat()));
    const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      const [copier, saved] = [new Copier(), []];
      let bytes = new Uint8Array(size);
      for (const [end, count, back] of steps) {
        bytes.fill(saved.length + 1, Math.max(0, size - end - count), size - end);
        saved.push([copier.save(bytes), bytes.slice()]);
        if (back !== null && back % 3 === 0) {
          const [snapshot, content] = saved[back % saved.length];
          bytes = copier.restoreOver(bytes, snapshot);
          expect(Buffer.compare(bytes, content)).toBe(0);
        }
      }
      for (const [snapshot, content] of saved) expect(Buffer.compare(copier.restore(snapshot), content)).toBe(0);
    });
    fuzz(property, 60);
  },
);

/** Each part once. */
function weightOf(states) {
  const parts = new Set(states.flatMap((state) => state.parts));
  for (const { parent } of parts) if (parent) parts.add(parent);
  return [...states, ...parts].reduce((sum, { bytes }) => sum + bytes, 0);
}

test.each([4, 40_000])('with %d bytes of a terrain changing a tick, the states stay within the budget', (changes) => {
  const rom = romOf({
    startup: () => new Uint8Array(200_000),
    custom: ({ objects, rng, ticks }) => objects.subarray(rng.int(0, 150_000)).fill(ticks, 0, changes),
  });
  const ram = RAM.init(rom, { history: { budgetMiB: 10 } });
  while (ram.ticks < 20_000) ram.tick();
  const states = new Machine(ram).timeline.snapshots();
  expect(weightOf(states)).toBeLessThanOrEqual(10 * 2 ** 20);
  if (changes === 4) expect(weightOf(states) / states.length).toBeLessThan(20_000);
  ram.seek(7777);
  expect(ram.hash()).toBe(straight(rom, [], 7777).hash());
});

test('keyframes that are dropped give back the memory of their parts', () => {
  const history = new History(
    { tick: 0, bytes: 0 },
    { framerate: 60, backupDuration: 0 },
    { periods: [], budgetMiB: 1 },
  );
  for (let round = 0; round < 50; round++) {
    const base = { bytes: 100_000, chainBytes: 100_000 };
    const save = (tick) => ({ tick, bytes: 0, parts: [{ bytes: 10, chainBytes: 100_010, parent: base }] });
    history.dropAfter(0);
    for (let tick = 90; tick <= 1800; tick += 90) history.reached(tick, Infinity, 'normal', () => save(tick));
  }
  expect(history.states()).toHaveLength(21);
});

test('when the same few objects move, each snapshot holds only those, on one shared base', () => {
  const [copier, list] = [new Copier(), Array.from({ length: 5000 }, (_, x) => ({ x, y: 0.5 }))];
  const base = copier.save(list).top;
  for (let round = 0; round < 30; round++) {
    for (let index = 0; index < list.length; index += 100) list[index].x++;
    const { top } = copier.save(list);
    expect([top.parent === base, top.bytes < base.bytes / 30]).toEqual([true, true]);
  }
});

test('when ever more objects have moved, the stack of layers stays low', () => {
  const [copier, list] = [new Copier(), Array.from({ length: 1000 }, (_, x) => ({ x, y: 0.5 }))];
  let tallest = 0;
  for (let round = 0; round < 200; round++) {
    for (let index = 0; index < 7; index++) list[(7 * round + index) % 1000].y++;
    let height = 0;
    for (let layer = copier.save(list).top; layer; layer = layer.parent) height++;
    tallest = Math.max(tallest, height);
  }
  expect(tallest).toBeLessThanOrEqual(7);
});

test('state that is frozen at run time counts towards the budget', () => {
  const rom = romOf({
    startup: () => ({ list: Array.from({ length: 100 }, (_, id) => ({ id, x: 0.5, y: 0.5 })) }),
    custom(ram) {
      if (ram.ticks % 90 > 0) return;
      ram.objects = produce(ram.objects, ({ list }) => {
        for (const item of list) item.x++;
      });
    },
  });
  const ram = RAM.init(rom, { history: { budgetMiB: 1 } });
  ram.seek(18_000);
  // Each state has 100 objects of its own, and none of those takes less than 80 bytes.
  expect(ram.savestates().length * 100 * 80).toBeLessThan(2 ** 20);
  expect(ram.savestates().length).toBeGreaterThan(20);
});
