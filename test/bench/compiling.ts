// What the compile step costs: each game beside itself, bundled without the step.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageRoot } from '../../common/node/package-root.js';
import { ASSET_PATH } from '../../engine/assets/importers.js';
import { RAM } from '../../engine/index.js';
import { bundle, bundleAsWritten } from '../../engine/loader/bundle.js';
import { findGame } from '../../engine/loader/find.js';
import { instantiate } from '../../engine/loader/load.js';
import { readReplay } from '../../engine/loader/open-replay.js';
import { report } from './measure.js';

const PLANCK = `import { ROM } from 'rcade';
import { Box, Circle, Edge, World } from 'planck';
export default ROM.init({
  name: 'pile',
  screen: { width: 8, height: 8 },
  startup() {
    const game = { world: new World({ gravity: { x: 0, y: -10 } }), hits: 0 };
    game.world.createBody().createFixture(new Edge({ x: -40, y: 0 }, { x: 40, y: 0 }));
    for (let i = 0; i < 50; i++) {
      const body = game.world.createDynamicBody({ position: { x: (i % 7) * 1.1 + i / 100, y: 1 + i * 0.4 }, angle: i });
      body.createFixture(i % 2 ? new Box(0.5, 0.5) : new Circle(0.5), { density: 1 });
    }
    game.world.on('begin-contact', () => game.hits++);
    return game;
  },
  custom: (ram) => ram.objects.world.step(1 / 60),
});`;

async function inFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'rcade-bench-'));
  symlinkSync(join(packageRoot(), 'node_modules'), join(folder, 'node_modules'), 'junction');
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Measures two sides in turns, each going first in every other round. */
async function inTurns(measure, ours, theirs, rounds) {
  const figures = { ours: [], theirs: [] };
  for (let round = -4; round < rounds; round++) {
    for (const side of round % 2 ? ['ours', 'theirs'] : ['theirs', 'ours']) {
      const figure = await measure(side === 'ours' ? ours : theirs);
      if (round >= 0) figures[side].push(figure);
    }
  }
  return figures;
}

/** Milliseconds of processor time for a tick, over whole runs. */
function tickTime(rom, { rows, ticks, seed, settings }, runs) {
  let microseconds = 0;
  for (let run = 0; run < runs; run++) {
    const ram = RAM.init(rom, { seed, settings, history: false });
    ram.inputs.replace(rows);
    const before = process.cpuUsage();
    ram.seek(ticks);
    const { user, system } = process.cpuUsage(before);
    microseconds += user + system;
  }
  return microseconds / 1000 / runs / ticks;
}

async function compareTicks(name, entry, replayOf, runs, within) {
  const [ours, theirs] = [
    (await instantiate(await bundle(entry))).rom,
    (await instantiate(await bundleAsWritten(entry))).rom,
  ];
  const replay = replayOf(ours);
  report(`a tick of ${name}`, 'uncompiled', await inTurns((rom) => tickTime(rom, replay, runs), ours, theirs, 21), {
    within,
  });
}

export async function compiledTicks(game) {
  const demo = (rom) => readReplay(join(packageRoot(), 'games', game, 'demo.csv'), rom);
  await compareTicks(game, findGame(game), demo, 5, 1.05);
}

export async function compiledPlanck() {
  await inFolder(async (folder) => {
    const entry = join(folder, 'index.js');
    writeFileSync(entry, PLANCK);
    await compareTicks('planck, 50 bodies', entry, () => ({ rows: [], ticks: 200 }), 1, 1.15);
  });
}

const keepAssetImports = {
  name: 'keep asset imports',
  setup: (build) =>
    build.onResolve({ filter: /^/ }, ({ path, resolveDir }) =>
      ASSET_PATH.test(path) ? { path: join(resolveDir, path), external: true } : undefined,
    ),
};

/** From a save to the new ROM. Hopper's code is put in one file, so that all of it must be compiled again. */
export async function compiledReloads(importsPlanck) {
  await inFolder(async (folder) => {
    const entry = join(folder, 'index.js');
    const options = { bundle: true, write: false, format: 'esm', external: ['rcade'], plugins: [keepAssetImports] };
    const [hopper] = (await build({ ...options, entryPoints: [findGame('hopper')] })).outputFiles;
    const source = hopper.text + (importsPlanck ? "export { World } from 'planck';" : '');
    let saves = 0;
    const reload = async (make) => {
      writeFileSync(entry, `${source}\nexport const saves = ${saves++};`);
      const start = performance.now();
      await instantiate(await make(entry));
      return performance.now() - start;
    };
    const figures = await inTurns(reload, bundle, bundleAsWritten, 21);
    report(`a reload of Hopper${importsPlanck ? ' with planck' : ''}`, 'uncompiled', figures, { within: 1.5 });
  });
}
