import type { Replay } from '../../../inputs/replay.js';

/** Ticks that may be played in all while looking for a shorter replay. */
const EFFORT = 2_000_000;
const MAX_TRIES = 300;

/**
 * Takes rows out of a crashing replay, in ever smaller pieces, for as long as it still crashes.
 * `crashLength` gives the ticks that a replay needs to crash in the same place, or undefined if it does not.
 */
export async function shrink(
  replay: Replay,
  crashLength: (attempt: Replay) => Promise<number | undefined>,
): Promise<Replay> {
  const cutAt = (whole: Replay, ticks: number): Replay => ({
    ...whole,
    ticks,
    rows: whole.rows.filter((row) => row.tick < ticks),
  });
  let best = cutAt({ ...replay, hashes: new Map() }, replay.ticks);
  let tries = Math.min(MAX_TRIES, EFFORT / (replay.ticks + 1));
  for (let piece = best.rows.length; piece >= 1; piece = Math.floor(piece / 2)) {
    for (let start = 0; start < best.rows.length && tries-- > 0; ) {
      const attempt = { ...best, rows: [...best.rows.slice(0, start), ...best.rows.slice(start + piece)] };
      const ticks = await crashLength(attempt);
      if (ticks === undefined) start += piece;
      else best = cutAt(attempt, ticks);
    }
  }
  return best;
}
