import type { SmoothKey } from '../../render/scene.js';
import type { Mark } from './survey.js';

/** A step is a teleport if it is longer than this many pixels, and this many times as long as any other step. */
const TELEPORT = 4;
/** Pairing by distance takes quadratic time, so it is left out if there are more possible pairs than this. */
const MAX_COMPARISONS = 2500;

type Pair = readonly [before: Mark, after: Mark];

/** Finds what a rollback has moved, by comparing the marks of one tick before and after it. */
export class Correction {
  readonly #before: readonly Mark[];
  #after: readonly Mark[] | undefined;

  constructor(before: readonly Mark[]) {
    this.#before = before;
  }

  /** Call this on each tick that is run again, up to the one that is compared. */
  follow(marks: readonly Mark[]): void {
    const previous = this.#after;
    this.#after = marks;
    if (!previous) return;
    let byKey: Map<SmoothKey, Mark> | undefined;
    let keys: Set<SmoothKey> | undefined;
    for (const mark of marks) {
      let last = previous[mark.index];
      if (last?.key !== mark.key) {
        byKey ??= new Map(previous.map((old) => [old.key, old]));
        keys ??= new Set(marks.map(({ key }) => key));
        const isReplaced = previous.length === marks.length && !keys.has(last!.key);
        mark.isRemade = isNameless(mark) && isReplaced && !byKey.has(mark.key);
        if (!mark.isRemade) last = byKey.get(mark.key);
      }
      mark.isNew = last?.isNew ?? true;
      if (!last) continue;
      const step = distance(last, mark);
      mark.longest = Math.max(last.longest, step);
      mark.second = Math.max(last.second, Math.min(last.longest, step));
    }
  }

  /** Call this when another rollback interrupts the first. */
  restart(): void {
    this.#after = undefined;
  }

  /** Each thing that is there both before and after, unless the difference is a teleport that the game made. */
  get pairs(): Pair[] {
    const pairs: Pair[] = [];
    const [before, after] = [this.#before, this.#after ?? []];
    // Most marks are as they were, and pairing those first is quick.
    const isSame = (a?: Mark, b?: Mark): boolean => a?.x === b?.x && a?.y === b?.y && nameOf(a!) === nameOf(b!);
    const changed: Mark[] = [];
    for (const mark of after) {
      if (isSame(before[mark.index], mark)) pairs.push([before[mark.index]!, mark]);
      else changed.push(mark);
    }
    // A restore may make objects anew, so their identity says nothing. They are known by their place instead.
    const labelOf = (mark: Mark): string | number => nameOf(mark) ?? `at ${mark.x} ${mark.y}`;
    const waiting = new Map<string | number, Mark[]>();
    for (const mark of before.filter((old) => !isSame(old, after[old.index]))) {
      const label = labelOf(mark);
      if (!waiting.has(label)) waiting.set(label, []);
      waiting.get(label)!.push(mark);
    }
    const moved: Mark[] = [];
    for (const mark of changed) {
      const old = waiting.get(labelOf(mark))?.shift();
      if (old) pairs.push([old, mark]);
      else if (isNameless(mark) && !mark.isNew) moved.push(mark);
    }
    const left = [...waiting.values()]
      .flat()
      .filter(isNameless)
      .sort((a, b) => a.index - b.index);
    return [...pairs, ...pairMoved(left, moved)].filter((pair) => !isTeleport(pair));
  }
}

function nameOf({ key }: Mark): string | number | undefined {
  return typeof key === 'object' ? undefined : key;
}

function isNameless(mark: Mark): boolean {
  return nameOf(mark) === undefined;
}

function distance(a: Mark, b: Mark): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

function isTeleport([before, after]: Pair): boolean {
  return after.longest > TELEPORT * Math.max(1, after.second) && distance(before, after) > after.longest / 2;
}

/** If the rollback has added or removed some of the objects, their order is no guide, so the nearest are paired. */
function pairMoved(before: readonly Mark[], after: readonly Mark[]): Pair[] {
  if (before.length === after.length) return after.map((mark, index) => [before[index]!, mark]);
  if (before.length * after.length > MAX_COMPARISONS) return [];
  const paired = new Set<Mark>();
  return before
    .flatMap((old) => after.map((mark): Pair => [old, mark]))
    .sort((a, b) => distance(...a) - distance(...b))
    .filter(([old, mark]) => !paired.has(old) && !paired.has(mark) && paired.add(old).add(mark));
}
