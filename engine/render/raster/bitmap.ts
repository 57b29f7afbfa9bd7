import { quote, UserError } from '../../../common/errors.js';

export const TRANSPARENT = 0;
export const INK = 1;
export const PAPER = 2;

/** The longest side of a screen, in pixels. */
export const MAX_SIDE = 4096;

/** A picture as palette indices, row by row. 0 is transparent, 1 is ink, 2 is paper, and the rest are colours. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  /** An imported picture has colours of its own. A scene draws each as the nearest colour of the ROM's palette. */
  readonly palette?: readonly string[];
}

/** Maps old palette indices to new ones, as a list or as an object. An index that it leaves out is not changed. */
export type Recolor = Readonly<Record<number, number>> | readonly number[];

export function createBitmap(width: number, height: number, fill: number = TRANSPARENT): Bitmap {
  return { width, height, pixels: new Uint8Array(width * height).fill(fill) };
}

export function isBitmap(value: unknown): value is Bitmap {
  const { width, height, pixels } = (value ?? {}) as Bitmap;
  return pixels instanceof Uint8Array && pixels.length === width * height;
}

/** Draws a sprite onto a background, in place and clipped, and returns the background. */
export function overlay(
  background: Bitmap,
  sprite: Bitmap,
  x = 0,
  y = 0,
  { invert = false }: { readonly invert?: boolean } = {},
): Bitmap {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const firstColumn = Math.max(0, -left);
  const endColumn = Math.min(sprite.width, background.width - left);
  const endRow = Math.min(sprite.height, background.height - top);
  const from = viewOf(sprite.pixels);
  const onto = viewOf(background.pixels);
  for (let row = Math.max(0, -top); row < endRow; row++) {
    const source = row * sprite.width + firstColumn;
    const target = (top + row) * background.width + left + firstColumn;
    if (invert) invertRow(from, source, onto, target, endColumn - firstColumn);
    else copyRow(from, source, onto, target, endColumn - firstColumn);
  }
  return background;
}

const views = new WeakMap<Uint8Array, DataView>();

function viewOf(pixels: Uint8Array): DataView {
  let view = views.get(pixels);
  if (!view) {
    view = new DataView(pixels.buffer, pixels.byteOffset, pixels.length);
    views.set(pixels, view);
  }
  return view;
}

/** Most of a frame's time goes here, so it copies four pixels at once. */
function copyRow(from: DataView, source: number, onto: DataView, target: number, count: number): void {
  let at = 0;
  for (; at + 4 <= count; at += 4) {
    const pixels = from.getInt32(source + at, true);
    // Set the top bit of each byte that is not 0, then widen those bits into a mask of the opaque pixels.
    const tops = (((pixels & 0x7f7f7f7f) + 0x7f7f7f7f) | pixels) & 0x80808080;
    const opaque = Math.imul(tops >>> 7, 0xff);
    onto.setInt32(target + at, (onto.getInt32(target + at, true) & ~opaque) | pixels, true);
  }
  for (; at < count; at++) {
    const pixel = from.getUint8(source + at);
    if (pixel !== TRANSPARENT) onto.setUint8(target + at, pixel);
  }
}

function invertRow(from: DataView, source: number, onto: DataView, target: number, count: number): void {
  for (let at = 0; at < count; at++) {
    if (from.getUint8(source + at) !== TRANSPARENT) onto.setUint8(target + at, inverse(onto.getUint8(target + at)));
  }
}

function inverse(pixel: number): number {
  return pixel === INK ? PAPER : pixel === PAPER ? INK : pixel;
}

export function recolored({ width, height, pixels }: Bitmap, recolor: Recolor): Bitmap {
  const changed = new Uint8Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) changed[at] = recolor[pixels[at]!] ?? pixels[at]!;
  return { width, height, pixels: changed };
}

export function checkColor(color: number, what: string): number {
  if (Number.isInteger(color) && color >= 0 && color <= 255) return color;
  throw new UserError(`${what} must be a palette index from 0 to 255, but it is ${quote(color)}.`);
}

/** Writes a picture as text, with one string for each palette index. An index that has no string is shown as ink. */
export function matrix({ width, height, pixels }: Bitmap, strings: readonly string[] = ['  ', '[]', '  ']): string {
  // Appending with += would keep a string object for every pixel, which a large screen has no memory for.
  const rows = new Array<string>(height);
  const cells = new Array<string>(width);
  for (let row = 0; row < height; row++) {
    for (let x = 0; x < width; x++) cells[x] = strings[pixels[row * width + x]!] ?? strings[INK] ?? '';
    rows[row] = `${cells.join('')}\n`;
  }
  return rows.join('');
}
