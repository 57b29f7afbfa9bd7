import { quote, UserError } from '../../inputs/errors.js';
import { isObject } from '../history/constants.js';
import {
  type Bitmap,
  checkColor,
  createBitmap,
  fillRect,
  INK,
  overlay,
  PAPER,
  type Recolor,
  recolored,
} from './bitmap.js';
import type { Font } from './font.js';
import { checkSprite, findSprite, frameOf, type Sprite, type Sprites } from './sprite.js';
import { type TextOptions, text } from './text.js';

/** Higher layers cover lower ones. The invert layer swaps ink and paper under it, after all the others. */
export type Layer = number | 'invert';

export interface SpriteStyle {
  /** Default: 2. */
  readonly layer?: Layer;
  readonly recolor?: Recolor;
  /** The tick on which its animation began. Default: 0. */
  readonly since?: number;
}

export interface ShapeStyle {
  readonly layer?: Layer;
  /** A palette index. Default: ink. */
  readonly color?: number;
}

export interface TextStyle extends TextOptions, ShapeStyle {
  /** Default: `render.fonts.small`. */
  readonly font?: Font;
}

/** What `scene.objects` looks for in a member. */
interface Member extends SpriteStyle {
  readonly sprite?: string | Sprite | null;
  readonly x?: number;
  readonly y?: number;
  readonly visible?: boolean;
  draw?(scene: Scene, ram: unknown): void;
}

/** What a scene needs of a RAM. */
interface Subject {
  readonly ticks: number;
  readonly rom: {
    readonly screen: { readonly width: number; readonly height: number };
    readonly sprites: Sprites;
    readonly framerate: number;
  };
}

type Stroke = (onto: Bitmap) => void;

/** One frame in the making. Strokes are gathered in any order, and painted by layer at the end. */
export class Scene {
  /** The point of the game's world at the screen's top left corner, for what is drawn from now on. */
  camera: { x: number; y: number } = { x: 0, y: 0 };
  /** The one seat that owns this screen, or null when it is shared. */
  readonly viewer: number | null;
  readonly #ram: Subject;
  readonly #layers = new Map<Layer, Stroke[]>();
  readonly #drawing = new Set<object>();
  #defaultLayer: Layer = 2;

  /** @internal */
  constructor(ram: Subject, viewer: number | null) {
    this.#ram = ram;
    this.viewer = viewer;
  }

  /** Draws each member of an object, array, Set or Map, and of such collections directly in it, once. */
  objects(collection: unknown): void {
    const members = new Set<Member>();
    for (const member of membersOf(collection)) {
      for (const inner of isDrawable(member) ? [member] : membersOf(member)) members.add(inner);
    }
    for (const member of members) if (isDrawable(member)) this.#member(member);
  }

  /** Draws one of the ROM's sprites, by name, or any bitmap or animation. */
  sprite(sprite: string | Sprite, x = 0, y = 0, { layer, recolor, since = 0 }: SpriteStyle = {}): void {
    const { rom, ticks } = this.#ram;
    const found = typeof sprite === 'string' ? findSprite(rom.sprites, sprite) : checkSprite(sprite, 'a sprite');
    const frame = frameOf(found, ticks - since, rom);
    const bitmap = recolor ? recolored(frame.bitmap, recolor) : frame.bitmap;
    const [left, top] = this.#onScreen(x + frame.x, y + frame.y);
    this.#add(layer, (onto) => overlay(onto, bitmap, left, top));
  }

  /** Draws what `render.text` makes, with its top left corner at x, y. */
  text(content: string | number, x = 0, y = 0, { font, color = INK, layer, ...options }: TextStyle = {}): void {
    this.sprite(text(content, font, options), x, y, { layer, recolor: { [INK]: checkColor(color, 'color') } });
  }

  /** Fills a rectangle. */
  rect(x: number, y: number, width: number, height: number, { color = INK, layer }: ShapeStyle = {}): void {
    const [left, top] = this.#onScreen(x, y);
    if (checkColor(color, 'color') === 0) return;
    this.#add(layer, (onto) => fillRect(onto, left, top, Math.floor(width), Math.floor(height), color));
  }

  /** @internal */
  paint(): Bitmap {
    const { width, height } = this.#ram.rom.screen;
    const screen = createBitmap(width, height, PAPER);
    const ordinary = [...this.#layers.keys()].filter((layer) => layer !== 'invert').sort((a, b) => a - b);
    for (const layer of ordinary) for (const stroke of this.#layers.get(layer)!) stroke(screen);
    const inverted = this.#layers.get('invert');
    if (!inverted) return screen;
    const mask = createBitmap(width, height);
    for (const stroke of inverted) stroke(mask);
    return overlay(screen, mask, 0, 0, { invert: true });
  }

  #member(member: Member): void {
    if (member.visible === false || this.#drawing.has(member)) return;
    if (typeof member.draw !== 'function') {
      this.sprite(member.sprite!, member.x, member.y, member);
      return;
    }
    const outer = this.#defaultLayer;
    this.#defaultLayer = member.layer ?? outer;
    // A member's draw may pass on a collection that leads back to the member.
    this.#drawing.add(member);
    member.draw(this, this.#ram);
    this.#drawing.delete(member);
    this.#defaultLayer = outer;
  }

  #onScreen(x: number, y: number): [left: number, top: number] {
    if (typeof x !== 'number' || typeof y !== 'number') {
      throw new UserError(`x and y must be numbers, but they are ${quote(x)} and ${quote(y)}.`);
    }
    return [Math.floor(x) - Math.floor(this.camera.x), Math.floor(y) - Math.floor(this.camera.y)];
  }

  #add(layer: Layer | undefined, stroke: Stroke): void {
    const chosen = layer ?? this.#defaultLayer;
    if (chosen !== 'invert' && !Number.isFinite(chosen)) {
      throw new UserError(`a layer is a number or 'invert', not ${quote(chosen)}.`);
    }
    const strokes = this.#layers.get(chosen);
    if (strokes) strokes.push(stroke);
    else this.#layers.set(chosen, [stroke]);
  }
}

function isDrawable(member: Member): boolean {
  return typeof member.draw === 'function' || (member.sprite !== undefined && member.sprite !== null);
}

function membersOf(collection: unknown): Member[] {
  if (!isObject(collection) || ArrayBuffer.isView(collection) || (collection as Member).visible === false) return [];
  const values =
    collection instanceof Map || collection instanceof Set ? [...collection.values()] : Object.values(collection);
  return values.filter(isObject);
}
