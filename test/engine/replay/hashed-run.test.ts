import { expect, test } from 'vitest';
import { Machine } from '../../../engine/core/machine.js';
import { SeededRng } from '../../../engine/core/rng.js';
import { load } from '../../../engine/loader/load.js';
import { HashedRun } from '../../../engine/replay/hashed-run.js';
import { recipeFolder } from '../../support/recipes.js';
import { cartridge } from '../../support/whole-program.js';

/** Its objects point into its modules, and it has a little of everything that a copy must get right. */
const FIELD = cartridge({
  top: `
    const tally = { harvests: 0, byRow: new Map() };
    class Plant { #age = 0; constructor(id) { this.id = id; } grow() { return ++this.#age; } }
    function* seasons(g) { for (;;) for (const name of ['spring', 'autumn']) { g.season = name; yield; } }`,
  startup: `
    const g = { tally, plants: Array.from({ length: 6000 }, (_, id) => (id % 50 ? { id, height: 0 } : new Plant(id))) };
    return Object.assign(g, { soil: new Float32Array(5000), year: seasons(g), born: 6000 });`,
  tick: `
    const at = ram.rng.int(0, 5999), plant = g.plants[at];
    if (plant instanceof Plant) plant.grow(); else plant.height += a.up ? 2 : 0.5;
    g.soil[at % 5000] += 1;
    if (ram.ticks % 7 === 0) g.year.next();
    if (a.up) { tally.harvests++; tally.byRow.set(at % 9, plant); g.plants[at] = { id: g.born++, height: 0 }; }
    if (a.down && !(plant instanceof Plant)) plant.weed = { since: ram.ticks };`,
});

const freshRom = async () => (await load(recipeFolder({ 'game.ts': FIELD }).path('game.ts'))).rom;

/** Gives a frame time for this many steps, and counts those that were asked for. */
function advance(run, steps) {
  let asked = 0;
  run.advance(() => asked++ < steps);
  return asked;
}

async function straightHashes({ ram }) {
  const run = new HashedRun(Machine.start(await freshRom(), { seed: ram.seed, history: false }));
  run.ram.inputs.insert([...ram.inputs]);
  run.ram.seek(ram.ticks);
  return run.hashes;
}

test('a large world is hashed over several frames, while it plays on', async () => {
  const run = new HashedRun(Machine.start(await freshRom()));
  const busyTicks = [];
  while (run.ram.ticks < 170) {
    run.ram.tick();
    if (advance(run, 3) > 1) busyTicks.push(run.ram.ticks);
  }
  // The first hash finds out how large the world is.
  expect(busyTicks).toEqual([120, 121, 122]);
  expect(run.hashes).toEqual(await straightHashes(run));
});

test.for([1, 2, 3])('with late rows, rewinds and frames that have no time, its hashes are right (%i)', async (seed) => {
  const rng = new SeededRng(String(seed));
  const run = new HashedRun(Machine.start(await freshRom(), { seed: String(seed) }));
  const { ram } = run;
  for (let present = 1; present <= 600; present++) {
    if (rng.next() < 0.1)
      ram.input({ tick: Math.max(0, present - rng.int(1, 20)), event: 'tap', value: rng.pick(['up', 'down']) });
    if (rng.next() < 0.01) ram.seek(Math.max(0, present - 100));
    ram.seek(present);
    advance(run, present % 240 < 180 ? rng.int(0, 3) : 0);
  }
  expect(run.hashes.size).toBe(10);
  expect(run.hashes).toEqual(await straightHashes(run));
});
