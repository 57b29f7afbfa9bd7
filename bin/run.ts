import { Command } from 'commander';
import { chooseGame } from '../engine/hosts/node/menu.js';
import { runGame } from '../engine/hosts/node/run.js';
import { findGame } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import {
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
}

const command = new Command('run')
  .description('play a game, and record the run')
  .argument('[game]', 'a bundled name, a .ts or .js file, or a folder that holds one as index (default: a menu)')
  .option('--seed <seed>', 'the seed (default: a random one)')
  .option('--ticks <n>', 'stop on this tick', tickNumber)
  .option('--inputs <csv>', 'the input file to follow', 'inputs.csv')
  .option('--from <csv>', 'continue from the end of a replay or savestate')
  .option('--watch', 'reload the cartridge when it, or anything it imports, is saved');

export default withPlayFlags(withSetFlag(withKeepFutureFlag(command))).action(
  async (game: string | undefined, flags: Flags) => {
    const choice = game === undefined ? await chooseGame(flags) : { game };
    if (!choice) return;
    const cartridge = await load(findGame(choice.game));
    const { rom } = cartridge;
    const settings = settingsOf(rom, flags.set);
    rememberCartridge(cartridge);
    printOutcome(
      await runGame(rom, {
        ...flags,
        ...choice,
        settings,
        keys: keysOf(rom, flags),
        reload: flags.watch ? cartridge : undefined,
      }),
      flags,
    );
  },
);
