import { resolve } from 'node:path';
import { Command } from 'commander';
import { say } from '../common/node/say.js';
import { exitOnStopSignal } from '../common/node/signals.js';
import { problemsOf } from '../engine/loader/mismatch.js';
import { openReplay } from '../engine/loader/open-replay.js';
import { type ExportOptions, exportReplay } from '../engine/tools/export/export.js';
import {
  type OutputFlags,
  type ReplayFlags,
  tickNumber,
  wholeNumber,
  withOutputFlags,
  withReplayFlags,
} from './options.js';
import { printResult } from './output.js';

const command = new Command('render')
  .description('write a replay as an animated GIF, a PNG, text or sound')
  .argument('<csv>', 'the replay')
  .requiredOption('--out <file>', 'a .gif, .png, .txt or .wav file')
  .option('--scale <n>', 'enlarge the picture this many times', wholeNumber(1, 64), 1)
  .option('--from <tick>', 'the first tick to show', tickNumber)
  .option('--to <tick>', 'the last tick to show (default: the end)', tickNumber)
  .option('--force', 'overwrite the file if it exists');

export default withOutputFlags(withReplayFlags(command)).action(
  async (path: string, flags: ExportOptions & ReplayFlags & OutputFlags) => {
    const { rom, replay } = await openReplay(path, flags);
    // A normal exit on Ctrl-C lets the exporter remove its unfinished file.
    exitOnStopSignal();
    const run = await exportReplay(rom, replay, flags);
    const problems = problemsOf(run, replay);
    for (const problem of problems) say(`${path}: ${problem}`);
    say(`Wrote ${flags.out}`);
    printResult(run.ram, { ok: problems.length === 0, out: resolve(flags.out) }, flags);
  },
);
