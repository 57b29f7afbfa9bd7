import { newestOf, type Store, type StoredSnapshot } from './store.js';

/**
 * A state that trails the present. One is saved every half second and waits until it is old enough.
 *
 * At 60 ticks a second and 2 s, on tick 310 the backup is 180, while 210, 240, 270 and 300 wait.
 * On tick 330, 210 takes over.
 */
export class RollingBackup<S extends StoredSnapshot> implements Store<S> {
  readonly name = 'backup';
  /** How many ticks old the backup is, at least. */
  readonly age: number;
  readonly #step: number;
  /** The backup, then those that wait, oldest first. */
  #queue: S[];

  constructor(first: S, framerate: number, seconds: number) {
    this.age = Math.ceil(seconds * framerate);
    this.#step = Math.max(1, Math.floor(framerate / 2));
    this.#queue = [first];
  }

  get current(): S {
    return this.#queue[0]!;
  }

  /** Called on every tick. */
  trail(tick: number): void {
    while (this.#queue[1] && this.#queue[1].tick <= tick - this.age) this.#queue.shift();
  }

  /** After a jump that leaves the queue behind, starts again from an older state. */
  restartFrom(state: S): void {
    this.#queue = [state, ...this.#queue.filter(({ tick }) => tick > state.tick)];
  }

  wants(tick: number, target: number): boolean {
    return tick % this.#step === 0 && target - tick < this.age + this.#step;
  }

  keep(state: S): void {
    this.dropAfter(state.tick - 1);
    this.#queue.push(state);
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
