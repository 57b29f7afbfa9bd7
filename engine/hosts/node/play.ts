import type { UserError } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { GameSession, HostServices } from '../../play/game-session.js';
import { Preferences } from '../../play/menu/preferences.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import type { GameFiles } from '../../storage/game-files.js';
import { WATCH_LIMIT, Watchdog } from '../../tools/watchdog.js';
import type { DisplayName, DisplayOptions } from './displays.js';
import { folderExchange } from './file-exchange.js';
import { HostProcess } from './host-process.js';
import { Recorder, type RecorderOptions } from './recorder.js';

export interface LoopOptions extends RecorderOptions, DisplayOptions {
  /** For the menu, which is not a run to keep. */
  readonly unrecorded?: boolean;
  /** The error to throw if no display can be opened. Without it, the game runs unseen. */
  readonly withoutDisplay?: UserError;
}

/** Work that the loop does beside the session, such as following a file or reloading the cartridge. */
export interface LoopHook {
  beforeUpdate?(): void;
  afterUpdate?(): void;
  /** While this is true, the loop does not sleep. */
  readonly busy?: boolean;
  /** If a hook has this method, an error in the cartridge goes to it instead of ending the run. */
  recover?(error: CartridgeError): void;
}

export interface SessionPlan<Session extends GameSession> {
  /** Without these, nothing is kept of the player's options. */
  readonly files?: GameFiles;
  createSession(services: HostServices): Session;
  /** Called when the display is open and the session's clock has started. */
  createHooks?(session: Session, recorder: Recorder, display: DisplayName): readonly LoopHook[];
}

export interface Outcome {
  readonly run: HashedRun;
  readonly display: DisplayName;
  readonly url?: string;
  /** The recording's path, if one was made. */
  readonly record: string | undefined;
  readonly rollbacks: number;
  /** What stopped the run, if the cartridge did. */
  readonly crash?: CartridgeError;
}

/** Runs a session in this process in real time, and records it, until it is over or the player leaves. */
export function play<Session extends GameSession>(plan: SessionPlan<Session>, options: LoopOptions): Promise<Outcome> {
  return new PlayLoop(plan, options).play();
}

class PlayLoop<Session extends GameSession> {
  readonly #plan: SessionPlan<Session>;
  readonly #options: LoopOptions;
  readonly #host = new HostProcess();
  readonly #session: Session;
  readonly #recorder: Recorder;
  /** The rollbacks of the RAMs that reloads and savestates have replaced. */
  #earlierRollbacks = 0;

  constructor(plan: SessionPlan<Session>, options: LoopOptions) {
    this.#plan = plan;
    this.#options = options;
    this.#session = plan.createSession({
      now,
      notify: (message) => this.#host.say(message),
      toggleFullscreen: () => this.#host.opened.display?.toggleFullscreen?.(),
      hasFullscreen: () => this.#host.opened.display?.toggleFullscreen !== undefined,
      fileExchange: () =>
        this.#host.opened.display?.fileExchange ??
        folderExchange(this.#session.run.ram.rom.name, (message) => this.#session.notify(message)),
      preferences: new Preferences(plan.files),
    });
    this.#recorder = new Recorder(options, (message) => this.#session.notify(message));
  }

  async play(): Promise<Outcome> {
    const session = this.#session;
    let crash: CartridgeError | undefined;
    try {
      const onLog = (line: string): void => session.notify(line);
      await this.#host.run(session.run.ram.rom, this.#options, onLog, () => this.#loop());
    } catch (error) {
      session.keeper?.flush();
      if (!(error instanceof CartridgeError)) throw error;
      crash = error;
    }
    const { run } = session;
    if (this.#recordedTicks !== undefined) this.#recorder.finish(run, crash?.replayLength ?? run.ram.ticks);
    const { name: display, url } = this.#host.opened;
    const rollbacks = this.#earlierRollbacks + run.ram.debug.rollbacks;
    return { run, display, url, record: this.#recorder.path, rollbacks, crash };
  }

  async #loop(): Promise<void> {
    const session = this.#session;
    const { display, speaker } = this.#host.opened;
    if (!display && this.#options.withoutDisplay) throw this.#options.withoutDisplay;
    if (this.#recordedTicks !== undefined) this.#recorder.claim(session.run);
    session.start(speaker);
    const hooks = this.#plan.createHooks?.(session, this.#recorder, this.#host.opened.name) ?? [];
    const rescuer = hooks.find((hook) => hook.recover);
    const watchdog = new Watchdog({
      maxLimit: rescuer && WATCH_LIMIT,
      shouldStop: () => this.#host.events.hasQuit,
      onRetry: (message) => {
        session.notify(message);
        const frame = display && session.frame(false);
        if (frame) display.draw(frame);
      },
    });
    watchdog.start();
    try {
      while (!session.finished) {
        try {
          await watchdog.run((signal) => this.#takeTurns(hooks, signal));
        } catch (error) {
          if (!rescuer || !(error instanceof CartridgeError) || this.#host.events.hasQuit) throw error;
          rescuer.recover?.(error);
        }
      }
      await watchdog.run(async () => this.#finish());
    } finally {
      watchdog.stop();
    }
  }

  async #takeTurns(hooks: readonly LoopHook[], signal: AbortSignal): Promise<void> {
    while (!this.#session.finished && !signal.aborted) {
      const start = now();
      this.#turn(start, hooks);
      await this.#host.rest(start, hooks.some((hook) => hook.busy) ? undefined : this.#session.wait);
    }
  }

  #finish(): void {
    const session = this.#session;
    session.finish();
    // With no display, this is the only frame that is drawn. An error in it is a crash like any other.
    if (!this.#host.opened.display) session.frame(true);
  }

  #turn(start: number, hooks: readonly LoopHook[]): void {
    const session = this.#session;
    const { run } = session;
    const { display } = this.#host.opened;
    display?.poll?.(start);
    this.#host.events.deliverTo(session);
    for (const hook of hooks) hook.beforeUpdate?.();
    session.run.machine.timeline.debug.input.add(1000 * (now() - start));
    const arrived = session.update();
    for (const hook of hooks) hook.afterUpdate?.();
    if (session.run !== run) this.#earlierRollbacks += run.ram.debug.rollbacks;
    const recorded = this.#recordedTicks;
    if (recorded !== undefined) this.#recorder.update(session.run, recorded, start);
    const frame = display && session.frame(arrived);
    if (frame) display.draw(frame);
  }

  get #recordedTicks(): number | undefined {
    return this.#options.unrecorded ? undefined : this.#session.recordedTicks;
  }
}
