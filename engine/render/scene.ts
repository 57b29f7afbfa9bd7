import { quote, suggest, UserError } from '../../common/errors.js';
import type { Binding } from '../../inputs/keys.js';
import type { Box } from '../helpers/box.js';
import type { Size } from '../helpers/size.js';
import { TILE_NUMBER, type Tilemap } from '../helpers/tilemap.js';
import { isObject } from '../snapshot/constants.js';
import { type Bitmap, checkColor, INK, overlay, PAPER, type Recolor, recolored, TRANSPARENT } from './bitmap.js';
import { cornerOf, type PenStyle, penOf } from './canvas.js';
import type { Font } from './font.js';
import { labelOf } from './labels.js';
import { type Layer, Layers } from './layers.js';
import { inPalette } from './palette.js';
import { type Corner, drawCircle, drawLine, drawRect, drawTriangle, type Pen } from './shapes.js';
import { checkSprite, findSprite, frameOf, type Sprite, type Sprites } from './sprite.js';
import type { TextOptions } from './text.js';
import { type Orientation, transform } from './transform.js';

export interface Placing {
  /** Default: 2. */
  readonly layer?: Layer;
  /** How much of the camera's movement it shares: 1 by default, 0.5 for distant hills, 0 for a score. */
  readonly parallax?: number;
}

export interface SpriteStyle extends Placing, Orientation {
  readonly recolor?: Recolor;
  /** The tick on which its animation began. Default: 0. */
  readonly since?: number;
}

export interface ShapeStyle extends Placing, PenStyle {}

export interface TextStyle extends TextOptions, Placing, Pick<PenStyle, 'color'> {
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
    readonly screen: Size;
    readonly sprites: Sprites;
    readonly framerate: number;
    readonly palette: readonly string[];
    readonly players: number;
    readonly actions: readonly string[];
    readonly bindings: readonly Binding[];
  };
}

/** What a host knows about the people at one screen. None of it is in the RAM, so only `draw` can see it. */
export interface View {
  /** The seat that the screen belongs to. Default: null, for a shared screen. */
  readonly viewer?: number | null;
  /** Names the button for an action on the device in use. Where it gives no name, the first bound key is used. */
  readonly label?: (action: string, player: number) => string | undefined;
  /** The online players' names, starting with seat 1. */
  readonly names?: readonly (string | null)[];
}

/** For each value of a tile's three flip bits. A flip over the diagonal is a flip and a turn. */
const TILE_FLIPS: readonly Orientation[] = [
  {},
  { flipY: true, turns: 1 },
  { flipY: true },
  { turns: 3 },
  { flipX: true },
  { turns: 1 },
  { turns: 2 },
  { flipX: true, turns: 1 },
];

/** One frame in the making. */
export class Scene {
  /** The point of the game's world at the screen's top left corner, for what is drawn from now on. */
  camera: { x: number; y: number } = { x: 0, y: 0 };
  /** The palette index that the screen starts as. */
  background: number = PAPER;
  /** The one seat that owns this screen, or null when it is shared. */
  readonly viewer: number | null;
  /** The online players' names, in the order of `ram.players`. An empty or local seat has null. */
  readonly names: readonly (string | null)[];
  readonly #label: View['label'];
  readonly #ram: Subject;
  readonly #layers = new Layers();
  readonly #drawing = new Set<object>();
  #clip: Readonly<Box> | null = null;
  #defaultLayer: Layer = 2;

  /** @internal */
  constructor(ram: Subject, view: View | number | null = {}) {
    const { viewer = null, label, names = [] }: View = isObject(view) ? view : { viewer: view };
    this.#ram = ram;
    this.#label = label;
    this.viewer = viewer;
    this.names = Array.from({ length: ram.rom.players }, (_, index) => names[index] ?? null);
  }

  /** The name of the button for an action, on the device that the player is using. Players count from 1. */
  label(action: string, player: number = this.viewer ?? 1): string {
    const { actions, bindings } = this.#ram.rom;
    const bound = bindings.filter((binding) => binding.action === action);
    const first = bound.find((binding) => binding.player === player) ?? bound[0];
    if (!first) throw new UserError(`there is no action ${quote(action)}. ${suggest(String(action), actions)}`);
    return this.#label?.(action, player) ?? first.key;
  }

  /** The part of the screen that what is drawn from now on may touch, or null for all of it. */
  get clip(): Readonly<Box> | null {
    return this.#clip;
  }

