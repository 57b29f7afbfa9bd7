import { messageOf } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { logOncePerTick } from '../../core/logging.js';
import type { DeviceEvent } from '../../play/display.js';
import { EventQueue } from '../../play/event-queue.js';
import type { HostServices, Playable } from '../../play/game-session.js';
import { PageView, type ViewOptions } from './view.js';

export interface PageLoopOptions extends ViewOptions {
  /** The buttons to show under the message of an error that has stopped the game. */
  crashButtons?(): HTMLElement[];
  onCrash?(): void;
  beforeTurn?(): void;
  afterTurn?(): void;
}

/** All the games in a page share its console, so the first one wraps it with `logOncePerTick` and the last one undoes that. */
const quietConsole = { users: 0, undo: (): void => {} };

/** Runs a session in an element, one turn for each animation frame. The session's clock decides how many ticks are due. */
export class PageLoop {
  readonly view: PageView;
  readonly services: HostServices;
  /** What stopped the session. It stays set until another session is started. */
  crash: { readonly error: unknown } | undefined;
  /** How many animation frames it has had. */
  frames = 0;
  readonly #options: PageLoopOptions;
  readonly #events = new EventQueue();
  #session: Playable | undefined;

  constructor(parent: Element, options: PageLoopOptions) {
    this.#options = options;
    this.view = new PageView(parent, (event) => this.#hear(event), options);
    this.services = {
      now,
      notify: () => {},
      toggleFullscreen: () => this.view.toggleFullscreen(),
      hasFullscreen: () => document.fullscreenEnabled,
    };
    const everyFrame = (): void => {
      request = requestAnimationFrame(everyFrame);
      this.frames++;
      this.turn();
    };
    let request = requestAnimationFrame(everyFrame);
    if (quietConsole.users++ === 0) quietConsole.undo = logOncePerTick(console);
    this.view.signal.addEventListener('abort', () => {
      cancelAnimationFrame(request);
      if (--quietConsole.users === 0) quietConsole.undo();
    });
  }

  /** Runs this session in place of any other. */
  start(session: Playable): void {
    this.#session = session;
    this.crash = undefined;
    this.view.showPanel('');
    session.start(this.view.speaker);
    for (const event of this.view.initialEvents) session.hear(event);
  }

  /** Runs `work`. If it throws, the game stops and the page shows the error. */
  guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.crash = { error };
      this.#options.onCrash?.();
      this.view.showPanel(messageOf(error), ...(this.#options.crashButtons?.() ?? []));
      console.error(error);
    }
  }

  /** A hidden tab gets no animation frames, so a game that must go on there needs something else to call this. */
  turn(): void {
    this.view.poll();
    if (this.crash) {
      this.#events.deliverTo(undefined);
      return;
    }
    this.guard(() => {
      this.#options.beforeTurn?.();
      const session = this.#session;
      this.#events.deliverTo(session);
      const frame = session?.frame(session.update());
      if (frame) this.view.draw(frame);
      this.#options.afterTurn?.();
    });
  }

  #hear(event: DeviceEvent): void {
    // No frame runs in a hidden tab, so the event that says so cannot wait in the queue.
    if (event.type === 'away') this.#session?.hear(event);
    else this.#events.send(event);
    // Safari lets a page go fullscreen or open a file only while it handles the click or the key.
    const isChoice = event.type === 'menu' ? event.action === 'choose' : event.type === 'key' && event.down;
    if (isChoice && this.view.frame?.menu && !this.crash) this.guard(() => this.#events.deliverTo(this.#session));
  }
}
