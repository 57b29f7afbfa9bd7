import type { Binding, Key } from '../../inputs/keys.js';
import type { StickSide } from '../../inputs/row.js';
import type { Bitmap } from '../render/raster/bitmap.js';
import { wrapLine } from '../render/text/layout.js';
import type { MenuEvent, MenuView } from './menu/page.js';
import type { FileExchange } from './menu/progress-page.js';

/** Everything to show at one moment. Its text is safe to print: it has no control characters. */
export interface Frame {
  readonly screen: Bitmap;
  readonly palette: readonly string[];
  /** The game's own lines, which go under the picture. */
  readonly echo: readonly string[];
  /** The engine's status line, which goes under the echo. */
  readonly status: string;
  /** The key that opens the help, if the game leaves one free. */
  readonly helpKey?: Key;
  /** The lines of a message that goes away after a few seconds. */
  readonly notice?: readonly string[];
  /** The lines of an error, which stays until it is fixed. */
  readonly error?: readonly string[];
  /** If there are any, these lines are shown in place of the picture. */
  readonly panel: readonly string[];
  /** The link to the room whose lobby is in `panel`, for a display that can copy it. */
  readonly link?: string;
  /** Set while the help is open, for a display that lays it out itself. `panel` then has the same as plain text. */
  readonly help?: Help;
  /** Set while the menu is open. It covers everything else. */
  readonly menu?: MenuView;
  /** Set while the player travels in time, so not during ordinary play. */
  readonly travel?: Travel;
  /** Why the player's progress is not being stored, if it is not. */
  readonly unsaved: string | undefined;
  readonly wants: Wants;
  readonly buttons: Buttons;
}

export interface Help {
  readonly title: string;
  readonly game: readonly HelpRow[];
  readonly engine: readonly HelpRow[];
}

/** The buttons that do something on the device in use, and what they do. */
export type HelpRow = readonly [buttons: readonly string[], meaning: string];

export interface Travel {
  readonly tick: number;
  readonly firstTick: number;
  /** Where the recorded timeline ends. */
  readonly furthest: number;
  readonly paused: boolean;
  readonly speed: number;
}

/** The inputs that the game uses, so that a display can offer controls for them. */
export interface Wants {
  readonly typed: boolean;
  readonly pointer: boolean;
  readonly sticks: readonly StickSide[];
}

/** The buttons that are in use. A page leaves the others to the browser. */
export interface Buttons {
  readonly game: readonly Key[];
  readonly controls: readonly Key[];
  /** What a touch screen should show for the first player. */
  readonly touch: readonly Binding[];
}

/** A display only turns a frame into pixels, and what its devices do into DeviceEvents. */
export interface Display {
  draw(frame: Frame): void;
  /** Called before every update, for a display that has to ask its devices. */
  poll?(now: number): void;
  toggleFullscreen?(): void;
  /** For a display that has its own way to download and pick files. */
  readonly fileExchange?: FileExchange;
  /** Restores the device to how it was found. Calling it twice does no harm. */
  close(): void;
}

export type Device = 'keyboard' | 'pad' | 'touch';

export type DeviceEvent =
  /** Sending the same event twice changes nothing. `pad` counts the pads from 0. `touch` marks a button on a touch screen. */
  | { readonly type: 'key'; readonly key: Key; readonly down: boolean; readonly pad?: number; readonly touch?: boolean }
  /** In the game's pixels, which may be outside its screen. */
  | { readonly type: 'point'; readonly x: number; readonly y: number }
  /** A pad's stick, in whole steps from -32 to 32. */
  | { readonly type: 'stick'; readonly pad: number; readonly side: StickSide; readonly x: number; readonly y: number }
  /** The player has turned to this kind of device. A key press on the keyboard implies it. */
  | { readonly type: 'device'; readonly device: Device }
  | { readonly type: 'text'; readonly text: string }
  /** A play control by name, from a button on a page. */
  | { readonly type: 'control'; readonly name: string; readonly down: boolean }
  /** The player has dragged a page's slider to this tick. */
  | { readonly type: 'seek'; readonly tick: number }
  /** The player cannot see or reach the game, as in a hidden tab, or has come back to it. */
  | { readonly type: 'away'; readonly away: boolean }
  /** The keyboard's focus has left, so no release will come for the keys that are down. */
  | { readonly type: 'blur' }
  | MenuEvent
  | { readonly type: 'quit' };

export type Send = (event: DeviceEvent) => void;

/** What the keys that have no character of their own add to typed text. */
export const TYPED_BY_KEY: Readonly<Partial<Record<Key, string>>> = { enter: '\n', backspace: '\b' };
export const WHEEL: readonly Key[] = ['wheel-up', 'wheel-down'];
export const MOUSE_BUTTONS: readonly Key[] = ['mouse-left', 'mouse-middle', 'mouse-right'];

export function sameFrame(a: Frame, b: Frame | undefined): boolean {
  const wordsOf = ({ echo, status, notice, error, panel, menu, travel }: Frame): string =>
    [echo, status, notice, error, panel, menu && JSON.stringify(menu), travel?.paused].join('\0');
  return b !== undefined && a.screen === b.screen && wordsOf(a) === wordsOf(b);
}

/**
 * The engine's text for a display that shows plain lines: any error, and then the status with any
 * notice, all whole.
 */
export function statusLines({ status, helpKey, notice = [], error = [] }: Frame, columns: number): string[] {
  const [aside = helpKey && `${helpKey} help`, ...rest] = notice;
  return fitLines([...error, aside ? `${status}  ${aside}` : status, ...rest], columns);
}

/** Wraps lines to a width. It breaks between words where it can, and otherwise inside a long word such as a link. */
export function fitLines(lines: readonly string[], columns: number): string[] {
  // This runs on every frame, and the lines nearly always fit.
  if (lines.every((line) => line.length <= columns)) return [...lines];
  const pieces = new RegExp(`.{1,${Math.max(1, columns)}}`, 'gu');
  return lines.flatMap((line) => wrapLine(line, columns)).flatMap((line) => line.match(pieces) ?? ['']);
}
