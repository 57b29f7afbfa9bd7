import { catchUserError, UserError } from '../../../common/errors.js';
import type { Entry, FileNews } from '../../../inputs/csv/entry.js';
import type { Row } from '../../../inputs/row.js';

/** An input file that may change during play. Both methods return what is new, and may throw a UserError. */
export interface FollowedFile {
  readonly path: string;
  poll(now: number): FileNews | undefined;
  /** Takes the file as it is, without waiting for its writer. */
  flush(now: number): FileNews | undefined;
}

/** An entry of the file, and what has been done about it. The same item is used again each time the file is saved. */
export interface Item {
  entry: Entry;
  /** Its place among the file's entries. */
  index: number;
  /** The rows that it stands for, once they are known. */
  rows: readonly Row[];
  /** When to play it, on the target's clock. It is undefined if there is nothing left to play. */
  due?: number;
  /** It was reported as wrong, so it has no effect. */
  refused?: boolean;
}

/** Tells the player about an item, with its file and line. */
export type Report = (item: Item, message: string) => void;

/** What a feed plays its file into: a local session or an online match. */
export interface FeedTarget {
  /** Seconds, from any origin. */
  now(): number;
  notify(message: string): void;
  /** Checks an entry that the file has never had before, and sets its `rows` or `due`. May throw a UserError. */
  prepare(item: Item): void;
  /** The file has lost the items of `before` and gained those of `after`. After a save, most items are in both. */
  change(before: readonly Item[], after: readonly Item[], report: Report): void;
  /** If this is false for one value of `due`, it must be false for every later one. */
  isDue(due: number): boolean;
  /** Plays an item that is due. May throw a UserError. */
  play(item: Item): void;
  /** Called after each batch of items has been played. */
  afterPlay?(): void;
}

/** A problem that many rows may share. It is reported for the first of them only. */
class CommonProblem extends UserError {}

/** Plays a followed file into a target. Each entry is played and reported once, however often the file is saved. */
export class Feed {
  readonly #file: FollowedFile;
  readonly #target: FeedTarget;
  /** Every entry that the file has ever had, by its content and the number of equal entries above it. */
  readonly #known = new Map<string, Item>();
  /** How often the file now has each content. */
  #counts = new Map<string, number>();
  /** The file as it is now, in order. */
  #items: Item[] = [];
  /** The items that are not yet due, soonest first. */
  #waiting: Item[] = [];
  readonly #commonProblems = new Set<string>();

  constructor(file: FollowedFile, target: FeedTarget) {
    this.#file = file;
    this.#target = target;
  }

  get isEmpty(): boolean {
    return this.#items.length === 0;
  }

  /** Reads what is new in the file, and plays what is due. Call it before each update of the game. */
  update(): void {
    this.#read('poll');
    this.#playDue();
  }

  /** Takes a last look at the file, so that the run ends with every change that was saved in time. */
  finish(): void {
    this.#read('flush');
    this.#playDue();
  }

  /** Takes entries that were appended to the file. */
  add(entries: readonly Entry[]): void {
    this.#take([], entries);
  }

  /** Takes the entries of the whole file, in place of all earlier ones. */
  replace(entries: readonly Entry[]): void {
    const before = this.#items;
    [this.#items, this.#counts, this.#waiting] = [[], new Map(), []];
    this.#take(before, entries);
  }

  #read(method: 'poll' | 'flush'): void {
    const read = (): FileNews | undefined => this.#file[method](this.#target.now());
    const news = catchUserError(read, (message) => this.#target.notify(message));
    if (news?.replaced) this.replace(news.entries);
    else if (news) this.add(news.entries);
  }

  #take(before: readonly Item[], entries: readonly Entry[]): void {
    const after = entries.map((entry) => this.#itemFor(entry));
    let isSorted = true;
    for (const item of after) {
      if (item.due === undefined) continue;
      isSorted &&= item.due >= (this.#waiting.at(-1)?.due ?? -Infinity);
      this.#waiting.push(item);
    }
    if (!isSorted) this.#waiting.sort((a, b) => a.due! - b.due!);
    this.#target.change(before, after, (item, message) => this.#report(item, message));
  }

  #itemFor(entry: Entry): Item {
    const content = JSON.stringify({ ...entry, line: 0 });
    const count = this.#counts.get(content) ?? 0;
    this.#counts.set(content, count + 1);
    // A problem is reported again when it moves to another line. Any other entry is still the same one.
    const id = `${entry.kind === 'problem' ? `line ${entry.line}` : count} ${content}`;
    const known = this.#known.get(id);
    const item: Item = known ?? { entry, index: 0, rows: [] };
    item.entry = entry;
    item.index = this.#items.push(item) - 1;
    if (known) return item;
    this.#known.set(id, item);
    this.#attempt(item, () => {
      if (entry.kind === 'problem') throw new UserError(entry.message);
      if (entry.kind === 'hash')
        throw new CommonProblem('hash rows are not checked during play. Use rcade verify for that.');
      this.#target.prepare(item);
    });
    return item;
  }

  #playDue(): void {
    const firstLater = this.#waiting.findIndex(({ due }) => !this.#target.isDue(due!));
    for (const item of this.#waiting.splice(0, firstLater < 0 ? this.#waiting.length : firstLater)) {
      this.#attempt(item, () => this.#target.play(item));
      item.due = undefined;
    }
    this.#target.afterPlay?.();
  }

  #attempt(item: Item, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      item.refused = true;
      if (this.#commonProblems.has(error.message)) return;
      if (error instanceof CommonProblem) this.#commonProblems.add(error.message);
      this.#report(item, error.message);
    }
  }

  #report({ entry }: Item, message: string): void {
    this.#target.notify(`${this.#file.path}:${entry.line}: ${message}`);
  }
}

/** The problem with a row whose timestamp is older than the run. */
export function stampedTooEarly(): UserError {
  return new CommonProblem('rows stamped before this run began are left out.');
}

/** The two clocks that a target needs for the timestamp form. */
export interface FeedClocks {
  /** Seconds, on the clock that the game runs by. */
  now(): number;
  /** Seconds since 1970. */
  date(): number;
}
