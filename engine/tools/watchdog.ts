// An endless loop blocks the event loop, so no signal handler can run. A worker thread notices that, and uses the
// inspector to terminate the loop. The work is then tried again with more time, in case it was only slow.
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { UserError } from '../../common/errors.js';
import { CartridgeError } from '../core/cartridge-error.js';
import { abortCall, gameCall } from '../core/game-call.js';
import { explain, placesInStack } from '../loader/places.js';

/** Seconds that one call of game code gets at first, and at most. The time doubles with each try. */
const [FIRST_LIMIT, MAX_LIMIT] = [2, 16];
/** Under `--watch`, code that takes longer than this waits for the next save. */
export const WATCH_LIMIT = 4;
const PROBES_A_SECOND = 4;
const PROBE_KEY = 'rcade.watchdog';

/** `heartbeat` counts up while the event loop runs, and is 0 while nothing is watched. */
const WORKER_SOURCE = `
const { parentPort, workerData: heartbeat } = require('node:worker_threads');
let seen = 0;
const wait = () => setTimeout(look, ${1000 / PROBES_A_SECOND});
function look() {
  const before = seen;
  seen = Atomics.load(heartbeat, 0);
  if (seen === 0 || seen !== before) return wait();
  const session = new (require('node:inspector').Session)();
  const finish = () => (session.disconnect(), wait());
  session.connectToMainThread();
  const keepAlive = setInterval(() => {}, 1000);
  session.post('Runtime.evaluate', { expression: 'globalThis[Symbol.for("${PROBE_KEY}")]()' }, (_, reply) => {
    if (!reply?.result.value) return clearInterval(keepAlive), finish();
    session.post('Runtime.terminateExecution', () => (clearInterval(keepAlive), finish(), parentPort.postMessage(0)));
  });
}
wait();`;

const load = createRequire(import.meta.url);

/** The cause of a CartridgeError whose code was terminated. Its stack says where that code was. */
export class EndlessLoop extends UserError {}

export interface WatchdogOptions {
  /** Seconds after which a call is not tried again. Default: 16. */
  readonly maxLimit?: number;
  /** Whether the user has asked to stop, in which case nothing is tried again. */
  shouldStop?(): boolean;
  /** Told about a call that was too slow, before it is tried again. */
  onRetry(message: string): void;
}

/** Stops cartridge code that never returns. */
export class Watchdog {
  readonly #options: WatchdogOptions;
  #heartbeat: Int32Array | undefined;
  #worker: Worker | undefined;
  #beating: NodeJS.Timeout | undefined;
  #limit = FIRST_LIMIT;
  #suspect: { readonly call: unknown; probes: number } | undefined;
  #terminated: EndlessLoop | undefined;
  #onTerminated = (): void => {};

  constructor(options: WatchdogOptions) {
    this.#options = options;
  }

  /** Starts the thread, which takes some milliseconds. Until then, `run` watches nothing. */
  start(): void {
    if (this.#worker) return;
    const heartbeat = new Int32Array(new SharedArrayBuffer(4)).fill(1);
    const threads: typeof import('node:worker_threads') = load('node:worker_threads');
    Object.assign(globalThis, { [Symbol.for(PROBE_KEY)]: () => this.#probe() });
    this.#heartbeat = heartbeat;
    this.#beating = setInterval(() => Atomics.add(heartbeat, 0, 1), 500 / PROBES_A_SECOND).unref();
    this.#worker = new threads.Worker(WORKER_SOURCE, { eval: true, workerData: heartbeat, execArgv: [] });
    // A Node that was built without the inspector plays on with no watchdog.
    this.#worker.on('message', () => this.#onTerminated()).on('error', () => {});
    this.#worker.unref();
  }

  stop(): void {
    clearInterval(this.#beating);
    this.#heartbeat?.fill(0);
    void this.#worker?.terminate();
  }

  /**
   * Runs `work`, and starts it again if its game code was terminated. So `work` must be able to go on from where it was,
   * and must return once its signal is aborted. Rejects with a CartridgeError when it gives up.
   */
  async run<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    for (;;) {
      const attempt = new AbortController();
      const terminated = new Promise<undefined>((resolve) => {
        this.#onTerminated = () => resolve(undefined);
      });
      // Termination unwinds the whole stack, so the work gets a stack of its own, and its promise never settles.
      const result = await Promise.race([
        terminated,
        Promise.resolve(attempt.signal)
          .then(work)
          .then((value) => ({ value })),
      ]);
      if (result) return result.value;
      attempt.abort();
      this.#worker?.unref();
      await this.#retryOrThrow(this.#terminated!);
    }
  }

  get #maxLimit(): number {
    return this.#options.maxLimit ?? MAX_LIMIT;
  }

  async #retryOrThrow(cause: EndlessLoop): Promise<void> {
    const call = gameCall.current;
    const error = call ? abortCall(call, cause) : new CartridgeError('the cartridge failed to load', cause);
    // Signals and keys that came during the loop are handled now.
    await setTimeout(50);
    if (!call || this.#limit >= this.#maxLimit || this.#options.shouldStop?.()) {
      this.#limit = FIRST_LIMIT;
      throw error;
    }
    this.#limit *= 2;
    this.#options.onRetry(`${explain(error).split('\n')[0]} Trying again for ${this.#limit} s.`);
  }

  /** Runs on the main thread, on top of whatever is blocking it. Returns whether to terminate that. */
  #probe(): boolean {
    // A cartridge that is stopped at a breakpoint is not stuck.
    if (load('node:inspector').url()) return false;
    // A module cannot be resumed half way through its top level, so that gets all of its time at once.
    const limit = gameCall.current ? this.#limit : this.#maxLimit;
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 50;
    const loop = new EndlessLoop(`it was still running after ${limit} s, so it may be an endless loop.`);
    Error.stackTraceLimit = stackTraceLimit;
    const call = gameCall.current ?? (placesInStack(loop.stack ?? '').length > 0 && this.#heartbeat?.[0]);
    if (!this.#suspect || this.#suspect.call !== call) this.#suspect = { call, probes: 0 };
    if (!call || ++this.#suspect.probes < limit * PROBES_A_SECOND) return false;
    [this.#terminated, this.#suspect] = [loop, undefined];
    // The terminated work may have been all that kept the process alive.
    this.#worker?.ref();
    return true;
  }
}
