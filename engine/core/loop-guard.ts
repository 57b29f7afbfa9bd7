// Nothing can interrupt a page's script from outside. So while a game is being developed, each of its loops reports
// every turn (see compiler/loops.ts), and the guard throws from inside a loop that goes on for too long.
import { UserError } from '../../common/errors.js';
import { PREFIX, running } from '../state/runtime/index.js';
import { type GameCall, gameCall } from './game-call.js';

/** The global function that a loop calls. */
export const TURN_KEY = `${PREFIX}turn`;

/** Seconds that one call of game code gets in a page. */
const PAGE_LIMIT = 5;
/** The studio meets a loop once for each of its machines and for each edit. After the first time, it gets this long. */
const REPEAT_LIMIT = 0.2;
/** Reading the clock costs more than a turn of most loops. While turns are quick, it is read once for this many. */
const QUICK_TURNS = 127;
const QUICK_SECONDS = 0.005;
/** Any longer between two readings is taken for a stop at a breakpoint, and does not count. */
const MAX_STRETCH = 0.25;

interface TimedCall {
  readonly call: GameCall;
  seconds: number;
  error?: UserError;
}

export class LoopGuard {
  #limit: number;
  readonly #now: () => number;
  /** The places of the loops that have been stopped. */
  readonly #stopped = new Set<string>();
  /** The seconds of the slowest call that ended by itself. */
  #slowest = 0;
  #timed: TimedCall | undefined;
  #lastReading = 0;
  #turnsLeft = 0;

  /** It takes over from any earlier guard. */
  constructor(now: () => number, limit: number = PAGE_LIMIT) {
    this.#now = now;
    this.#limit = limit;
    Reflect.set(globalThis, TURN_KEY, (place: string) => {
      if (--this.#turnsLeft <= 0) this.#check(place);
    });
  }

  get limit(): number {
    return this.#limit;
  }

  get hasStoppedLoop(): boolean {
    return this.#stopped.size > 0;
  }

  /** Gives every loop its full time again, as new code deserves. */
  reset(limit: number = this.#limit): void {
    this.#limit = limit;
    this.#stopped.clear();
  }

  #check(place: string): void {
    const time = this.#now();
    const stretch = time - this.#lastReading;
    const call = gameCall.current;
    this.#lastReading = time;
    this.#turnsLeft = stretch < QUICK_SECONDS ? QUICK_TURNS : 1;
    if (!call) return;
    if (this.#timed?.call !== call) {
      if (this.#timed && !this.#timed.error) this.#slowest = Math.max(this.#slowest, this.#timed.seconds);
      this.#timed = { call, seconds: 0 };
      return;
    }
    this.#timed.seconds += Math.min(stretch, MAX_STRETCH);
    if (this.#timed.error || this.#timed.seconds > this.#limitFor(place)) this.#stop(this.#timed, place);
  }

  #limitFor(place: string): number {
    return this.#stopped.has(place) ? Math.min(this.#limit, REPEAT_LIMIT + 2 * this.#slowest) : this.#limit;
  }

  /** The game may catch the error. So every later turn throws it again, and the tick fails in any case. */
  #stop(timed: TimedCall, place: string): never {
    if (!timed.error) this.#stopped.add(place);
    timed.error ??= new UserError(`it was still running after ${this.#limit} s, so ${place} may be an endless loop.`);
    this.#turnsLeft = 0;
    if (running.inGame) running.fault ??= timed.error;
    throw timed.error;
  }
}
