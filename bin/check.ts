import { Command } from 'commander';
import { quote } from '../common/errors.js';
import { say } from '../common/node/say.js';
import { findGame } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { readReplay } from '../engine/loader/open-replay.js';
import { originOf } from '../engine/replay/origin.js';
import { rememberCartridge } from '../engine/storage/data-folder.js';
import { type CheckResult, check } from '../engine/tools/check/check.js';
import { packageAt } from '../engine/tools/check/finding.js';
import { mayBeAllowed } from '../engine/tools/check/finding-list.js';
import { randomReplay } from '../engine/tools/check/random-replay.js';
import { csvFilesAt } from '../inputs/files/read.js';
import type { Replay } from '../inputs/replay.js';
import { collect, GAME_HELP, settingsOf, tickNumber, wholeNumber, withJson, withSetFlag } from './options.js';
import { fail, print, printJson } from './output.js';

interface Flags {
  readonly seed: string;
  readonly ticks: number;
  readonly runs: number;
  readonly budget?: number;
  readonly allow?: readonly string[];
  readonly set?: readonly string[];
  readonly json?: boolean;
}

/** By default the search gets this many times the ticks of the random runs, for at most this many seconds. */
const SEARCH = { factor: 100, seconds: 10 };

const command = new Command('check')
  .description('find what makes a cartridge non-deterministic')
  .argument('<game>', GAME_HELP)
  .argument('[csv or folder...]', 'replays to play, in place of random inputs')
  .option('--seed <seed>', 'the seed of the first random run', '0')
  .option('--ticks <n>', 'the length of each random run', tickNumber, 1200)
  .option('--runs <n>', 'how many random runs', wholeNumber(1, 10_000), 3)
  .option('--budget <ticks>', 'how many ticks to search for runs that reach further; 0 for none', wholeNumber(0, 1e15))
  .option('--allow <finding>', 'accept a name, package, file or line as harmless; may be repeated', collect);

export default withJson(withSetFlag(command)).action(async (game: string, paths: string[], flags: Flags) => {
  const cartridge = await load(findGame(game));
  const { rom } = cartridge;
  rememberCartridge(cartridge);
  const seeds = Array.from({ length: flags.runs }, (_, run) => (run === 0 ? flags.seed : `${flags.seed}-${run}`));
  const given = paths.flatMap((path) => csvFilesAt(path)).map((path) => readReplay(path, rom));
  const isSavedGame = ({ start, ticks }: Replay): boolean => start?.tick === ticks;
  // A saved game has no ticks to check, so the random runs start from it.
  const runsOf = (replay: Replay): Replay[] =>
    isSavedGame(replay) ? seeds.map((seed) => withRandomPlay(replay, randomReplay(rom, seed, flags.ticks))) : [replay];
  const replays =
    paths.length > 0
      ? given.flatMap(runsOf)
      : seeds.map((seed) => randomReplay(rom, seed, flags.ticks, settingsOf(rom, flags.set)));
  if (paths.length > 0) sayUnusedFlags(given.some(isSavedGame));
  const usual = { budget: paths.length > 0 ? 0 : SEARCH.factor * flags.runs * flags.ticks, seconds: SEARCH.seconds };
  const search = flags.budget === undefined ? usual : { budget: flags.budget, seconds: Infinity };
  // This lets the replay of a crash find its cartridge.
  const ours = replays.map((replay) => ({ ...replay, origin: originOf(rom), shortcut: undefined }));
  const result = await check(cartridge, ours, { allow: flags.allow, search });
  const { findings, allowed, searchedRuns } = result;
  sayFindings(result);
  const ok = findings.length === 0;
  if (!ok) fail(1);
  const runs = replays.length;
  if (flags.json) {
    printJson({ game: rom.name, seed: flags.seed, runs, searchedRuns, ok, findings, allowed });
  } else if (ok) {
    const total = runs + searchedRuns;
    const note =
      allowed.length > 0 ? ` ${allowed.length} ${allowed.length === 1 ? 'finding was' : 'findings were'} allowed.` : '';
    print(`ok  ${rom.name} played ${total} ${total === 1 ? 'run' : 'runs'} the same in every way.${note}`);
  }
  // A timer that the cartridge has set would keep the process alive.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
});

function withRandomPlay(saved: Replay, { rows, ticks }: Replay): Replay {
  return { ...saved, rows: rows.map((row) => ({ ...row, tick: saved.ticks + row.tick })), ticks: saved.ticks + ticks };
}

function sayUnusedFlags(hasRandomRuns: boolean): void {
  for (const flag of hasRandomRuns ? ['set'] : ['seed', 'ticks', 'runs', 'set']) {
    if (command.getOptionValueSource(flag) === 'cli')
      say(`--${flag} is for random runs, and is not applied to replays.`);
  }
}

function sayFindings({ findings, unusedPatterns }: CheckResult): void {
  for (const { message } of findings) say(message);
  for (const pattern of unusedPatterns) say(`--allow ${quote(pattern)} matches no finding that can be allowed.`);
  const example = findings.find(mayBeAllowed);
  const pattern = packageAt(example?.place) ?? example?.place;
  if (pattern) say(`To accept a finding that does no harm, name it with --allow, as in --allow '${pattern}'.`);
}
