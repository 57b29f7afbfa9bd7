// What a task can `yield*`. These are classes and not generators, because the engine's own generators cannot be restored.
import { quote, UserError } from '../../common/errors.js';
import { nameClasses, nameValues, setTraits, share } from '../state/marks.js';
import { type Easing, ease } from './ease.js';

/** Something that takes steps to finish. A task can `yield*` it, and `Tasks.start` can run it. */
export type Wait = IterableIterator<undefined, void, unknown>;

const WAITING = Object.freeze({ done: false, value: undefined } as const);
const FINISHED = Object.freeze({ done: true, value: undefined } as const);

/** The iterator protocol that every wait shares. */
export abstract class BaseWait implements Wait {
  /** Takes one step, and returns whether to go on waiting. */
  protected abstract advance(): boolean;

  next(): IteratorResult<undefined, void> {
    return this.advance() ? WAITING : FINISHED;
  }

  [Symbol.iterator](): this {
    return this;
  }
}
setTraits(BaseWait.prototype, { unhashed: true });

/** A fraction is rounded up. */
export function checkDuration(caller: string, ticks: number): number {
  if (typeof ticks === 'number' && ticks >= 0) return Math.ceil(ticks);
  throw new UserError(`${caller} takes a number of ticks from 0 up, not ${quote(ticks)}.`);
}

export function checkFunction<F>(caller: string, callback: F): F {
  if (typeof callback === 'function') return callback;
  throw new UserError(`${caller} takes a function, such as () => ..., not ${quote(callback)}.`);
}

class Countdown extends BaseWait {
  constructor(private ticksLeft: number) {
    super();
  }

  protected advance(): boolean {
    return this.ticksLeft-- > 0;
  }
}

class Condition extends BaseWait {
  constructor(private readonly isMet: () => unknown) {
    super();
  }

  protected advance(): boolean {
    return !this.isMet();
  }
}

type Numbers = Record<string, number>;

class Tween extends BaseWait {
  private from: Numbers | undefined = undefined;
  private elapsed = 0;

  constructor(
    private readonly target: Numbers,
    private readonly to: Numbers,
    private readonly ticks: number,
    private readonly easing: Easing,
  ) {
    super();
  }

  protected advance(): boolean {
    const { target, to, ticks } = this;
    if (this.elapsed >= Math.max(1, ticks)) return false;
    this.from ??= Object.fromEntries(Object.keys(to).map((field) => [field, +target[field]!]));
    const isLast = ++this.elapsed >= ticks;
    const progress = isLast ? 1 : this.easing(this.elapsed / ticks);
    for (const field of Object.keys(to)) {
      const from = this.from[field]!;
      target[field] = isLast ? +to[field]! : from + (to[field]! - from) * progress;
    }
    return ticks > 0;
  }
}

/** Waits this many steps. */
export function wait(ticks: number): Wait {
  return new Countdown(checkDuration('wait', ticks));
}

/** Waits until a condition holds. If it holds already, there is no wait. */
export function until(condition: () => unknown): Wait {
  return new Condition(checkFunction('until', condition));
}

type NumberFields<T> = { [K in keyof T as NonNullable<T[K]> extends number ? K : never]?: number };

/** Moves number fields of an object to new values over this many steps. They end on exactly those values. */
export function tween<T extends object>(
  target: T,
  to: NumberFields<T>,
  ticks: number,
  easing: Easing = ease.linear,
): Wait {
  for (const [field, value] of Object.entries(to)) {
    const from: unknown = Reflect.get(target, field);
    if (typeof from !== 'number' || typeof value !== 'number')
      throw new UserError(`tween moves numbers, so it cannot move ${field} from ${quote(from)} to ${quote(value)}.`);
  }
  return new Tween(
    target as Numbers,
    { ...to } as Numbers,
    checkDuration('tween', ticks),
    checkFunction('tween', easing),
  );
}

for (const helper of [wait, until, tween]) share(helper);
nameValues({ wait, until, tween, 'a wait goes on': WAITING, 'a wait is over': FINISHED });
nameClasses({ Countdown, Condition, Tween });
