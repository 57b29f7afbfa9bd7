import { Command, InvalidArgumentError } from 'commander';
import { onStopSignal } from '../common/node/signals.js';
import { printable, progressBar } from '../common/text.js';
import { findGame } from '../engine/loader/find.js';
import { load } from '../engine/loader/load.js';
import { type ExploreResult, explore } from '../engine/tools/explore/explore.js';
import { studioCommand } from '../engine/tools/explore/findings.js';
import {
  DEFAULT_SECONDS,
  type ExploreOptions,
  type ExploreProgress,
  MAX_JOBS,
  MAX_SECONDS,
} from '../engine/tools/explore/options.js';
import { causeOf } from '../engine/tools/explore/sighting.js';
import { GAME_HELP, settingsOf, wholeNumber, withJson, withSetFlag } from './options.js';
import { fail, print, printJson } from './output.js';

interface Flags extends Pick<ExploreOptions, 'time' | 'budget' | 'seed' | 'from' | 'shorten' | 'jobs' | 'out'> {
  readonly set?: readonly string[];
  readonly json?: boolean;
}

/** Milliseconds from one update of the progress line to the next. */
const REFRESH = 100;

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= MAX_SECONDS) return Number(text);
  throw new InvalidArgumentError(`It must be a number of seconds above 0, up to ${MAX_SECONDS}.`);
}

const command = new Command('explore')
  .description('search a game for crashes, broken rules and a way to each goal')
  .argument('<game>', GAME_HELP)
  .option(
    '--time <seconds>',
    `how long to search (default: until every goal is reached, or ${DEFAULT_SECONDS})`,
    parseSeconds,
  )
  .option('--budget <ticks>', 'how many ticks to search, for findings that repeat', wholeNumber(1, 1e15))
  .option('--seed <seed>', 'the seed of the game and of the search', '0')
  .option('--from <csv>', 'start from the states along this replay')
  .option('--shorten', 'go on looking for a quicker way to each goal')
  .option('--jobs <n>', 'how many threads to use (default: one for each core)', wholeNumber(1, MAX_JOBS))
  .option('--out <folder>', 'where to put the replays and the report (default: a temporary folder)');

export default withJson(withSetFlag(command)).action(async (game: string, { set, json, ...flags }: Flags) => {
  const cartridge = await load(findGame(game));
  const settings = settingsOf(cartridge.rom, set);
  const interruption = new AbortController();
  // The first Ctrl-C ends the search and keeps its findings. After that, Ctrl-C ends the process as usual.
  const stopListening = onStopSignal(() => {
    interruption.abort();
    stopListening();
  });
  try {
    const onProgress = process.stderr.isTTY ? progressLine() : undefined;
    const result = await explore(cartridge.rom, { ...flags, settings, signal: interruption.signal, onProgress });
    if (!result.ok) fail(1);
    clearLine();
    if (json) printJson(result);
    else printFindings(result);
  } finally {
    stopListening();
    clearLine();
  }
});

/** Keeps one line of figures up to date, and lists each finding above it when it is first seen. */
function progressLine(): (progress: ExploreProgress) => void {
  const listed = new Set<string>();
  let due = 0;
  return ({ searched, cells, share, findings }) => {
    const news = findings.map(causeOf).filter((cause) => !listed.has(cause));
    if (news.length === 0 && performance.now() < due) return;
    due = performance.now() + REFRESH;
    clearLine();
    for (const cause of news) {
      listed.add(cause);
      process.stderr.write(`found: ${printable(cause)}\n`);
    }
    const line = `${progressBar(share)}  ${count(searched, 'tick')}, ${count(cells, 'cell')}, ${count(findings.length, 'finding')}`;
    process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
  };
}

function clearLine(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

function printFindings({ game, ok, searched, cells, findings, report }: ExploreResult): void {
  for (const { kind, message, replay } of findings) {
    const [first, ...rest] = message.split('\n');
    print(`${kind}  ${first}`);
    for (const line of [...rest, ...(replay ? [`  replay: ${replay}`, `  open:   ${studioCommand(replay)}`] : [])])
      print(line);
  }
  print(`${ok ? 'ok' : 'FAILED'}  ${game}  searched ${count(searched, 'tick')} and found ${count(cells, 'cell')}.`);
  print(`  report: ${report}`);
}

function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
