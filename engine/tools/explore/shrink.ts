import { withoutRepeats } from '../../../inputs/repeats.js';
import { firstTickOf, type Replay } from '../../../inputs/replay.js';
import type { Row } from '../../../inputs/row.js';
import { finishesWithin } from './time-limit.js';

/** An attempt could run into an endless loop, so shrinking stops after this long whatever its allowance. */
const MAX_SECONDS = 120;

/** Plays a replay, and returns how many of its ticks are needed to show the finding. Returns undefined if it does not show. */
export type Reproduce = (attempt: Replay) => number | undefined;

/** Says whether another attempt of this many ticks may be played. */
export type Allowance = (ticks: number) => boolean;

export function tickAllowance(maxTicks: number, maxSeconds: number): Allowance {
  const deadline = performance.now() + 1000 * maxSeconds;
  let left = maxTicks;
  return (ticks) => {
    // Starting a run costs something too.
    left -= ticks + 20;
    return left > 0 && performance.now() < deadline;
  };
}

/** Takes ticks and rows out of a replay, in ever smaller pieces, for as long as it still shows the finding. */
export function shrink(replay: Replay, reproduce: Reproduce, allows: Allowance): Replay {
  const first = firstTickOf(replay);
  let best = replay;
  let isSpent = false;
  const keepIfItShows = (attempt: Replay): boolean => {
    isSpent ||= !allows(attempt.ticks - first);
    const ticks = isSpent ? undefined : reproduce(attempt);
    if (ticks !== undefined) best = cutAt(attempt, ticks);
    return ticks !== undefined;
  };
  const removeRows = (count: number): void => {
    for (let start = 0; start < best.rows.length && !isSpent; ) {
      if (!keepIfItShows(withoutRows(best, start, count))) start += count;
    }
  };
  const removeTicks = (count: number): void => {
    for (let start = first; start + count <= best.ticks && !isSpent; ) {
      if (!keepIfItShows(withoutTicks(best, start, count))) start += count;
    }
  };
  // An action that plays no part can be all over the replay, so no piece of it would take that action out.
  const removeControls = (): void => {
    for (const control of new Set(best.rows.map(controlOf))) {
      const rows = best.rows.filter((row) => controlOf(row) !== control);
      if (rows.length < best.rows.length) keepIfItShows({ ...best, rows });
    }
  };

  const removeAll = (): void => {
    for (let size = Infinity; sizeOf(best) < size && !isSpent; ) {
      size = sizeOf(best);
      removeControls();
      for (
        let [rows, ticks] = [best.rows.length, (best.ticks - first) >> 1];
        rows + ticks > 0;
        rows >>= 1, ticks >>= 1
      ) {
        if (ticks > 0) removeTicks(ticks);
        if (rows > 0) removeRows(rows);
      }
    }
  };
  finishesWithin(MAX_SECONDS, removeAll, { stopsOnCtrlC: true });
  return best;
}

function sizeOf({ rows, ticks }: Replay): number {
  return rows.length + ticks;
}

export function cutAt(replay: Replay, ticks: number): Replay {
  return { ...replay, ticks, rows: replay.rows.filter((row) => row.tick < ticks) };
}

/** The key, stick or other device that a row is about. */
function controlOf({ player, event, value }: Row): string {
  if (event === 'press' || event === 'release' || event === 'tap') return `${player} key ${value}`;
  return event === 'stick' ? `${player} stick ${value.split(' ')[0]}` : `${player} ${event}`;
}

/** A checkpoint may have keys down, so after one a release with no press is no repeat. */
function withRows(replay: Replay, rows: readonly Row[]): Replay {
  return { ...replay, rows: replay.start ? rows : withoutRepeats(rows) };
}

function withoutRows(replay: Replay, start: number, count: number): Replay {
  return withRows(replay, [...replay.rows.slice(0, start), ...replay.rows.slice(start + count)]);
}

/** The rows after the cut move up. The keys, the pointer and the sticks are left as they were at the end of the cut. */
function withoutTicks(replay: Replay, start: number, count: number): Replay {
  const inside = replay.rows.filter(({ tick }) => tick >= start && tick < start + count);
  const lasting = inside.filter(({ event }) => event !== 'tap' && event !== 'text');
  const kept = new Set(new Map(lasting.map((row) => [controlOf(row), row])).values());
  const rows = [
    ...replay.rows.filter(({ tick }) => tick < start),
    ...lasting.filter((row) => kept.has(row)).map((row) => ({ ...row, tick: start })),
    ...replay.rows.filter(({ tick }) => tick >= start + count).map((row) => ({ ...row, tick: row.tick - count })),
  ];
  return cutAt(withRows(replay, rows), replay.ticks - count);
}
