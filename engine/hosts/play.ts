import type { UserError } from '../../inputs/errors.js';
import { CartridgeError } from '../core/cartridge-error.js';
import { Session, type SessionOptions } from '../play/session.js';
import type { Take } from '../play/take.js';
import type { Loaded } from './cartridge/load.js';
import type { DisplayName, DisplayOptions } from './displays.js';
import { Recorder, type RecorderOptions } from './recorder.js';
import { Reloader } from './reloader.js';
import { Stage } from './stage.js';
import { dataFolderStorage } from './storage.js';
import { now } from './time.js';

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
  readonly take: Take;
  readonly display: DisplayName;
  readonly url?: string;
  /** The recording's path, if one was made. */
  readonly record: string | undefined;
  readonly rollbacks: number;
  /** What stopped the run, if the cartridge did. */
  readonly crash?: CartridgeError;
}

/** Plays a take in real time until it is over or the player leaves. */
export function play(take: Take, options: PlayOptions): Promise<Outcome> {
  return new Host(take, options).run();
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

  constructor(take: Take, options: PlayOptions) {
    this.#options = options;
    const services = {
      now,
      storage: dataFolderStorage,
      notify: (message: string) => this.#stage.say(message),
      toggleFullscreen: () => this.#stage.opened.display?.toggleFullscreen?.(),
    };
    this.#session = new Session(take, services, options);
    this.#recorder = new Recorder(options, (message) => this.#session.notify(message));
    this.#reloader =
      options.reload && new Reloader(this.#session, options.reload, { now, onSwap: () => this.#closeRecording() });
  }

  async run(): Promise<Outcome> {
    const session = this.#session;
    let crash: CartridgeError | undefined;
    try {
      await this.#stage.run(
        session.deck.ram.rom,
        this.#options,
        (line) => session.notify(line),
        () => this.#loop(),
      );
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      crash = error;
    }
    const { take, ram } = session.deck;
    if (this.#records) this.#recorder.finish(take, crash?.replayLength ?? ram.ticks);
    const { name: display, url } = this.#stage.opened;
    return {
      take,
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
    if (this.#records) this.#recorder.claim(session.deck.take);
    session.speaker = speaker;
    // Opening the display took time that the game does not owe.
    session.deck.clock.restart();
    const pollSource = this.#options.connect?.(session);
    while (!session.finished) {
      const start = now();
      try {
        this.#turn(start, pollSource);
      } catch (error) {
        if (!this.#reloader || !(error instanceof CartridgeError)) throw error;
        this.#reloader.recover(error);
      }
      const { clock, ram } = session.deck;
      const isBehind = this.#reloader?.busy || (ram.ticks < clock.present && !ram.ended);
      await this.#stage.rest(start, isBehind ? undefined : clock.wait);
    }
    session.finish();
    // With no display this is the one frame that is drawn, and a fault in it is a crash like any other.
    if (!display) session.frame(true);
  }

  #turn(start: number, pollSource?: () => void): void {
    const session = this.#session;
    const { deck } = session;
    const { ram } = deck;
    const { events, opened } = this.#stage;
    opened.display?.poll?.(start);
    // Whether a letter is a control or text is known only once the game has run a tick.
    const isEarly = deck.furthest === 0 && !deck.clock.paused && events.some(({ type }) => type === 'text');
    if (!isEarly) for (const event of events.splice(0)) session.hear(event);
    pollSource?.();
    session.noteInputTime(now() - start);
    const arrived = session.update();
    this.#reloader?.update();
    if (deck.ram !== ram) this.#earlierRollbacks += ram.debug.rollbacks;
    if (this.#records) this.#recorder.update(deck.take, deck.furthest, start);
    const frame = opened.display && session.frame(arrived);
    if (frame) opened.display?.draw(frame);
  }

  get #records(): boolean {
    return !this.#session.deck.watching && !this.#options.unrecorded;
  }

  /** The old code's run stays in its own file. */
  #closeRecording(): void {
    const { take, furthest } = this.#session.deck;
    if (!this.#records) return;
    this.#recorder.finish(take, furthest);
    if (this.#recorder.path) this.#session.notify(`The run under the old code is kept in ${this.#recorder.path}`);
    this.#recorder.startNewFile();
  }
}