  set clip(clip: Readonly<Box> | null) {
    const { width, height } = this.#ram.rom.screen;
    const within = (x: number, y: number): Corner =>
      cornerOf(Math.max(0, Math.min(width, x)), Math.max(0, Math.min(height, y)));
    const [[x, y], [right, bottom]] = [
      within(clip?.x ?? 0, clip?.y ?? 0),
      clip ? within(clip.x + clip.width, clip.y + clip.height) : [0, 0],
    ];
    this.#clip = clip && Object.freeze({ x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) });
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
  sprite(sprite: string | Sprite, x = 0, y = 0, style: SpriteStyle = {}): void {
    const { rom, ticks } = this.#ram;
    const found = typeof sprite === 'string' ? findSprite(rom.sprites, sprite) : checkSprite(sprite, 'a sprite');
    const frame = frameOf(found, ticks - (style.since ?? 0), rom);
    let bitmap = inPalette(frame.bitmap, rom.palette);
    if (style.recolor) bitmap = recolored(bitmap, style.recolor);
    if (style.flipX || style.flipY || style.turns) bitmap = transform(bitmap, style);
    const [screenX, screenY] = this.#onScreen(x, y, style);
    this.#layers.add(style.layer ?? this.#defaultLayer, this.#clip, (onto, left, top) => {
      overlay(onto, bitmap, screenX + frame.x - left, screenY + frame.y - top);
    });
  }

  /** Draws the tiles that are in view. Tile n is `tileset[n - 1]`. */
  tilemap(
    map: Tilemap,
    tileset: readonly (string | Sprite | null | undefined)[],
    x = 0,
    y = 0,
    style: Omit<SpriteStyle, keyof Orientation> = {},
  ): void {
    const { tileWidth, tileHeight } = map;
    const [screenX, screenY] = this.#onScreen(x, y, style);
    const view = this.#clip ?? { x: 0, y: 0, ...this.#ram.rom.screen };
    const [firstColumn, firstRow] = cornerOf(
      Math.max(0, view.x - screenX) / tileWidth,
      Math.max(0, view.y - screenY) / tileHeight,
    );
    const endColumn = Math.min(map.width, (view.x + view.width - screenX) / tileWidth);
    const endRow = Math.min(map.height, (view.y + view.height - screenY) / tileHeight);
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        const tile = map.tiles[row * map.width + column]!;
        const sprite = tile === 0 ? undefined : tileset[(tile & TILE_NUMBER) - 1];
        if (sprite)
          this.sprite(
            sprite,
            x + column * tileWidth,
            y + row * tileHeight,
            tile >>> 29 ? { ...style, ...TILE_FLIPS[tile >>> 29] } : style,
          );
      }
    }
  }

  /** Draws what `render.text` makes, with its top left corner at x, y. */
  text(content: string | number, x = 0, y = 0, style: TextStyle = {}): void {
    const { font, color = INK, layer, parallax } = style;
    this.sprite(labelOf(content, font, checkColor(color, 'color'), style), x, y, { layer, parallax });
  }

  pixel(x: number, y: number, style: ShapeStyle = {}): void {
    this.rect(x, y, 1, 1, style);
  }

  line(x1: number, y1: number, x2: number, y2: number, style: ShapeStyle = {}): void {
    this.#shape([x1, y1, x2, y2], style, (onto, [a, b], pen) => drawLine(onto, a!, b!, pen.color));
  }

  rect(x: number, y: number, width: number, height: number, style: ShapeStyle = {}): void {
    this.#shape([x, y], style, (onto, [corner], pen) =>
      drawRect(onto, corner!, Math.floor(width), Math.floor(height), pen),
    );
  }

  /** Around the pixel at x, y. */
  circle(x: number, y: number, radius: number, style: ShapeStyle = {}): void {
    this.#shape([x, y], style, (onto, [centre], pen) => drawCircle(onto, centre!, Math.floor(radius), pen));
  }

  triangle(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number, style: ShapeStyle = {}): void {
    this.#shape([x1, y1, x2, y2, x3, y3], style, (onto, [a, b, c], pen) => drawTriangle(onto, [a!, b!, c!], pen));
  }

  /** @internal */
  paint(): Bitmap {
    return this.#layers.paint(this.#ram.rom.screen, checkColor(this.background, 'scene.background') || PAPER);
  }

  #shape(
    coordinates: readonly number[],
    style: ShapeStyle,
    draw: (onto: Bitmap, corners: Corner[], pen: Pen) => void,
  ): void {
    const pen = penOf(style);
    const corners: Corner[] = [];
    for (let at = 0; at < coordinates.length; at += 2)
      corners.push(this.#onScreen(coordinates[at]!, coordinates[at + 1]!, style));
    if (pen.color === TRANSPARENT) return;
    this.#layers.add(style.layer ?? this.#defaultLayer, this.#clip, (onto, left, top) => {
      draw(
        onto,
        corners.map(([x, y]) => [x - left, y - top]),
        pen,
      );
    });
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

  #onScreen(x: number, y: number, { parallax = 1 }: Placing): Corner {
    const [left, top] = cornerOf(x, y);
    return [left - Math.floor(this.camera.x * parallax), top - Math.floor(this.camera.y * parallax)];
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
