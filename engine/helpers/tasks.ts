import { quote, UserError } from '../../common/errors.js';
import { nameClasses, nameValues, setTraits, share, shareMembers } from '../state/marks.js';
import { BaseWait, checkDuration, checkFunction } from './waits.js';

export interface Task {
  /** Whether it has finished or been cancelled. */
  readonly done: boolean;
  /** Stops it for good. A generator's `finally` blocks run. */
  cancel(): void;
}

type Routine = Iterator<unknown, unknown, undefined>;

class RunningTask implements Task {
  done = false;
  private isResuming = false;

  constructor(private routine: Routine | undefined) {}

  cancel(): void {
    this.done = true;
    // A generator cannot be closed from inside itself, so then `resume` closes it.
    if (!this.isResuming) this.close();
  }

  resume(): void {
    this.isResuming = true;
    try {
      if (this.routine!.next().done) [this.done, this.routine] = [true, undefined];
    } finally {
      this.isResuming = false;
    }
    if (this.done) this.close();
  }

  /** What the studio and `rcade check` show of a task. */
  static contents({ done, routine }: RunningTask): [string, unknown][] {
    return Object.entries({ done, routine });
  }

  private close(): void {
    const { routine } = this;
    this.routine = undefined;
    routine?.return?.();
  }
}

class Timer extends BaseWait {
  constructor(
    private ticksLeft: number,
    private readonly callback: () => void,
    /** Undefined for a timer that fires once. */
    private readonly period?: number,
  ) {
    super();
  }

  protected advance(): boolean {
    if (this.ticksLeft-- > 0) return true;
    const { callback, period } = this;
    callback();
    this.ticksLeft = (period ?? 0) - 1;
    return period !== undefined;
  }
}

/** Runs generators and timers, one step at a time. Keep it in `ram.objects`, and it is rolled back with all that they hold. */
export class Tasks {
  private readonly running: RunningTask[] = [];
  private isStepping = false;

  /** Adds a generator, such as `cutscene()`. It first runs in the next `step`, or in this one if a task starts it. */
  start(generator: Iterator<unknown, unknown, undefined>): Task {
    if (typeof generator?.next !== 'function' || Symbol.asyncIterator in generator) {
      const found = typeof generator?.next === 'function' ? 'an async one' : quote(generator);
      throw new UserError(`tasks.start takes a running generator, as in tasks.start(cutscene()), not ${found}.`);
    }
    const task = new RunningTask(generator);
    this.running.push(task);
    return task;
  }

  /** Calls a function once, after waiting this many steps. */
  after(ticks: number, callback: () => void): Task {
    return this.start(new Timer(checkDuration('tasks.after', ticks), checkFunction('tasks.after', callback)));
  }

  /** Calls a function again and again, after waiting this many steps each time. */
  every(ticks: number, callback: () => void): Task {
    const period = checkDuration('tasks.every', ticks);
    if (period === 0) throw new UserError('tasks.every takes a number of ticks above 0, not 0.');
    return this.start(new Timer(period, checkFunction('tasks.every', callback), period));
  }

  /** Resumes each task once, in the order of starting. A game pauses its tasks by not calling this. */
  step(): void {
    if (this.isStepping) throw new UserError('tasks.step cannot be called from one of its own tasks.');
    const { running } = this;
    this.isStepping = true;
    try {
      for (const task of running) if (!task.done) task.resume();
    } finally {
      // A game may catch a task's error and go on.
      this.isStepping = false;
    }
    let kept = 0;
    for (const task of running) if (!task.done) running[kept++] = task;
    running.length = kept;
  }

  /** @internal What the studio and `rcade check` show of a `Tasks`. */
  static contents({ running }: Tasks): [string, unknown][] {
    return [['running', running]];
  }

  /** Cancels every task. */
  clear(): void {
    for (const task of [...this.running]) task.cancel();
  }
}

for (const type of [Tasks, RunningTask]) shareMembers(share(type).prototype);
nameValues({ Tasks });
nameClasses({ Tasks, Task: RunningTask, Timer });
setTraits(RunningTask.prototype, { unhashed: true, contents: RunningTask.contents });
setTraits(Tasks.prototype, { unhashed: true, contents: Tasks.contents });
