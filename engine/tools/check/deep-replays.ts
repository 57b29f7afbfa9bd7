import { catchUserError, UserError } from '../../../common/errors.js';
import { say } from '../../../common/node/say.js';
import { firstTickOf, type Replay } from '../../../inputs/replay.js';
import type { Loaded } from '../../loader/load.js';
import { readHints } from '../explore/hints.js';
import { ROOT, type RunNode, rowsTo } from '../explore/run-tree.js';
import { Search } from '../explore/search.js';
import { Searcher } from '../explore/searcher.js';
import { SNAPSHOT_BYTES } from '../explore/snapshot-cache.js';
import { thisThread } from '../explore/threads.js';

export interface SearchLimits {
  readonly budget: number;
  readonly seconds: number;
}

/** Searches as `rcade explore` does, and returns a run to each crash and goal, and the run that passes the most cells. */
export async function deepReplays(
  { rom, explore }: Loaded,
  first: Replay,
  { budget, seconds }: SearchLimits,
  onProgress: (share: number) => void,
): Promise<Replay[]> {
  const warn = (problem: string): void => say(`${problem} The check searches without hints.`);
  const hints = { ...(catchUserError(() => readHints(explore), warn) ?? readHints()), always: [] };
  const start = { ...first, rows: [], hashes: new Map(), ticks: firstTickOf(first) };
  const setup = { start, seed: start.seed, shorten: false, words: [], maxBytes: SNAPSHOT_BYTES };
  const searcher = new Searcher({ rom, hints }, setup);
  const search = new Search([thisThread(searcher)]);
  const deadline = process.uptime() + seconds;
  const isDone = (): boolean => {
    onProgress(search.searched / budget);
    return process.uptime() > deadline;
  };
  await search.run(budget, isDone, new AbortController().signal);
  if (search.endless) {
    throw new UserError(
      `${rom.name} never finishes tick ${search.endless.tick} of one run. "rcade explore" saves its replay.`,
    );
  }
  const richest = richestRun(searcher.archive.nodes());
  const runs = [...search.discoveries.values()].filter(({ kind }) => kind !== 'broken');
  return [...runs, { rows: rowsTo(richest), length: start.ticks + richest.tick }].map(({ rows, length }) => ({
    ...start,
    rows,
    ticks: length,
  }));
}

/** The node whose run passes through the most cells' nodes. */
function richestRun(nodes: readonly RunNode[]): RunNode {
  const own = new Map<RunNode, number>();
  for (const node of nodes) own.set(node, (own.get(node) ?? 0) + 1);
  const totals = new Map<RunNode | undefined, number>([[undefined, 0]]);
  let best = ROOT;
  for (const node of own.keys()) {
    const unknown: RunNode[] = [];
    for (let at: RunNode | undefined = node; !totals.has(at); at = at!.parent) unknown.push(at!);
    for (const at of unknown.reverse()) totals.set(at, totals.get(at.parent)! + (own.get(at) ?? 0));
    if (totals.get(node)! > totals.get(best)!) best = node;
  }
  return best;
}
