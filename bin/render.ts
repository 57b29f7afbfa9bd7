import { resolve } from 'node:path';
import { Command } from 'commander';
import { type ExportOptions, exportReplay } from '../engine/hosts/export/export.js';
import { say } from '../engine/hosts/messages.js';
import { openReplay } from '../engine/hosts/open-replay.js';
import { problemsOf } from '../engine/hosts/run.js';
import { exitOnStopSignal } from '../engine/hosts/signals.js';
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
  .option('--scale <n>', 'pixels for each pixel of the game', wholeNumber(1, 64), 1)
  .option('--from <tick>', 'the first tick to show', tickNumber)
  .option('--to <tick>', 'the last tick to show (default: the end)', tickNumber)
  .option('--force', 'overwrite the file if it exists');

export default withOutputFlags(withReplayFlags(command)).action(
  async (path: string, flags: ExportOptions & ReplayFlags & OutputFlags) => {
    const { rom, replay } = await openReplay(path, flags);
    // So that the half-written file is removed.
    exitOnStopSignal();
    const take = await exportReplay(rom, replay, flags);
    const problems = problemsOf(take, replay);
    for (const problem of problems) say(`${path}: ${problem}`);
    say(`Wrote ${flags.out}`);
    printResult(take.ram, { ok: problems.length === 0, out: resolve(flags.out) }, flags);
  },
);
