import { availableParallelism } from 'node:os';
import { locate, quote, UserError } from '../../../common/errors.js';
import { blankReplay, type Replay } from '../../../inputs/replay.js';
import { type AnyROM, isRom } from '../../core/rom.js';
import { findGame } from '../../loader/find.js';
import { cartridgeOf, instantiate, type Loaded, load } from '../../loader/load.js';
import { readReplay } from '../../loader/open-replay.js';
import { originOf } from '../../replay/origin.js';
import { machineAt, replayOfCheckpoint } from '../../replay/saved-game.js';
import { hasSameCode, lastCheckpoint } from '../../replay/savestate.js';
import { machineFor, versionMismatch } from '../../replay/start.js';
import { rememberCartridge } from '../../storage/data-folder.js';
import { examineEndless } from './endless.js';
import { byUrgency, type ExploreFinding, examine, unreached } from './findings.js';
import { type Hints, readHints, type Subject } from './hints.js';
import { checkOptions, DEFAULT_SECONDS, type ExploreOptions, MAX_JOBS } from './options.js';
import { prepareFolder, saveReplay, saveReport } from './output-folder.js';
import type { SearchSetup } from './planner.js';
import { quietly } from './quiet.js';
import { wordsIn } from './random-player.js';
import { reportPage } from './report.js';
import { Search } from './search.js';
import { Searcher } from './searcher.js';
import { type Allowance, tickAllowance } from './shrink.js';
import { causeOf } from './sighting.js';
import { SNAPSHOT_BYTES } from './snapshot-cache.js';
import { type SearchThread, thisThread, workerThread } from './threads.js';

export interface ExploreResult {
  readonly game: string;
  readonly seed: string;
  /** Whether every finding is a goal that was reached. */
  readonly ok: boolean;
  /** How many ticks were searched. */
  readonly searched: number;
  readonly cells: number;
  readonly findings: readonly ExploreFinding[];
  /** The path of the HTML report. */
  readonly report: string;
}

/** The ticks that shrinking one replay may take. Within these limits it gets as many as the search took. */
const SHRINK_TICKS = { min: 300_000, max: 2_000_000 };

/**
 * Plays a game as `rcade explore` does, to find its crashes, its broken rules and a way to each of its goals.
 * The game is a bundled name, the path of a cartridge, or a ROM.
 */
export async function explore(game: string | AnyROM, options: ExploreOptions = {}): Promise<ExploreResult> {
  checkOptions(options);
  if (typeof game !== 'string' && !isRom(game)) {
    throw new UserError(`explore takes the path of a cartridge, or a ROM, not ${quote(game)}.`);
  }
  const loaded = typeof game === 'string' ? await load(findGame(game)) : cartridgeOf(game);
  if (loaded) rememberCartridge(loaded);
  const rom = loaded?.rom ?? (game as AnyROM);
  const hints = readHints(options.hints ?? loaded?.explore);
  const setup = setUp(rom, hints, loaded, options);
  const folder = prepareFolder(options.out);

  const began = performance.now();
  const search = new Search(threadsFor({ rom, hints }, options.hints ? undefined : loaded, setup, options.jobs));
  await runSearch(search, hints, options);
  const seconds = (performance.now() - began) / 1000;

  const freshSubject = async (): Promise<Subject> => {
    const fresh = loaded && !options.hints && (await instantiate(loaded.bundle));
    return fresh ? { rom: fresh.rom, hints: readHints(fresh.explore) } : { rom, hints };
  };
  const allowance = (): Allowance => shrinkAllowance(search, seconds, options);
  const evidence = await examine([...search.discoveries.values()], { freshSubject, start: setup.start, allowance });
  if (search.endless) evidence.push(await examineEndless(search.endless, setup.start, search.searched, loaded));
  for (const [name] of hints.goals) {
    if (!evidence.some((it) => it.kind === 'goal' && it.name === name)) evidence.push(unreached(name, search.searched));
  }

  const saved = evidence
    .sort(byUrgency)
    .map((it) => ({ ...it, replay: saveReplay(folder, it), rows: it.run?.rows.length }));
  const { searched, cells, coverage, gallery } = search;
  const { seed } = setup;
  const page = reportPage({ rom, seed, searched, cells, seconds, findings: saved, screens: gallery.screens, coverage });
  const findings = saved.map(({ run, picture, rows, ...finding }) => finding);
  const ok = findings.every(({ kind }) => kind === 'goal');
  return { game: rom.name, seed, ok, searched, cells, findings, report: saveReport(folder, page) };
}

