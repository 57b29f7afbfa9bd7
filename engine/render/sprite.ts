import { quote, suggest, UserError } from '../../common/errors.js';
import { rowsOfArt } from '../helpers/art.js';
import { type Bitmap, checkColor, createBitmap, INK, isBitmap, PAPER, TRANSPARENT } from './bitmap.js';

export interface Animation {
  readonly frames: readonly Bitmap[];
  /** Frames a second. Default: one a tick. */
  readonly framerate?: number;
  /** The sprite that takes over after the last frame. Without one, the animation loops. */
  readonly next?: string;
  /** Added to the position that it is drawn at. */
  readonly offset?: { readonly x?: number; readonly y?: number } | readonly [x: number, y: number];
}

export type Sprite = Bitmap | Animation;
export type Sprites = Readonly<Record<string, Sprite>>;

export interface SpriteOptions {
  /** Default: that of the longest row. */
  readonly width?: number;
  /** Character to palette index, on top of the defaults. */
  readonly lookup?: Readonly<Record<string, number>>;
}

const DEFAULT_LOOKUP = { ' ': TRANSPARENT, '.': TRANSPARENT, _: PAPER };

/** A bitmap from text art. Space and `.` are transparent, `_` is paper, and anything else is ink. */
export function makeSprite(art: string | readonly string[], { width, lookup }: SpriteOptions = {}): Bitmap {
  if (typeof art !== 'string' && !Array.isArray(art)) {
    throw new UserError(`render.makeSprite takes text art or a list of rows, not ${quote(art)}.`);
  }
  if (width !== undefined && !(Number.isInteger(width) && width >= 0)) {
    throw new UserError(`a sprite's width must be a whole number, but it is ${quote(width)}.`);
  }
  const colors = new Map<string, number>(Object.entries({ ...DEFAULT_LOOKUP, ...lookup }));
  for (const [character, color] of colors) checkColor(color, `lookup[${quote(character)}]`);
  const rows = rowsOfArt(art);
  const sprite = createBitmap(width ?? Math.max(0, ...rows.map((row) => row.length)), rows.length);
  rows.forEach((row, y) => {
    const pixels = row.slice(0, sprite.width).map((character) => colors.get(character) ?? INK);
    sprite.pixels.set(pixels, y * sprite.width);
  });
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
  if (sprite.framerate === undefined || sprite.framerate > 0) return sprite;
  throw new UserError(`${what} must have a framerate above 0, but it has ${quote(sprite.framerate)}.`);
}

export function findSprite(sprites: Sprites, name: string): Sprite {
  if (Object.hasOwn(sprites, name)) return sprites[name]!;
  const names = Object.keys(sprites);
  const advice = names.length > 0 ? suggest(String(name), names) : "Add it to the ROM's sprites.";
  throw new UserError(`there is no sprite ${quote(name)}. ${advice}`);
}

export interface AnimationFrame {
  readonly bitmap: Bitmap;
  readonly x: number;
  readonly y: number;
}

/** What a sprite shows `age` ticks after it began, and the offset to draw that at. */
export function frameOf(
  first: Sprite,
  age: number,
  rom: { readonly sprites: Sprites; readonly framerate: number },
): AnimationFrame {
  if (isBitmap(first)) return { bitmap: first, x: 0, y: 0 };
  let sprite: Sprite = first;
  let left = Math.max(0, Math.floor(age));
  const leftOnEntering = new Map<Animation, number>();
  while (!isBitmap(sprite)) {
    // Animations that hand over in a ring would otherwise be walked round for as long as the game has run.
    const before = leftOnEntering.get(sprite);
    if (before !== undefined) left %= before - left;
    leftOnEntering.set(sprite, left);
    const { frames, framerate = rom.framerate, next, offset = {} } = sprite;
    const ticksPerFrame = Math.max(1, Math.ceil(rom.framerate / framerate));
    const index = Math.floor(left / ticksPerFrame);
    if (next === undefined || !(index >= frames.length)) {
      const [x = 0, y = 0] = 'length' in offset ? offset : [offset.x, offset.y];
      return { bitmap: frames[index % frames.length || 0]!, x, y };
    }
    left -= frames.length * ticksPerFrame;
    sprite = findSprite(rom.sprites, next);
  }
  return { bitmap: sprite, x: 0, y: 0 };
}
