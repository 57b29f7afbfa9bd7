import { setImmediate, setTimeout } from 'node:timers/promises';
import type { UserError } from '../../inputs/errors.js';
import { CartridgeError } from '../core/cartridge-error.js';
import type { DeviceEvent, Display } from '../play/display.js';
import { Session, type SessionOptions } from '../play/session.js';
import type { Take } from '../play/take.js';
import type { Loaded } from './cartridge/load.js';
import { type DisplayName, type DisplayOptions, openDisplay } from './displays.js';
import { say } from './messages.js';
import { Recorder, type RecorderOptions } from './recorder.js';
import { Reloader } from './reloader.js';
import { dataFolderStorage } from './storage.js';

/** Seconds. However slow the game's ticks, keys and files are looked at this often. */
const LONGEST_SLEEP = 1 / 50;
/** Seconds between two frames, at least. In turbo most ticks are not drawn. */
const SHORTEST_FRAME = 1 / 125;
const QUIT_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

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
  readonly url: string | undefined;
  /** The recording's path, if one was made. */
  readonly record: string | undefined;
  readonly rollbacks: number;
  /** What stopped the run, if the cartridge did. */
  readonly crash?: CartridgeError;
}

export function now(): number {
  return performance.now() / 1000;
}

/** Plays a take in real time until it is over or the player leaves. */
export function play(take: Take, options: PlayOptions): Promise<Outcome> {
  return new Host(take, options).run();
}

/** Stands a session between a display, the disk and the event loop. */
class Host {
  readonly #options: PlayOptions;
  readonly #session: Session;
  readonly #recorder: Recorder;
  readonly #reloader: Reloader | undefined;
  /** Events wait for the next turn, so that whatever they make the cartridge do happens inside the loop. */
  readonly #events: DeviceEvent[] = [];
  /** Those of the RAMs that reloads and savestates have replaced. */
  #earlierRollbacks = 0;
  #display: Display | undefined;
  /** Messages that would land in the middle of the picture. They are printed once the terminal is restored. */
  #heldMessages: string[] | undefined;

  constructor(take: Take, options: PlayOptions) {
    this.#options = options;
    const services = {
      now,
      storage: dataFolderStorage,
      notify: (message: string) => this.#say(message),
      toggleFullscreen: () => this.#display?.toggleFullscreen?.(),
    };
    this.#session = new Session(take, services, options);
    this.#recorder = new Recorder(options, (message) => this.#session.notify(message));
    this.#reloader =
      options.reload && new Reloader(this.#session, options.reload, { now, onSwap: () => this.#closeRecording() });
  }

  async run(): Promise<Outcome> {
    const session = this.#session;
    const quit = (): void => session.quit();
    const notify = (message: string): void => this.#say(message);
    const send = (event: DeviceEvent): number => this.#events.push(event);
    const { name, display, speaker, url } = await openDisplay(send, session.deck.ram.rom, {
      ...this.#options,
      now,
      notify,
    });
    if (!display && this.#options.withoutDisplay) throw this.#options.withoutDisplay;
    if (url)
      process.stdout.write(
        `${this.#options.json ? JSON.stringify({ url }) : `Open ${url} to play. Ctrl-C stops it.`}\n`,
      );
    [this.#display, session.speaker] = [display, speaker];
    if (name === 'terminal' && process.stderr.isTTY) this.#heldMessages = [];
    for (const signal of QUIT_SIGNALS) process.on(signal, quit);
    let crash: CartridgeError | undefined;
    try {
      if (this.#records) this.#recorder.claim(session.deck.take);
      await this.#loop();
      session.finish();
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      crash = error;
    } finally {
      display?.close();
      speaker?.close?.();
      for (const signal of QUIT_SIGNALS) process.off(signal, quit);
      for (const message of this.#heldMessages?.splice(0) ?? []) say(message);
      this.#heldMessages = undefined;
    }
    const { take, ram } = session.deck;
    // A crash is recorded through the tick that threw, so that the replay throws too.
    if (this.#records) this.#recorder.finish(take, crash ? ram.ticks + 1 : ram.ticks);
    const rollbacks = this.#earlierRollbacks + ram.debug.rollbacks;
    return { take, display: name, url, record: this.#recorder.path, rollbacks, crash };
  }

  async #loop(): Promise<void> {
    const session = this.#session;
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
      const sleep = Math.min(LONGEST_SLEEP, Math.max(clock.wait, start + SHORTEST_FRAME - now()));
      await (isBehind || sleep <= 0 ? setImmediate() : setTimeout(Math.ceil(1000 * sleep)));
    }
  }

  #turn(start: number, pollSource?: () => void): void {
    const session = this.#session;
    const { deck } = session;
    const { ram } = deck;
    this.#display?.poll?.(start);
    for (const event of this.#events.splice(0)) session.hear(event);
    pollSource?.();
    session.noteInputTime(now() - start);
    const arrived = session.update();
    this.#reloader?.update();
    if (deck.ram !== ram) this.#earlierRollbacks += ram.debug.rollbacks;
    if (this.#records) this.#recorder.update(deck.take, deck.furthest, start);
    const frame = this.#display && session.frame(arrived);
    if (frame) this.#display?.draw(frame);
  }

  get #records(): boolean {
    return !this.#session.deck.watching && !this.#options.unrecorded;
  }

  #say(message: string): void {
    if (this.#heldMessages) this.#heldMessages.push(message);
    else say(message);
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