function setUp(rom: AnyROM, hints: Hints, loaded: Loaded | undefined, options: ExploreOptions): SearchSetup {
  const { from, settings = {}, shorten = false } = options;
  if (shorten && hints.goals.length === 0) {
    throw new UserError(`${rom.name} has no goal to find a shorter way to. Name one in its explore export.`);
  }
  const seed = String(options.seed ?? '0');
  const blank: Replay = { ...blankReplay(rom, seed), settings };
  const past = from === undefined ? blank : toGoOnFrom(readReplay(from, rom), rom, from);
  const start = { ...past, origin: originOf(rom) };
  const mismatch = start.game === rom.name ? versionMismatch(start, rom) : `it is a replay of ${quote(start.game)}.`;
  if (mismatch) throw new UserError(`${from}: ${mismatch}`);
  // If the game cannot even start, it fails here with its own message and not in every thread.
  quietly(() => machineFor(rom, start, false));
  const words = wordsIn(loaded?.bundle.code ?? String(rom.custom));
  return { start, seed, shorten, words, maxBytes: SNAPSHOT_BYTES };
}

/** A savestate's inputs lead to its checkpoint only under the code that wrote it. No finding may keep that checkpoint. */
function toGoOnFrom(replay: Replay, rom: AnyROM, path: string): Replay {
  const last = lastCheckpoint(replay);
  if (!last || hasSameCode(replay, rom)) return { ...replay, shortcut: undefined };
  return locate(path, () => quietly(() => replayOfCheckpoint(machineAt(rom, last.bytes, false).ram.checkpoint())));
}

/** A worker loads the cartridge from its bundle. Without one, the search runs in this thread. */
function threadsFor(
  subject: Subject,
  loaded: Loaded | undefined,
  setup: SearchSetup,
  jobs = Math.min(MAX_JOBS, availableParallelism()),
): SearchThread[] {
  if (!loaded) return [thisThread(new Searcher(subject, setup))];
  const data = { bundle: loaded.bundle, setup: { ...setup, maxBytes: setup.maxBytes / jobs } };
  return Array.from({ length: jobs }, () => workerThread(data));
}

async function runSearch(search: Search, { goals }: Hints, options: ExploreOptions): Promise<void> {
  const { budget = Infinity, shorten, signal, onProgress } = options;
  const hasLimit = options.time !== undefined || options.budget !== undefined;
  const seconds = options.time ?? (hasLimit ? Infinity : DEFAULT_SECONDS);
  const began = performance.now();
  const isDone = (): boolean => {
    const { searched, cells, discoveries } = search;
    const share = Math.min(1, Math.max(searched / budget, (performance.now() - began) / 1000 / seconds));
    onProgress?.({
      searched,
      cells,
      share,
      findings: Array.from(discoveries.values(), ({ kind, name }) => ({ kind, name })),
    });
    const isReached = ([name]: Hints['goals'][number]): boolean => discoveries.has(causeOf({ kind: 'goal', name }));
    return !hasLimit && !shorten && goals.length > 0 && goals.every(isReached);
  };
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = seconds < Infinity ? setTimeout(abort, 1000 * seconds) : undefined;
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  try {
    await search.run(budget, isDone, stop.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

/** Shrinking is limited in ticks, so that its result is repeatable. A search that was limited in time limits it in time too. */
function shrinkAllowance(
  { searched, discoveries, endless: isStuck }: Search,
  seconds: number,
  { budget, signal }: ExploreOptions,
): Allowance {
  // A shorter replay could well run into the same endless loop.
  const ticks = isStuck ? 0 : Math.min(SHRINK_TICKS.max, Math.max(SHRINK_TICKS.min, searched));
  const time = (signal?.aborted ? 2 : Math.max(4, seconds / 4)) / discoveries.size;
  return tickAllowance(ticks, searched >= (budget ?? Infinity) && !signal?.aborted ? Infinity : time);
}
