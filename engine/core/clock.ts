import { ROUNDING, type Stretch, tickOfTime } from '../../inputs/timestamps.js';
import { Machine } from './machine.js';
import type { AnyRAM } from './ram.js';
import { SLICE, type Timeline } from './timeline.js';

/** A longer gap between two updates, as when a laptop sleeps, counts as a pause. The game does not catch up on it. */
const MAX_GAP = 1;
/** Seconds that a game may spend catching up on new ticks before it counts as too slow. */
const MAX_CATCH_UP_TIME = 1;
/** A game that is too slow begins a new stretch on every frame, so the list needs a limit. */
const MAX_STRETCHES = 10_000;
/** The highest speed that the controls offer. */
export const TURBO = 36;

export interface ClockOptions {
  /** A monotonic time in seconds, from any origin. */
  now(): number;
}

interface ClockStretch extends Stretch {
  /** After time was dropped: the tick that earlier timestamps may have been given, which later ones must not precede. */
  readonly earliest: number;
}

/**
 * Keeps a RAM in step with real time. A stretch is a period at one speed. The tick that is due is computed from when
 * the current stretch began, never by adding up intervals, so it cannot drift.
 */
export class Clock {
  /** @internal The present never passes this tick. */
  limit = Infinity;
  #ram: AnyRAM;
  #timeline: Timeline;
  readonly #now: () => number;
  readonly #stretches: ClockStretch[] = [];
  #speed = 1;
  #paused = false;
  #lastSeen: number;
  #present: number;
  #shown: number;
  /** Set while the game is behind on new ticks: since when, and by how many ticks at that time. */
  #catchUp: { readonly since: number; readonly behind: number } | undefined;
  #tooSlow = false;
  #jumping = false;

  constructor(ram: AnyRAM, { now }: ClockOptions) {
    this.#ram = ram;
    this.#timeline = new Machine(ram).timeline;
    this.#now = now;
    this.#present = this.#shown = ram.ticks;
    this.#lastSeen = now();
    this.#begin(ram.ticks, this.#lastSeen);
  }

  /**
   * The tick that a player's input goes on. After a rollback, `ram.ticks` is behind it. Only a jump moves it back, so
   * rows keep their order. A tick that is due may yet be dropped, so it is not the present until the RAM has reached it.
   */
  get present(): number {
    return this.#present;
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#begin(this.#present, this.#now());
  }

  /** 1 is normal. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    if (!(speed > 0 && speed < Infinity)) throw new RangeError('clock.speed must be a number above 0.');
    if (speed === this.#speed) return;
    this.#speed = speed;
    this.#begin(this.#present, this.#now());
  }

  /**
   * @internal Makes another tick the present.
   * Later updates get there a slice at a time, and time stands still until then.
   */
  jump(tick: number): void {
    this.#timeline.approach(tick);
    this.#shown = tick;
    this.#jumping = true;
    this.#begin(tick, this.#now());
  }

  /**
   * Runs the ticks that are due, or as many as fit in one time slice.
   * Returns whether the RAM is in the present, which is when to draw it.
   */
  update(): boolean {
    const start = this.#now();
    this.#dropGap(start);
    if (this.#ram.ticks > this.#present) this.#begin(this.#ram.ticks, start);
    const due = Math.min(this.limit, Math.floor(this.#dueAt(start) + ROUNDING));
    const reached = this.#present;
    if (!this.#jumping) this.#present = Math.max(this.#present, due);
    const pace = this.#speed >= TURBO && !this.#jumping ? 'turbo' : 'normal';
    const end = this.#timeline.runSlice(this.#present, start, this.#now, pace);
    this.#lastSeen = end;
    if (this.#timeline.isShortOf(this.#present)) {
      this.#present = Math.max(reached, this.#ram.ticks);
      // A rollback always runs to its end. New ticks are dropped if the game is not catching up on them.
      if (this.#present === reached) this.#catchUp = undefined;
      if (this.#present === reached || !this.#cannotKeepUp(end)) return false;
      this.#begin(this.#present, end, this.#stampedTick(end));
    } else {
      this.#tooSlow &&= end - start >= SLICE;
      this.#catchUp = undefined;
    }
    if (this.#jumping) this.#begin(this.#present, end);
    this.#jumping = false;
    this.#countSkipped();
    return true;
  }

  /** @internal Makes this moment the beginning of the run. */
  restart(): void {
    this.#stretches.length = 0;
    this.#lastSeen = this.#now();
    this.#begin(this.#present, this.#lastSeen);
  }

  /** @internal Switches to another machine. The stretches are kept, since late timestamps are resolved against them. */
  swap({ ram, timeline }: Machine): void {
    this.#ram = ram;
    this.#timeline = timeline;
    this.jump(ram.ticks);
  }

  /** @internal */
  get jumping(): boolean {
    return this.#jumping;
  }

  /** @internal Seconds until the next tick is due. */
  get wait(): number {
    const { rate } = this.#stretch;
    if (rate === 0 || this.#present >= this.limit) return Infinity;
    return Math.max(0, (this.#present + 1 - this.#dueAt(this.#now())) / rate);
  }

  /** @internal When the run began, by `now`. */
  get began(): number {
    return this.#stretches[0]!.time;
  }

  /** @internal The tick of an input stamped at this time, or undefined if that is before the run began. */
  tickOf(time: number): number | undefined {
    this.#dropGap(this.#now());
    return this.#stampedTick(time);
  }

  #stampedTick(time: number): number | undefined {
    let index = this.#stretches.length - 1;
    while (index > 0 && this.#stretches[index]!.time > time) index--;
    const stretch = this.#stretches[index]!;
    const tick = tickOfTime(time, this.#ram.rom.inputDelay, stretch);
    return tick === undefined ? undefined : Math.max(tick, stretch.earliest);
  }

  get #stretch(): Stretch {
    return this.#stretches.at(-1)!;
  }

  #dueAt(time: number): number {
    const stretch = this.#stretch;
    return stretch.tick + (time - stretch.time) * stretch.rate;
  }

  #begin(tick: number, time: number, earliest = 0): void {
    this.#present = tick;
    this.#catchUp = undefined;
    this.#stretches.push({ time, tick, earliest, rate: this.#paused ? 0 : this.#ram.rom.framerate * this.#speed });
    this.#stretches.splice(1, this.#stretches.length - MAX_STRETCHES);
  }

  #dropGap(time: number): void {
    const since = this.#lastSeen;
    if (time >= since && time - since <= MAX_GAP) return;
    const stopped = Math.max(since, this.#stretch.time);
    const earliest = this.#stampedTick(stopped) ?? 0;
    if (time > stopped) this.#stretches.push({ time: stopped, tick: this.#present, earliest, rate: 0 });
    this.#begin(this.#present, time, earliest);
    this.#lastSeen = time;
  }

  #cannotKeepUp(time: number): boolean {
    const behind = this.#dueAt(time) - this.#ram.ticks;
    const catchUp = this.#catchUp;
    this.#catchUp ??= { since: time, behind };
    this.#tooSlow ||= catchUp !== undefined && (behind >= catchUp.behind || time - catchUp.since > MAX_CATCH_UP_TIME);
    return this.#tooSlow;
  }

  #countSkipped(): void {
    const { ticks } = this.#ram;
    if (this.#speed <= 1) this.#timeline.debug.skippedFrames += Math.max(0, ticks - this.#shown - 1);
    this.#shown = ticks;
  }
}
