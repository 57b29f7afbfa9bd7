import { messageOf } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { EventQueue, type GameSession, type HostServices } from '../../play/game-session.js';
import { PageDisplay } from './view.js';

/** Milliseconds between two turns in a hidden tab, which gets no animation frames. */
const BACKGROUND_INTERVAL = 200;

export interface PageLoopOptions {
  /** The names of the controls that get a button. */
  readonly buttons?: readonly string[];
  /** For an online match, which goes on while the tab is hidden. */
  readonly runsWhenHidden?: boolean;
  /** Shown under the message of an error. */
  readonly crashAdvice?: string;
  beforeTurn?(): void;
  afterTurn?(): void;
}

/** Runs a session in a page, one turn for each animation frame. The session's clock decides how many ticks are due. */
export class PageLoop {
  readonly display: PageDisplay;
  readonly services: HostServices;
  /** What stopped the session. It stays set until another session is started. */
  crash: { readonly error: unknown } | undefined;
  readonly #options: PageLoopOptions;
  readonly #events = new EventQueue();
  #session: GameSession | undefined;

  constructor(options: PageLoopOptions) {
    this.#options = options;
    // No frame runs in a hidden tab, so the event that says so cannot wait in the queue.
    this.display = new PageDisplay(
      (event) => (event.type === 'away' ? this.#session?.hear(event) : this.#events.send(event)),
      options.buttons,
    );
    this.services = { now, notify: () => {}, toggleFullscreen: () => this.display.toggleFullscreen() };
    const everyFrame = (): void => {
      requestAnimationFrame(everyFrame);
      this.#turn();
    };
    requestAnimationFrame(everyFrame);
    if (options.runsWhenHidden) setInterval(() => this.#turn(), BACKGROUND_INTERVAL);
  }

  start(session: GameSession): void {
    this.#session = session;
    this.crash = undefined;
    session.start(this.display.speaker);
  }

  /** Runs `work`. If it throws, the game stops and the page shows the error. */
  guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.crash = { error };
      this.display.showPanel([messageOf(error), this.#options.crashAdvice ?? []].flat().join('\n\n'));
      console.error(error);
    }
  }

  #turn(): void {
    this.display.poll();
    if (this.crash) {
      this.#events.deliverTo(undefined);
      return;
    }
    this.guard(() => {
      this.#options.beforeTurn?.();
      const session = this.#session;
      this.#events.deliverTo(session);
      const frame = session?.frame(session.update());
      if (frame) this.display.draw(frame);
      this.#options.afterTurn?.();
    });
  }
}
