import type { Key } from '../../inputs/keys.js';
import type { Bitmap } from '../render/bitmap.js';
import { wrapLine } from '../render/text.js';

/** Everything to show at one moment. Its text is safe to print: it has no control characters. */
export interface Frame {
  readonly screen: Bitmap;
  readonly palette: readonly string[];
  /** The game's own lines, which go under the picture. */
  readonly echo: readonly string[];
  /** The engine's line, which goes under those. */
  readonly status: string;
  /** If there are any, these lines are shown in place of the picture. */
  readonly panel: readonly string[];
  readonly wants: Wants;
}

/** What the game uses beside keys, so that a display can offer it. */
export interface Wants {
  readonly typed: boolean;
  readonly pointer: boolean;
  readonly padButtons: readonly Key[];
}

/** A display only turns a frame into pixels, and what its devices do into DeviceEvents. */
export interface Display {
  draw(frame: Frame): void;
  /** Called before every update, for a display that has to ask its devices. */
  poll?(now: number): void;
  toggleFullscreen?(): void;
  /** Leaves the device as it was found. Calling it twice does no harm. */
  close(): void;
}

export type DeviceEvent =
  /** Saying the same twice changes nothing. `pad` counts the pads from 0. */
  | { readonly type: 'key'; readonly key: Key; readonly down: boolean; readonly pad?: number }
  /** In the game's pixels, which may be outside its screen. */
  | { readonly type: 'point'; readonly x: number; readonly y: number }
  | { readonly type: 'text'; readonly text: string }
  /** A play control by name, from a button on a page. */
  | { readonly type: 'control'; readonly name: string; readonly down: boolean }
  /** Nobody can see the game, or somebody can again. */
  | { readonly type: 'away'; readonly away: boolean }
  /** No more will be heard of the keys that are down. */
  | { readonly type: 'blur' }
  | { readonly type: 'quit' };

export type Send = (event: DeviceEvent) => void;

/** What the keys that have no character of their own add to typed text. */
export const TYPED_BY_KEY: Readonly<Partial<Record<Key, string>>> = { enter: '\n', backspace: '\b' };
export const MOUSE_BUTTONS: readonly Key[] = ['mouse-left', 'mouse-middle', 'mouse-right'];

export function sameFrame(a: Frame, b: Frame | undefined): boolean {
  const wordsOf = ({ echo, status, panel }: Frame): string => [echo, status, panel].join('\0');
  return b !== undefined && a.screen === b.screen && wordsOf(a) === wordsOf(b);
}

/** Lines broken to fit, between words where they can be, and inside one such as a link where they cannot. */
export function fitLines(lines: readonly string[], columns: number): string[] {
  const pieces = new RegExp(`.{1,${Math.max(1, columns)}}`, 'gu');
  return lines.flatMap((line) => wrapLine(line, columns)).flatMap((line) => line.match(pieces) ?? ['']);
}
