import type { Mark } from './survey.js';

/** A step is a teleport if it is longer than this many pixels, and this many times as long as any other step. */
const TELEPORT = 4;
/** Pairing by distance takes quadratic time, so it is left out if there are more possible pairs than this. */
const MAX_COMPARISONS = 2500;

/** A mark, with what is known of its way through the ticks that a rollback ran again. */
export interface Track extends Mark {
  /** Its two longest steps from one tick to the next, in pixels. */
  readonly longest: number;
  readonly second: number;
  /** It appeared on the way. */
  readonly isNew: boolean;
  /** Its key is another object on every tick, as with immutable state, so only its index tells it from others. */
  readonly isRemade: boolean;
}

type Pair = readonly [before: Mark, after: Track];

/** Finds what a rollback has moved, by comparing the marks of one tick before and after it. */
export class Correction {
  readonly #before: readonly Mark[];
  #tracks: readonly Track[] | undefined;

  constructor(before: readonly Mark[]) {
    this.#before = before;
  }

  /** Call this on each tick that is run again, up to the one that is compared. */
  follow(marks: readonly Mark[]): void {
    const tracks = this.#tracks;
    const byKey = new Map(tracks?.map((track) => [track.key, track]));
    const keys = new Set(marks.map(({ key }) => key));
    this.#tracks = marks.map((mark) => {
      const inPlace = tracks?.length === marks.length ? tracks[mark.index] : undefined;
      const isRemade = isNameless(mark) && !byKey.has(mark.key) && inPlace !== undefined && !keys.has(inPlace.key);
      const last = isRemade ? inPlace : byKey.get(mark.key);
      if (!last) return { ...mark, longest: 0, second: 0, isNew: tracks !== undefined, isRemade };
      const step = distance(last, mark);
      const second = Math.max(last.second, Math.min(last.longest, step));
      return { ...mark, longest: Math.max(last.longest, step), second, isNew: last.isNew, isRemade };
    });
  }

  /** Call this when another rollback interrupts the first. */
  restart(): void {
    this.#tracks = undefined;
  }

  /** Each thing that is there both before and after, unless the difference is a teleport that the game made. */
  get pairs(): Pair[] {
    const [before, after] = [this.#before, this.#tracks ?? []];
    const named = pairEqual(before, after, ({ key }) => (typeof key === 'object' ? undefined : key));
    // A restore may make objects anew, so their identity says nothing. Most of them are where they were.
    const unmoved = pairEqual(named.before, named.after, (mark) =>
      isNameless(mark) ? `${mark.x} ${mark.y}` : undefined,
    );
    const moved = pairMoved(
      unmoved.before.filter(isNameless),
      unmoved.after.filter((track) => isNameless(track) && !track.isNew),
    );
    return [...named.pairs, ...unmoved.pairs, ...moved].filter((pair) => !isTeleport(pair));
  }
}

function isNameless({ key }: Mark): boolean {
  return typeof key === 'object';
}

function distance(a: Mark, b: Mark): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function isTeleport([before, after]: Pair): boolean {
  return after.longest > TELEPORT * Math.max(1, after.second) && distance(before, after) > after.longest / 2;
}

/** Pairs the marks for which `labelOf` gives the same label, in their order. It also returns those that are left. */
function pairEqual(
  before: readonly Mark[],
  after: readonly Track[],
  labelOf: (mark: Mark) => string | number | undefined,
): { pairs: Pair[]; before: Mark[]; after: Track[] } {
  const waiting = new Map<unknown, Mark[]>();
  for (const mark of before) {
    const label = labelOf(mark);
    if (label !== undefined && !waiting.get(label)?.push(mark)) waiting.set(label, [mark]);
  }
  const pairs: Pair[] = [];
  for (const track of after) {
    const mark = waiting.get(labelOf(track))?.shift();
    if (mark) pairs.push([mark, track]);
  }
  const paired = new Set(pairs.flat());
  const isLeft = (mark: Mark): boolean => !paired.has(mark);
  return { pairs, before: before.filter(isLeft), after: after.filter(isLeft) };
}

/** If the rollback has added or removed some of the objects, their order is no guide, so the nearest are paired. */
function pairMoved(before: readonly Mark[], after: readonly Track[]): Pair[] {
  if (before.length === after.length) return after.map((track, index) => [before[index]!, track]);
  if (before.length * after.length > MAX_COMPARISONS) return [];
  const paired = new Set<Mark>();
  return before
    .flatMap((mark) => after.map((track): Pair => [mark, track]))
    .sort((a, b) => distance(...a) - distance(...b))
    .filter(([mark, track]) => !paired.has(mark) && !paired.has(track) && paired.add(mark).add(track));
}
