import { Command } from 'commander';
import { say } from '../common/node/say.js';
import { findGame } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { readReplay } from '../engine/loader/open-replay.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import { check } from '../engine/tools/check/check.js';
import { randomReplay } from '../engine/tools/check/random-replay.js';
import { csvFilesAt } from '../inputs/files/read.js';
import { settingsOf, tickNumber, wholeNumber, withJson, withSetFlag } from './options.js';
import { fail, print, printJson } from './output.js';

interface Flags {
  readonly seed: string;
  readonly ticks: number;
  readonly runs: number;
  readonly set?: readonly string[];
  readonly json?: boolean;
}

const command = new Command('check')
  .description('find what makes a cartridge non-deterministic')
  .argument('<game>', 'a bundled name, a .ts or .js file, or a folder that holds one as index')
  .argument('[csv or folder...]', 'replays to play, in place of random inputs')
  .option('--seed <seed>', 'the seed of the first random run', '0')
  .option('--ticks <n>', 'the length of each random run', tickNumber, 1200)
  .option('--runs <n>', 'how many random runs', wholeNumber(1, 10_000), 3);

export default withJson(withSetFlag(command)).action(async (game: string, paths: string[], flags: Flags) => {
  const cartridge = await load(findGame(game));
  const { rom, bundle } = cartridge;
  const seeds = Array.from({ length: flags.runs }, (_, run) => (run === 0 ? flags.seed : `${flags.seed}-${run}`));
  const replays =
    paths.length > 0
      ? paths.flatMap(csvFilesAt).map((path) => readReplay(path, rom))
      : seeds.map((seed) => randomReplay(rom, seed, flags.ticks, settingsOf(rom, flags.set)));
  const findings = await check(bundle, replays);
  // So that the replay of a crash can find its cartridge.
  if (findings.some(({ replay }) => replay)) rememberCartridge(cartridge);
  for (const { message } of findings) say(message);
  const ok = findings.length === 0;
  if (!ok) fail(1);
  if (flags.json) printJson({ game: rom.name, seed: flags.seed, runs: replays.length, ok, findings });
  else if (ok)
    print(`ok  ${rom.name} played ${replays.length} ${replays.length === 1 ? 'run' : 'runs'} the same in every way.`);
});
