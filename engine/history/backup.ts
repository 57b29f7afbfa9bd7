import { newestOf, type Store, type StoredSnapshot } from './store.js';

/**
 * A snapshot that trails the present. One is saved every half second and waits until it is old enough.
 *
 * At 60 ticks a second and 2 s, on tick 310 the backup is 180, while 210, 240, 270 and 300 wait.
 * On tick 330, 210 takes over.
 */
export class RollingBackup<S extends StoredSnapshot> implements Store<S> {
  readonly name = 'backup';
  /** How many ticks old the backup is, at least. */
  readonly age: number;
  readonly #step: number;
  /** The backup, and then the snapshots that wait, oldest first. */
  #queue: S[];

  constructor(first: S, framerate: number, seconds: number) {
    this.age = Math.ceil(seconds * framerate);
    this.#step = Math.max(1, Math.floor(framerate / 2));
    this.#queue = [first];
  }

  get current(): S {
    return this.#queue[0]!;
  }

  /** Call this on every tick. The newest snapshot that is old enough becomes the backup. */
  trail(tick: number): void {
    while (this.#queue[1] && this.#queue[1].tick <= tick - this.age) this.#queue.shift();
  }

  /** After a jump that leaves the queue behind, this starts it again from an older snapshot. */
  restartFrom(state: S): void {
    this.#queue = [state, ...this.#queue.filter(({ tick }) => tick > state.tick)];
  }

  wants(tick: number, target: number): boolean {
    const isDue = tick % this.#step === 0 || tick - this.#step === this.#queue.at(-1)?.tick;
    return isDue && target - tick < this.age + this.#step;
  }

  keep(snapshot: S): void {
    this.dropAfter(snapshot.tick - 1);
    // A snapshot that `postponeSave` took is no longer needed once its neighbours are close enough together.
    const beforeLast = this.#queue.at(-2);
    if (beforeLast && snapshot.tick - beforeLast.tick <= this.#step) this.#queue.pop();
    this.#queue.push(snapshot);
  }

  /**
   * Lets the save of `tick` be put off, by holding an older snapshot in its place. If that save never comes, the next one
   * is due half a second after the older snapshot. Returns false if that would be now.
   */
  postponeSave(older: S, tick: number): boolean {
    if (older.tick + this.#step <= tick) return false;
    if (older.tick > this.#queue.at(-1)!.tick) this.keep(older);
    return true;
  }

  dropAfter(tick: number): void {
    this.#queue = this.#queue.filter((state) => state.tick <= tick);
  }

  newest(tick: number): S | undefined {
    return newestOf(this.#queue, tick);
  }

  states(): readonly S[] {
    return this.#queue;
  }
}
