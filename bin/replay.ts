import { resolve } from 'node:path';
import { Command } from 'commander';
import { say } from '../common/node/say.js';
import { reportNotices } from '../engine/hosts/node/notices.js';
import { watchReplay } from '../engine/hosts/node/run.js';
import { problemsOf } from '../engine/loader/mismatch.js';
import { openReplay } from '../engine/loader/open-replay.js';
import { lastRun, rememberCartridge } from '../engine/storage/data-folder.js';
import { keepForGood } from '../engine/storage/retention.js';
import {
  keysOf,
  type PlayFlags,
  type ReplayFlags,
  withKeepFutureFlag,
  withPlayFlags,
  withReplayFlags,
} from './options.js';
import { printOutcome } from './output.js';

const command = new Command('replay')
  .description('watch a recording; pause or rewind it and press a key to take over')
  .argument('[csv]', 'the recording (default: the last run)')
  .option('--watch', 'follow the edits that are saved to the recording and to the cartridge');

export default withPlayFlags(withReplayFlags(withKeepFutureFlag(command))).action(
  async (file: string | undefined, flags: PlayFlags & ReplayFlags) => {
    reportNotices();
    const path = file ?? lastRun();
    const { replay, ...cartridge } = await openReplay(path, flags);
    rememberCartridge(cartridge);
    if (file !== undefined) keepForGood(file);
    const watched = flags.watch ? { edits: path, reload: cartridge } : {};
    const outcome = await watchReplay(cartridge.rom, replay, {
      ...flags,
      ...watched,
      keys: keysOf(cartridge.rom, flags),
    });
    const problems = problemsOf(outcome.run, replay);
    for (const problem of problems) say(`${path}: ${problem}`);
    printOutcome(outcome, flags, { ok: problems.length === 0, record: outcome.record ?? resolve(path) });
  },
);
