// The one way in which a game starts in a page. The caller passes in the kind of game, so a page holds no code for the others.
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Binding } from '../../../inputs/keys.js';
import type { Replay } from '../../../inputs/replay.js';
import type { GameEvent } from '../../core/effects.js';
import type { AnyRAM, RAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import type { Settings } from '../../core/types.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import type { HostServices } from '../../play/game-session.js';
import type { Entry } from '../../play/menu/page.js';
import type { PageLoop } from './loop.js';
import type { ViewOptions } from './view.js';

export interface MountedGame<Ram = RAM> {
  /** The running game. A new game, an opened replay, a savestate or a match can replace it, so read it afresh each time. */
  readonly ram: Ram;
  /** It has no effect online. */
  pause(): void;
  resume(): void;
  /** The run so far, as the CSV text that `rcade verify` reads. */
  replay(): string;
  /** Listens to the events of this name from `ram.emit`. It returns a function that removes the listener. */
  on<Value = unknown>(name: string, listener: (value: Value) => void): () => void;
  /** Stores the saved progress and removes the game, with all of its listeners, timers and audio. */
  destroy(): void;
}

/** What to put where. */
export interface Mounting extends ViewOptions {
  readonly rom: AnyROM;
  readonly element: Element;
  readonly controls: readonly ControlGroup[];
  /** Default: the ROM's default, for each new game. */
  readonly seed?: string;
  readonly settings?: Settings;
  readonly defaultKeys?: readonly Binding[];
  /** More entries for the menu of a game that is played alone. */
  readonly entries?: readonly Entry[];
}

/** The same, with what each session needs from the mounted game. */
export interface Setup extends Mounting {
  readonly services: Pick<HostServices, 'perform' | 'defaultKeys'>;
}

/** What fills the element: a game on this device, a room, or the search for one. */
export interface Content {
  readonly loop: PageLoop;
  /** It is undefined until there is a run. */
  readonly ram?: AnyRAM;
  replay?(): Replay;
  setPaused?(isPaused: boolean): void;
  close(): void;
}

export interface SoloGame extends Content {
  newGame(): void;
}

export class Mounted<Game extends SoloGame = SoloGame> implements MountedGame<AnyRAM> {
  readonly setup: Setup;
  readonly #Game: new (
    setup: Setup,
  ) => Game;
  readonly #events = new EventTarget();
  readonly #lifetime = new AbortController();
  /** It is aborted when the game is destroyed. */
  readonly signal = this.#lifetime.signal;
  #content: Content | undefined;
  /** What was shown before, for as long as the present content has no run. */
  #previous: Content | undefined;

  /** `begin` starts the first run. If it throws, a built page shows the error, and any other caller gets it. */
  constructor(Game: new (setup: Setup) => Game, mounting: Mounting, begin = (game: Game): void => game.newGame()) {
    this.#Game = Game;
    const perform = (event: GameEvent): void => this.#dispatch(event);
    this.setup = { ...mounting, services: { perform, defaultKeys: mounting.defaultKeys } };
    const game = this.show(() => new Game(this.setup));
    try {
      if (mounting.ownsPage) game.loop.guard(() => begin(game));
      else begin(game);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  get loop(): PageLoop {
    return this.#content!.loop;
  }

  get ram(): AnyRAM {
    return this.#played.ram!;
  }

  /** Replaces the element's content, and keeps the focus if that had it. */
  show<T extends Content>(create: () => T): T {
    const hadFocus = this.#content?.loop.view.root.matches(':focus-within');
    this.#previous = this.#content && this.#played;
    this.#content?.close();
    const content = create();
    this.#content = content;
    if (hadFocus) content.loop.view.focus();
    return content;
  }

  playAlone(): void {
    const game = this.show(() => new this.#Game(this.setup));
    game.loop.guard(() => game.newGame());
  }

  // A site may pass these around without their object.
  readonly pause = (): void => this.#content!.setPaused?.(true);
  readonly resume = (): void => this.#content!.setPaused?.(false);
  readonly replay = (): string => formatReplay(this.#played.replay!());

  readonly on = <Value>(name: string, listener: (value: Value) => void): (() => void) => {
    const hear = (event: Event): void => listener((event as CustomEvent).detail);
    this.#events.addEventListener(name, hear);
    return () => this.#events.removeEventListener(name, hear);
  };

  readonly destroy = (): void => {
    if (!this.signal.aborted) this.#content!.close();
    this.#lifetime.abort();
  };

  get #played(): Content {
    return this.#content!.ram ? this.#content! : (this.#previous ?? this.#content!);
  }

  /** Listeners run after the game's turn, so they may do anything to it, and one that throws does not stop it. */
  #dispatch({ name, json }: GameEvent): void {
    queueMicrotask(() => {
      this.#events.dispatchEvent(new CustomEvent(name, { detail: JSON.parse(json) }));
      const event = new CustomEvent(`rcade:${name}`, { detail: JSON.parse(json), bubbles: true, composed: true });
      this.setup.element.dispatchEvent(Object.assign(event, { game: this }));
    });
  }
}
