import type { Binding } from '../../inputs/keys.js';
import type { Speaker } from '../audio/jukebox.js';
import type { GameEvent } from '../core/effects.js';
import type { HashedRun } from '../replay/hashed-run.js';
import type { DeviceEvent, Frame } from './display.js';
import type { Entry } from './menu/page.js';
import type { Preferences } from './menu/preferences.js';
import type { FileExchange } from './menu/progress-page.js';
import type { Keeper } from './progress/keeper.js';
import type { Progress } from './progress/progress.js';

/** What a session needs from its host. */
export interface HostServices {
  now(): number;
  /** Tells the player something outside the picture, such as on standard error. */
  notify(message: string): void;
  toggleFullscreen(): void;
  hasFullscreen?(): boolean;
  /** Default: preferences that are not stored. */
  readonly preferences?: Preferences;
  /** Without it, the game's save data is not kept. */
  readonly progress?: Progress;
  /** Without it, the menu cannot export or import progress. */
  fileExchange?(): FileExchange;
  /** Buttons that take the place of the cartridge's own, until the player chooses others. */
  readonly defaultKeys?: readonly Binding[];
  /** Gets each effect of the player's own play, once, when its tick is final. */
  perform?(effect: GameEvent): void;
  /** The host's own entries in the menu. It is called whenever the menu is shown or used. */
  menuEntries?(): readonly Entry[];
}

/** A game that is being played. A host's loop gives it device events, and gets frames and sound. */
export interface Playable {
  /** Text has to wait until this is true. A game's first tick shows whether letters are text or controls. */
  readonly acceptsText: boolean;
  readonly keeper: Keeper | undefined;
  /** Call this once the display is open. */
  start(speaker: Speaker | undefined): void;
  hear(event: DeviceEvent): void;
  /** Runs the ticks that are due, or as many as fit in a time slice. Returns whether the RAM is in the present. */
  update(): boolean;
  frame(arrived: boolean): Frame | undefined;
  /** Shows a notice to the player. */
  show(message: string, seconds?: number): void;
}

/** A game that is being played, locally or online, and that can be recorded. */
export interface GameSession extends Playable {
  readonly run: HashedRun;
  /** The run is over, or the player has left it. */
  readonly finished: boolean;
  /** Seconds until the next tick is due, or undefined while the RAM is behind. */
  readonly wait: number | undefined;
  /** How many ticks belong in the recording, or undefined if nothing is to be recorded. */
  readonly recordedTicks: number | undefined;
  /** Brings the RAM to the tick that the run ends on. */
  finish(): void;
  /** Shows a notice to the player, and passes it to the host. */
  notify(message: string, seconds?: number): void;
}
