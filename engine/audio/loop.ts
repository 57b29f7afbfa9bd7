import { quote, refuseUnknownKeys, UserError } from '../../common/errors.js';
import { isObject } from '../../common/objects.js';
import type { Note, NoteSequence } from './notation.js';

/** The part of a piece of music that repeats, in seconds. */
export interface Loop {
  /** Default: 0. */
  readonly from?: number;
  /** Default: the end. */
  readonly to?: number;
}

/** The fewest seconds that a loop may last. An author's `to` may also be rounded up by this much. */
const MIN_LENGTH = 0.01;

/** Checks loop points against a sound of this many seconds, and fills in the defaults. */
export function resolveLoop(loop: Loop, seconds: number): Required<Loop> {
  if (!isObject(loop) || Array.isArray(loop))
    throw new UserError(`loop must be an object such as { from: 4, to: 20 }, in seconds, not ${quote(loop)}.`);
  refuseUnknownKeys('a loop', 'option', loop, ['from', 'to']);
  const { from = 0, to = seconds } = loop;
  for (const [name, point] of Object.entries({ from, to })) {
    if (typeof point !== 'number' || !(point >= 0))
      throw new UserError(`loop.${name} must be a number of seconds, not ${quote(point)}.`);
    if (point > seconds + MIN_LENGTH)
      throw new UserError(`loop.${name} is ${point}, but the sound lasts ${Number(seconds.toFixed(3))} seconds.`);
  }
  const end = Math.min(to, seconds);
  if (!(end - from >= MIN_LENGTH)) throw new UserError(`the loop must end after it begins, at ${from} seconds.`);
  return { from, to: end };
}

/** The notes between two times of a sequence that repeats. A note that is cut keeps its attack and its release. */
export function notesBetween({ notes, length }: NoteSequence, { from, to }: Required<Loop>): NoteSequence {
  const [first, last] = [1000 * from, 1000 * to];
  const kept: Note[] = [];
  for (let turn = Math.floor(first / length); turn * length < last; turn++) {
    for (const note of notes) {
      const begins = turn * length + note.start;
      const [start, end] = [Math.max(first, begins), Math.min(last, begins + note.length)];
      const hertzAt = (time: number): number => note.from + ((note.to - note.from) * (time - begins)) / note.length;
      if (end > start)
        kept.push({ ...note, start: start - first, length: end - start, from: hertzAt(start), to: hertzAt(end) });
    }
  }
  return { notes: kept, length: last - first };
}
