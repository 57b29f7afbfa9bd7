// rcade beside its rivals, as a Markdown table. `npm run bench -- hashes frames` runs only those.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { churningCopies, copies, hashes, terrainMemory } from './copying.js';
import { rewinds, sprites } from './drawing.js';
import { reading, starting, terminal } from './files.js';
import { frames, headless, secondLate } from './frames.js';
import { age, objects, rows, ticks } from './growth.js';
import { KINDS, showOtherShapes } from './workloads.js';

const ofBothKinds = (...run) => KINDS.map((kind) => [...run, kind]);
const RUNS = [
  ...[100, 1000, 10_000].flatMap((count) => ofBothKinds(copies, count)),
  [churningCopies],
  ...ofBothKinds(frames, 8),
  ...ofBothKinds(frames, 0),
  ...ofBothKinds(headless),
  ...ofBothKinds(hashes),
  ...ofBothKinds(secondLate),
  ...['swarm', 'diggers', 'snake', 'hopper', 'duel', 'plot'].map((game) => [rewinds, game]),
  ...['', '"'].map((quote) => [reading, quote]),
  ...[terrainMemory, sprites, starting, terminal, objects, ticks, rows, age].map((run) => [run]),
];

if (process.env.RCADE_BENCH_RUN) {
  const [run, ...args] = RUNS[process.env.RCADE_BENCH_RUN];
  showOtherShapes();
  await run(...args);
} else {
  const wanted = process.argv.slice(2);
  console.log(`Node ${process.versions.node}, ${process.platform}, ${cpus().length} × ${cpus()[0].model}\n`);
  console.log('| measure | rcade | beside | | ratio (spread) | target |\n|---|---|---|---|---|---|');
  // A process each, so that no row runs on the heap or the compiled code that another left.
  for (const [index, [run]] of RUNS.entries()) {
    if (wanted.length > 0 && !wanted.includes(run.name.replace(/\d+$/, ''))) continue;
    const env = { ...process.env, RCADE_BENCH_RUN: String(index) };
    const { status } = spawnSync(process.execPath, [...process.execArgv, '--expose-gc', process.argv[1]], {
      env,
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
}
