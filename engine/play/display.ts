import type { Key } from '../../inputs/keys.js';
import type { Bitmap } from '../render/bitmap.js';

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
}

/** A display only turns a frame into pixels, and its own events into calls on a Controller. */
export interface Display {
  draw(frame: Frame): void;
  /** Called before every update, for a display that keeps time of its own. */
  poll?(now: number): void;
  toggleFullscreen?(): void;
  /** Leaves the device as it was found. Calling it twice does no harm. */
  close(): void;
}

export interface Controller {
  /** A key went down or up. Saying the same twice changes nothing. */
  key(key: Key, down: boolean): void;
  /** No more will be heard of the keys that are down. */
  blur(): void;
  quit(): void;
}

/** Users' text with nothing left in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replaceAll('\t', ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function printableLines(text: string | readonly string[]): string[] {
  return text.length === 0 ? [] : [text].flat().flatMap((part) => part.split(/\r?\n/).map(printable));
}

export function sameFrame(a: Frame, b: Frame | undefined): boolean {
  const wordsOf = ({ echo, status, panel }: Frame): string => [echo, status, panel].join('\0');
  return b !== undefined && a.screen === b.screen && wordsOf(a) === wordsOf(b);
}
