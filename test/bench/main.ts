// Prints rcade beside its rivals, as a Markdown table. `npm run bench -- hashes peers:churn` runs only those rows.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { types } from 'node:util';
import { detectProxiesWith } from '../../engine/state/values/exact-shape.js';
import { farm, plainObjects } from './checkpoints.js';
import { compiledPlanck, compiledReloads, compiledTicks } from './compiling.js';
import { churningCopies, copies, hashes, memory } from './copying.js';
import { rewinds, sprites } from './drawing.js';
import { farmFrames, farmVerify } from './farm.js';
import { reading, starting, terminal } from './files.js';
import { frames, headless, secondLate } from './frames.js';
import { age, moduleState, objects, rows, sleepers, ticks } from './growth.js';
import { physics, tasks } from './libraries.js';
import { gameModules, table } from './modules.js';
import { laidOut, peers, processes } from './peers.js';
import { phone, phoneOnline } from './phone.js';
import { KINDS, showOtherShapes } from './workloads.js';

const ofBothKinds = (...run) => KINDS.map((kind) => [...run, kind]);
const RUNS = [
  [peers, 'swarm', 'rfdc', 1.5],
  [peers, 'swarm', 'mutative', 0],
  [peers, 'sleeping', 'mutative', 1.5],
  [peers, 'asleep', 'rfdc', 4],
  [peers, 'asleep', 'mutative', 0.3],
  [peers, 'churn', 'rfdc', 1],
  [processes],
  ...['frozen', 'typed'].map((layout) => [laidOut, layout]),
  [physics],
  [tasks],
  ...['snake', 'hopper', 'duel', 'diggers', 'plot'].map((game) => [gameModules, game]),
  ...['module', 'frozen'].map((place) => [table, place]),
  ...['alone', 'online', 'joining', 'saving'].map((way) => [farmFrames, way]),
  [farmVerify],
  [farm],
  [plainObjects],
  [memory, 'sleeping'],
  [memory, 'terrain'],
  ...[100, 1000, 10_000].flatMap((count) => ofBothKinds(copies, count)),
  [churningCopies],
  ...ofBothKinds(frames, 8),
  ...ofBothKinds(frames, 0),
  ...ofBothKinds(headless),
  ...ofBothKinds(hashes),
  ...ofBothKinds(secondLate),
  ...['swarm', 'diggers', 'snake', 'hopper', 'duel', 'plot'].map((game) => [rewinds, game]),
  ...['', '"'].map((quote) => [reading, quote]),
  ...['snake', 'hopper', 'duel', 'diggers', 'plot'].map((game) => [compiledTicks, game]),
  [compiledPlanck],
  ...[false, true].map((flag) => [compiledReloads, flag]),
  ...['snake', 'hopper', 'duel', 'diggers', 'plot', 'embers'].map((game) => [phone, game]),
  [phoneOnline],
  ...[sprites, starting, terminal, objects, sleepers, moduleState, ticks, rows, age].map((run) => [run]),
];

if (process.env.RCADE_BENCH_RUN) {
  const [run, ...args] = RUNS[process.env.RCADE_BENCH_RUN];
  detectProxiesWith(types.isProxy);
  showOtherShapes();
  await run(...args);
} else {
  const wanted = process.argv.slice(2);
  console.log(`Node ${process.versions.node}, ${process.platform}, ${cpus().length} × ${cpus()[0].model}\n`);
  console.log('| measure | rcade | beside | | ratio (spread) | target |\n|---|---|---|---|---|---|');
  // A process each, so that no row runs on the heap or the compiled code that another left.
  for (const [index, [run, ...args]] of RUNS.entries()) {
    // The bundler may have added a number to the function's name.
    const name = `${[run.name.replace(/\d+$/, ''), ...args].join(':')}:`;
    if (wanted.length > 0 && !wanted.some((start) => name.startsWith(`${start}:`))) continue;
    const env = { ...process.env, RCADE_BENCH_RUN: String(index) };
    const { status } = spawnSync(process.execPath, [...process.execArgv, '--expose-gc', process.argv[1]], {
      env,
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
}
