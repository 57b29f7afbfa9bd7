import type { UserError } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { Loaded } from '../../loader/load.js';
import { Session, type SessionOptions } from '../../play/session.js';
import type { HashedRun } from '../../replay/hashed-run.js';
import type { DisplayName, DisplayOptions } from './displays.js';
import { Recorder, type RecorderOptions } from './recorder.js';
import { Reloader } from './reloader.js';
import { Stage } from './stage.js';
import { dataFolderStorage } from './storage.js';

export interface PlayOptions extends SessionOptions, RecorderOptions, DisplayOptions {
  /** For the menu, which is no run to keep, and is of no use unseen. */
  readonly unrecorded?: boolean;
  readonly withoutDisplay?: UserError;
  /** The cartridge to reload when its files are saved. */
  readonly reload?: Loaded;
  /** Connects a source of rows to the session. What it returns is called before every update. */
  connect?(session: Session): () => void;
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

/** Plays a take in real time until it is over or the player leaves. */
export function play(run: HashedRun, options: PlayOptions): Promise<Outcome> {
  return new Host(run, options).run();
}

/** Stands a session on a stage, and records it. */
class Host {
  readonly #options: PlayOptions;
  readonly #stage = new Stage();
  readonly #session: Session;
  readonly #recorder: Recorder;
  readonly #reloader: Reloader | undefined;
  /** Those of the RAMs that reloads and savestates have replaced. */
  #earlierRollbacks = 0;

  constructor(run: HashedRun, options: PlayOptions) {
    this.#options = options;
    const services = {
      now,
      storage: dataFolderStorage,
      notify: (message: string) => this.#stage.say(message),
      toggleFullscreen: () => this.#stage.opened.display?.toggleFullscreen?.(),
    };
    this.#session = new Session(run, services, options);
    this.#recorder = new Recorder(options, (message) => this.#session.notify(message));
    this.#reloader =
      options.reload && new Reloader(this.#session, options.reload, { now, onSwap: () => this.#closeRecording() });
  }

  async run(): Promise<Outcome> {
    const session = this.#session;
    let crash: CartridgeError | undefined;
    try {
      await this.#stage.run(
        session.playback.ram.rom,
        this.#options,
        (line) => session.notify(line),
        () => this.#loop(),
      );
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      crash = error;
    }
    const { run, ram } = session.playback;
    if (this.#records) this.#recorder.finish(run, crash?.replayLength ?? ram.ticks);
    const { name: display, url } = this.#stage.opened;
    return {
      run,
      display,
      url,
      record: this.#recorder.path,
      rollbacks: this.#earlierRollbacks + ram.debug.rollbacks,
      crash,
    };
  }

  async #loop(): Promise<void> {
    const session = this.#session;
    const { display, speaker } = this.#stage.opened;
    if (!display && this.#options.withoutDisplay) throw this.#options.withoutDisplay;
    if (this.#records) this.#recorder.claim(session.playback.run);
    session.speaker = speaker;
    // Opening the display took time that the game does not owe.
    session.playback.clock.restart();
    const pollSource = this.#options.connect?.(session);
    while (!session.finished) {
      const start = now();
      try {
        this.#turn(start, pollSource);
      } catch (error) {
        if (!this.#reloader || !(error instanceof CartridgeError)) throw error;
        this.#reloader.recover(error);
      }
      const { clock, ram } = session.playback;
      const isBehind = this.#reloader?.busy || (ram.ticks < clock.present && !ram.ended);
      await this.#stage.rest(start, isBehind ? undefined : clock.wait);
    }
    session.finish();
    // With no display this is the one frame that is drawn, and a fault in it is a crash like any other.
    if (!display) session.frame(true);
  }

  #turn(start: number, pollSource?: () => void): void {
    const session = this.#session;
    const { playback } = session;
    const { ram } = playback;
    const { events, opened } = this.#stage;
    opened.display?.poll?.(start);
    // Whether a letter is a control or text is known only once the game has run a tick.
    const isEarly = playback.furthest === 0 && !playback.clock.paused && events.some(({ type }) => type === 'text');
    if (!isEarly) for (const event of events.splice(0)) session.hear(event);
    pollSource?.();
    session.noteInputTime(now() - start);
    const arrived = session.update();
    this.#reloader?.update();
    if (playback.ram !== ram) this.#earlierRollbacks += ram.debug.rollbacks;
    if (this.#records) this.#recorder.update(playback.run, playback.furthest, start);
    const frame = opened.display && session.frame(arrived);
    if (frame) opened.display?.draw(frame);
  }

  get #records(): boolean {
    return !this.#session.playback.watching && !this.#options.unrecorded;
  }

  /** The old code's run stays in its own file. */
  #closeRecording(): void {
    const { run, furthest } = this.#session.playback;
    if (!this.#records) return;
    this.#recorder.finish(run, furthest);
    if (this.#recorder.path) this.#session.notify(`The run under the old code is kept in ${this.#recorder.path}`);
    this.#recorder.startNewFile();
  }
}
