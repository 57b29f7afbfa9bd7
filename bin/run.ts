import { Command } from 'commander';
import { startWhenFixed } from '../engine/hosts/node/first-load.js';
import { chooseGame } from '../engine/hosts/node/menu.js';
import { reportNotices } from '../engine/hosts/node/notices.js';
import type { Outcome } from '../engine/hosts/node/play.js';
import { prepareRun } from '../engine/hosts/node/run.js';
import { findGame } from '../engine/loader/find.js';
import { type Loaded, load } from '../engine/loader/load.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import {
  GAME_HELP,
  keysOf,
  type PlayFlags,
  settingsOf,
  tickNumber,
  withKeepFutureFlag,
  withPlayFlags,
  withSetFlag,
} from './options.js';
import { printOutcome } from './output.js';

interface Flags extends PlayFlags {
  readonly seed?: string;
  readonly ticks?: number;
  readonly set?: readonly string[];
  readonly inputs?: string;
  readonly from?: string;
  readonly fresh?: boolean;
}

const command = new Command('run')
  .description('play a game, and record the run')
  .argument('[game]', `${GAME_HELP} (default: a menu)`)
  .option('--seed <seed>', 'the seed (default: a random one)')
  .option('--ticks <n>', 'stop on this tick', tickNumber)
  .option('--inputs <csv>', 'the input file to follow', 'inputs.csv')
  .option('--from <csv>', 'continue from the end of a replay or savestate')
  .option('--fresh', "start from the game's default save data, and leave your saved progress as it is")
  .option('--watch', 'reload the cartridge when it, or anything it imports, is saved');

export default withPlayFlags(withSetFlag(withKeepFutureFlag(command))).action(
  async (game: string | undefined, flags: Flags) => {
    const choice = game === undefined ? await chooseGame(flags) : { game };
    if (!choice) return;
    const options = { ...flags, ...choice };
    const prepare = (cartridge: Loaded, port = options.port): (() => Promise<Outcome>) => {
      const { rom } = cartridge;
      const settings = settingsOf(rom, flags.set);
      rememberCartridge(cartridge);
      const reload = flags.watch ? cartridge : undefined;
      return prepareRun(rom, { ...options, port, settings, keys: keysOf(rom, flags), reload });
    };
    reportNotices();
    const entry = findGame(choice.game);
    const play = flags.watch ? await startWhenFixed(entry, prepare, options) : prepare(await load(entry));
    printOutcome(await play(), flags);
  },
);
