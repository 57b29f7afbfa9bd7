import { quote, suggest, UserError } from '../../../common/errors.js';
import { lettersOf, readArt } from '../../helpers/art.js';
import { type Bitmap, checkColor, createBitmap, INK, isBitmap, PAPER, TRANSPARENT } from '../raster/bitmap.js';
import { notice } from '../raster/notices.js';

export interface Animation {
  readonly frames: readonly Bitmap[];
  /** Frames per second. Default: one frame per tick. */
  readonly framerate?: number;
  /** How long each frame lasts, in milliseconds. It takes the place of `framerate`. */
  readonly durations?: readonly number[];
  /** With `false`, the animation plays once and stays on its last frame. Default: true. */
  readonly loop?: boolean;
  /** The name of the sprite that takes over after the last frame. */
  readonly next?: string;
  /** This is added to the position at which the animation is drawn. */
  readonly offset?: { readonly x?: number; readonly y?: number } | readonly [x: number, y: number];
}

export type Sprite = Bitmap | Animation;
export type Sprites = Readonly<Record<string, Sprite>>;

export interface SpriteOptions {
  /** Rows are padded or cut to this width. Default: the width of the longest row. */
  readonly width?: number;
  /** Maps characters to palette indices, in addition to the default characters. */
  readonly lookup?: Readonly<Record<string, number>>;
}

const DEFAULT_LOOKUP = { ' ': TRANSPARENT, '.': TRANSPARENT, _: PAPER };

/** Makes a bitmap from text art. Space and `.` are transparent, `_` is paper, and anything else is ink. */
export function makeSprite(art: string | readonly string[], { width, lookup }: SpriteOptions = {}): Bitmap {
  if (typeof art !== 'string' && !Array.isArray(art)) {
    throw new UserError(`render.makeSprite takes text art or a list of rows, not ${quote(art)}.`);
  }
  if (width !== undefined && !(Number.isInteger(width) && width >= 0)) {
    throw new UserError(`a sprite's width must be a whole number, but it is ${quote(width)}.`);
  }
  const colors: Readonly<Record<string, number>> = { ...DEFAULT_LOOKUP, ...lookup };
  for (const [letter, color] of Object.entries(colors)) {
    checkColor(color, `lookup[${quote(letter)}]`);
    if (lettersOf(letter).length !== 1) notice(`lookup[${quote(letter)}] is never used, because it is not one letter.`);
  }
  const rows = readArt(art, colors, () => INK);
  const sprite = createBitmap(width ?? Math.max(0, ...rows.map((row) => row.length)), rows.length);
  for (const [y, row] of rows.entries()) sprite.pixels.set(row.slice(0, sprite.width), y * sprite.width);
  return sprite;
}

export function checkSprites(sprites: Sprites): void {
  for (const [name, sprite] of Object.entries(sprites)) {
    checkSprite(sprite, `sprites.${name}`);
    if (!isBitmap(sprite) && sprite.next !== undefined) findSprite(sprites, sprite.next);
  }
}

export function checkSprite(sprite: Sprite, what: string): Sprite {
  if (isBitmap(sprite)) return sprite;
  if (!Array.isArray(sprite?.frames) || sprite.frames.length === 0 || !sprite.frames.every(isBitmap)) {
    throw new UserError(`${what} must come from render.makeSprite, or be { frames } with a list of such bitmaps.`);
  }
  const { frames, framerate, durations } = sprite;
  if (durations !== undefined && !areDurations(durations, frames.length)) {
    throw new UserError(`${what} must have one duration in milliseconds for each frame, and they cannot all be 0.`);
  }
  if (framerate === undefined || framerate > 0) return sprite;
  throw new UserError(`${what} must have a framerate above 0, but it has ${quote(framerate)}.`);
}

function areDurations(durations: readonly number[], count: number): boolean {
  if (!Array.isArray(durations) || durations.length !== count) return false;
  return durations.every((duration) => Number.isFinite(duration) && duration >= 0) && durations.some(Boolean);
}

export function findSprite(sprites: Sprites, name: string): Sprite {
  if (Object.hasOwn(sprites, name)) return sprites[name]!;
  const names = Object.keys(sprites);
  const advice = names.length > 0 ? suggest(String(name), names) : "Add it to the ROM's sprites.";
  throw new UserError(`there is no sprite ${quote(name)}. ${advice}`);
}

/** A bitmap, and the offset at which to draw it. */
export interface PlacedBitmap {
  readonly bitmap: Bitmap;
  readonly x: number;
  readonly y: number;
}

/** The frame that a sprite shows `age` ticks after it began. */
export function frameOf(
  first: Sprite,
  age: number,
  rom: { readonly sprites: Sprites; readonly framerate: number },
): PlacedBitmap {
  if (isBitmap(first)) return { bitmap: first, x: 0, y: 0 };
  let sprite: Sprite = first;
  let ticks = Math.max(0, Math.floor(age));
  const ticksOnEntering = new Map<Animation, number>();
  while (!isBitmap(sprite)) {
    // When `next` leads back to an earlier animation, skip the whole laps, so that the cost does not grow with the age.
    const before = ticksOnEntering.get(sprite);
    if (before !== undefined) ticks %= before - ticks;
    ticksOnEntering.set(sprite, ticks);
    const { frames, next, loop, offset = {} } = sprite;
    const { index, length } = timingOf(sprite, ticks, rom.framerate);
    const isOver = ticks >= length;
    if (next === undefined || !isOver) {
      const [x = 0, y = 0] = 'length' in offset ? offset : [offset.x, offset.y];
      return { bitmap: frames.at(isOver && loop === false ? -1 : index)!, x, y };
    }
    ticks -= length;
    sprite = findSprite(rom.sprites, next);
  }
  return { bitmap: sprite, x: 0, y: 0 };
}

/** The index of the frame that a looping animation shows after some ticks, and the length of one pass in ticks. */
function timingOf(animation: Animation, ticks: number, tickRate: number): { index: number; length: number } {
  const { frames, durations, framerate = tickRate } = animation;
  if (!durations) {
    const ticksPerFrame = Math.max(1, Math.ceil(tickRate / framerate));
    return { index: Math.floor(ticks / ticksPerFrame) % frames.length || 0, length: frames.length * ticksPerFrame };
  }
  // Times are in thousandths of a tick, so whole milliseconds are not rounded and a loop does not drift.
  let total = 0;
  const ends = durations.map((duration) => (total += duration * tickRate));
  const now = (1000 * ticks) % total || 0;
  return { index: ends.findIndex((end) => now < end), length: Math.ceil(total / 1000) };
}
