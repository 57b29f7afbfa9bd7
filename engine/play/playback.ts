import type { Replay } from '../../inputs/replay.js';
import { MAX_TICK } from '../../inputs/row.js';
import { Clock } from '../core/clock.js';
import type { AnyRAM } from '../core/ram.js';
import type { HashedRun } from '../replay/hashed-run.js';

/** How many times faster than play a held rewind runs. */
const REWIND_SPEED = 2;

/** A reason for the clock to be paused. */
type Hold = 'pause' | 'rewind' | 'help' | 'menu' | 'crash' | 'away';

export interface PlaybackOptions {
  now(): number;
  /** The run stops on this tick. */
  readonly limit: number;
  /** The length of a replay to watch. It plays no further until the player takes over. */
  readonly watching?: number;
  /** Receives a timeline that is about to be replaced, so that nothing that was played is lost. */
  onAbandon(replay: Replay): void;
  /** Called when the player's input counts again, from this tick on. */
  onLive(tick: number): void;
  onJump(tick: number): void;
}

/**
 * The position in a run, and the ways to move it: pause, jump, rewind and take over. After a jump back, the playback
 * is reviewing: the recorded future plays on, until it runs out or the player takes over.
 */
export class Playback {
  readonly clock: Clock;
  run: HashedRun;
  /** Where the recorded timeline ends. */
  furthest: number;
  reviewing: boolean;
  /** The run is a replay that the player is watching, and has not taken over. */
  watching: boolean;
  limit: number;
  /** When the player last moved through time. Until they do, nothing that they press disturbs a replay. */
  travelledAt: number | undefined;
  readonly #options: PlaybackOptions;
  /** Time runs again once this is empty. */
  readonly #holds = new Set<Hold>();
  #rewind: { readonly time: number; readonly tick: number } | undefined;
  #jumpedFrom = 0;

  constructor(run: HashedRun, options: PlaybackOptions) {
    this.run = run;
    this.#options = options;
    this.clock = new Clock(run.ram, options);
    this.limit = options.limit;
    this.furthest = options.watching ?? run.ram.ticks;
    this.reviewing = this.watching = options.watching !== undefined;
  }

  get ram(): AnyRAM {
    return this.run.ram;
  }

  get firstTick(): number {
    return this.run.machine.timeline.firstTick;
  }

  /** The tick that is shown, or that the RAM is on its way to. */
  get tick(): number {
    return this.ram.ended ? this.ram.ticks : this.clock.present;
  }

  get paused(): boolean {
    return this.#holds.has('pause');
  }

  /** Time stands still because the player asked for that, and not because the help or the menu is open or the game is hidden. */
  get stopped(): boolean {
    return this.paused || this.rewinding;
  }

  get rewinding(): boolean {
    return this.#rewind !== undefined;
  }

  /** From 0 to 1 while a jump is under way. */
  get progress(): number | undefined {
    const { present, jumping } = this.clock;
    return jumping ? (this.ram.ticks - this.#jumpedFrom) / Math.max(1, present - this.#jumpedFrom) : undefined;
  }

  /** Returns whether the RAM is in the present. */
  update(): boolean {
    if (this.#rewind) {
      const elapsed = this.#options.now() - this.#rewind.time;
      const target = Math.max(
        this.firstTick,
        this.#rewind.tick - 1 - Math.floor(elapsed * this.ram.rom.framerate * REWIND_SPEED),
      );
      if (target !== this.tick && !this.clock.jumping) this.jump(target);
    }
    this.clock.limit = Math.min(this.limit, this.reviewing ? this.furthest : MAX_TICK);
    const arrived = this.clock.update();
    this.furthest = Math.max(this.furthest, this.ram.ticks);
    if (this.reviewing && !this.watching && this.ram.ticks >= this.furthest) this.#goLive();
    return arrived;
  }

  noteTravel(): void {
    this.travelledAt = this.#options.now();
  }

  hold(reason: Hold, holding: boolean): void {
    if (holding) this.#holds.add(reason);
    else this.#holds.delete(reason);
    if (reason === 'rewind') this.#rewind = holding ? { time: this.#options.now(), tick: this.tick } : undefined;
    this.clock.paused = this.#holds.size > 0;
  }

  /** While reviewing, a jump goes no further than the recording. In live play it runs on with the keys as they are. */
  jump(tick: number): void {
    const target = Math.max(this.firstTick, Math.min(tick, this.limit, this.reviewing ? this.furthest : MAX_TICK));
    if (this.ram.ticks === this.furthest && target < this.furthest) this.run.noteHash();
    this.reviewing ||= target < this.furthest;
    this.clock.jump(target);
    this.#jumpedFrom = this.ram.ticks;
    this.#options.onJump(target);
  }

  /** Stops a long jump where it has got to. */
  interrupt(): void {
    this.jump(this.ram.ticks);
    this.hold('pause', true);
  }

  /**
   * Hands over the whole timeline before it is cut or replaced.
   * A replay that is only watched is already in its file.
   */
  abandon(): void {
    if (this.watching || this.furthest === this.firstTick) return;
    this.#options.onAbandon(this.run.replay(this.furthest));
  }

  /** Cuts the future from a tick on, and makes that the end of the timeline. */
  takeOver(tick: number = this.tick): void {
    if (tick < this.furthest) this.abandon();
    this.ram.inputs.cut(tick);
    this.run.machine.world.logged.forgetFrom(tick);
    this.furthest = Math.max(Math.min(tick, this.furthest), this.ram.ticks);
    // The clock may have been waiting at the end of a replay, and must not catch up on that time.
    if (this.tick >= this.clock.limit) this.clock.jump(this.tick);
    this.#goLive();
  }

  /** Goes on with another run, from the tick that its RAM is on. */
  swap(run: HashedRun): void {
    this.run = run;
    this.clock.swap(run.machine);
  }

  /** Makes the timeline end on this tick, and goes there. The table must already hold its rows. */
  resumeAt(tick: number): void {
    this.furthest = tick;
    this.reviewing = true;
    this.watching = false;
    this.jump(tick);
  }

  #goLive(): void {
    this.reviewing = this.watching = false;
    this.#options.onLive(this.tick);
  }
}
