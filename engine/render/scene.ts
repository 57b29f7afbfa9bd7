import { quote, suggest, UserError } from '../../common/errors.js';
import type { Binding } from '../../inputs/keys.js';
import type { Box } from '../helpers/box.js';
import type { Size } from '../helpers/size.js';
import type { Tilemap } from '../helpers/tilemap.js';
import { drawMap, type MapStyle, type MapTarget } from './maps/draw-tiled-map.js';
import type { TiledMap } from './maps/tiled-map.js';
import { forEachTile, type Tileset } from './maps/visible-tiles.js';
import { type GameOptions, type OptionValues, resolveOptions } from './options.js';
import { cachedPicture } from './palette/picture-cache.js';
import { type Bitmap, checkColor, overlay, PAPER, type Recolor, recolored, TRANSPARENT } from './raster/bitmap.js';
import { penOf } from './raster/bitmap-tools.js';
import { ditherOf } from './raster/dither.js';
import { checkNumber, hasEffects, originIn } from './raster/effects.js';
import { type DrawCall, type Layer, Layers } from './raster/layers.js';
import { type Pixel, type Point, pairOf, pixelOf, pixelsOf } from './raster/point.js';
import { drawEllipse, drawLine, drawPolygon, drawRect, type Pen } from './raster/shapes.js';
import type { Placing, ShapeStyle, SpriteStyle, TileStyle } from './raster/style.js';
import { TILE_FLIPS, transform } from './raster/transform.js';
import { drawWithEffects } from './sprites/draw-with-effects.js';
import { drawableMembers, type Member, styleOf } from './sprites/drawable-members.js';
import { checkSprite, findSprite, frameOf, type PlacedBitmap, type Sprite, type Sprites } from './sprites/sprite.js';
import { cachedText } from './text/cache.js';
import type { TextStyle } from './text/style.js';

/** The parts of a RAM that a scene reads. */
interface DrawnRam {
  readonly ticks: number;
  readonly rom: {
    readonly screen: Size;
    readonly sprites: Sprites;
    readonly framerate: number;
    readonly palette: readonly string[];
    readonly players: number;
    readonly actions: readonly string[];
    readonly bindings: readonly Binding[];
    readonly options: GameOptions;
  };
}

/** What a host knows about the people at one screen. None of it is in the RAM, so only `draw` can see it. */
export interface View {
  /** The seat that the screen belongs to. Default: null, for a shared screen. */
  readonly viewer?: number | null;
  /** What was last used to play. Default: the keyboard. */
  readonly device?: Scene['device'];
  /** Names the button for an action on the device in use. Where it gives no name, the first bound key is used. */
  readonly label?: (action: string, player: number) => string | undefined;
  /** The online players' names, starting with seat 1. */
  readonly names?: readonly (string | null)[];
  /** What the player has chosen for the ROM's options. One that is left out takes its default. */
  readonly options?: Readonly<Record<string, unknown>>;
  /** How many ticks are final. Default: all that have run. */
  readonly confirmedTicks?: number;
  /** @internal How far from its true place to show a point, while it glides after a rollback. */
  readonly offsetOf?: (key: SmoothKey, x: number, y: number) => Offset | undefined;
  /** @internal Default: the one that belongs to the RAM. */
  readonly local?: Local;
}

/** What tells one smoothed point from the others: a name, a number or the game's object itself. */
export type SmoothKey = string | number | object;

export interface Offset {
  readonly x: number;
  readonly y: number;
}

const NO_OFFSET: Offset = { x: 0, y: 0 };

// biome-ignore lint/suspicious/noExplicitAny: a game keeps whatever it likes there, and should need no cast to use it
type Local = Record<string, any>;

const locals = new WeakMap<DrawnRam, Local>();

/** Collects what a cartridge draws for one frame, and then paints it. Give helpers a `Scene<typeof options>`. */
export class Scene<O = GameOptions> {
  /** The point of the game's world that is at the screen's top left corner. It applies to what is drawn from now on. */
  camera: { x: number; y: number } = { x: 0, y: 0 };
  /** The palette index that the screen is filled with first. */
  background: number = PAPER;
  /** Old palette index to new. It is applied to the whole screen, after everything else. */
  remap: Recolor | null = null;
  /** The seat that this screen belongs to, or null if it is shared. */
  readonly viewer: number | null;
  /** The online players' names, in the order of `ram.players`. An empty or local seat has null. */
  readonly names: readonly (string | null)[];
  /** What was last used to play at this screen. The mouse counts as the keyboard. */
  readonly device: 'keyboard' | 'pad' | 'touch';
  /** The player's values for the ROM's `options`. */
  readonly options: OptionValues<O>;
  /** An object that `draw` keeps between frames, for a cache or a smoothed camera. It is never rolled back or saved. */
  readonly local: Local;
  /** How many ticks are final. What happened on a later tick is a prediction, which a rollback may still undo. */
  readonly confirmedTicks: number;
  readonly #label: View['label'];
  readonly #offsetOf: View['offsetOf'];
  readonly #ram: DrawnRam;
  readonly #layers = new Layers();
  readonly #fades: Pen[] = [];
  readonly #membersBeingDrawn = new Set<object>();
  #clip: Readonly<Box> | null = null;
  #defaultLayer: Layer = 2;
  /** Moves all that is drawn for a member while it glides, in whole pixels. */
  #shift = NO_OFFSET;

  /** @internal */
  constructor(ram: DrawnRam, view: View = {}) {
    const { viewer = null, device = 'keyboard', label, names = [], options, confirmedTicks = ram.ticks } = view;
    this.#ram = ram;
    this.#label = label;
    this.viewer = viewer;
    this.device = device;
    this.confirmedTicks = confirmedTicks;
    this.options = resolveOptions(ram.rom.options, options) as OptionValues<O>;
    if (!locals.has(ram)) locals.set(ram, {});
    this.local = view.local ?? locals.get(ram)!;
    this.#offsetOf = view.offsetOf;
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

  /** What is drawn from now on stays inside this part of the screen. With null, it can cover the whole screen. */
  get clip(): Readonly<Box> | null {
    return this.#clip;
  }

  set clip(clip: Readonly<Box> | null) {
    this.#clip = clip ? Object.freeze(partOnScreen(clip, this.#ram.rom.screen)) : null;
  }

  /** Returns a copy of the point. After a rollback has moved the point of that key, it glides from the old place. */
  smooth(key: SmoothKey, point: Offset): { x: number; y: number };
  smooth(key: SmoothKey, point: readonly [x: number, y: number]): [x: number, y: number];
  smooth(key: SmoothKey, point: Point): Point {
    const [x, y] = pairOf(point);
    if (typeof x !== 'number' || typeof y !== 'number')
      throw new UserError(`scene.smooth takes a key and then a point, { x, y } or [x, y], not ${quote(point)}.`);
    // A member that smooths what it draws must not be moved twice.
    this.#shift = NO_OFFSET;
    const offset = this.#offsetOf?.(key, x, y) ?? NO_OFFSET;
    return Array.isArray(point) ? [x + offset.x, y + offset.y] : { x: x + offset.x, y: y + offset.y };
  }

  /**
   * Draws each member of an object, array, Set or Map once, and also those of such collections directly in it.
   * A member that a rollback has moved glides to its place.
   */
  objects(collection: unknown): void {
    for (const member of drawableMembers(collection)) this.#member(member);
  }

  /** Draws one of the ROM's sprites by its name, or any bitmap or animation. */
  sprite(sprite: string | Sprite, x = 0, y = 0, style: SpriteStyle = {}): void {
    this.#place(this.#frameOf(sprite, style), x, y, style);
  }

  /** Draws the tiles that are in view. Tile n is `tileset[n - 1]`. */
  tilemap(map: Tilemap, tileset: Tileset, x = 0, y = 0, style: TileStyle = {}): void {
    // The position is floored once for the whole map. Flooring each tile's position could leave a seam.
    const corner = pixelOf(x, y);
    const [left, top] = this.#onScreen(corner, style);
    const visible = this.#visibleArea();
    const common = styleOf({ ...style, effects: { opacity: style.opacity } });
    const styles = TILE_FLIPS.map((flips) => ({ ...common, ...flips }));
    const drawTile = this.#tileDrawer();
    forEachTile(map, tileset, { ...visible, x: visible.x - left, y: visible.y - top }, (tile, across, down, flips) =>
      drawTile(tile, corner[0] + across, corner[1] + down, styles[flips]!),
    );
  }

  /** Draws the visible tile and image layers of a Tiled map, as the editor does. */
  map(map: TiledMap, x = 0, y = 0, style: MapStyle = {}): void {
    const [left, top] = this.#onScreen(pixelOf(x, y), style);
    const target = { screen: this.#ram.rom.screen, view: this.#visibleArea(), sprite: this.#tileDrawer() };
    drawMap(target, map, { x: left, y: top }, style);
  }

  /** Draws text with its top left corner, or else its `origin`, at x, y. */
  text(content: string | number, x = 0, y = 0, style: TextStyle = {}): void {
    const { layer, parallax, scale, angle, opacity } = style;
    const { bitmap, box, ...offset } = cachedText(content, style, this.#ram.rom.palette);
    const [originX, originY] = originIn(box, style.origin ?? [0, 0]);
    // An outline starts above and left of the text, so the bitmap's corner is not always the text's.
    const isMoved = originX !== offset.x || originY !== offset.y;
    const origin = isMoved ? { x: originX - offset.x, y: originY - offset.y } : undefined;
    this.sprite(bitmap, x, y, { layer, parallax, scale, angle, opacity, origin });
  }

  pixel(x: number, y: number, style: ShapeStyle = {}): void {
    this.rect(x, y, 1, 1, style);
  }

  line(x1: number, y1: number, x2: number, y2: number, style: ShapeStyle = {}): void {
    this.#shape([pixelOf(x1, y1), pixelOf(x2, y2)], style, (onto, [a, b], pen) => drawLine(onto, a!, b!, pen));
  }

  rect(x: number, y: number, width: number, height: number, style: ShapeStyle = {}): void {
    this.#shape([pixelOf(x, y)], style, (onto, [corner], pen) =>
      drawRect(onto, corner!, Math.floor(width), Math.floor(height), pen),
    );
  }

  /** Draws a circle around the pixel at x, y. */
  circle(x: number, y: number, radius: number, style: ShapeStyle = {}): void {
    this.ellipse(x, y, radius, radius, style);
  }

  /** Draws an ellipse around the pixel at x, y. */
  ellipse(x: number, y: number, radiusX: number, radiusY: number, style: ShapeStyle = {}): void {
    this.#shape([pixelOf(x, y)], style, (onto, [centre], pen) =>
      drawEllipse(onto, centre!, Math.floor(radiusX), Math.floor(radiusY), pen),
    );
  }

  triangle(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number, style: ShapeStyle = {}): void {
    this.#shape([pixelOf(x1, y1), pixelOf(x2, y2), pixelOf(x3, y3)], style, drawPolygon);
  }

  /** Draws the closed shape that has these corners. */
  polygon(points: readonly Point[], style: ShapeStyle = {}): void {
    this.#shape(pixelsOf(points), style, drawPolygon);
  }

  /** Covers the finished screen with a dither of one colour. An amount of 0 covers nothing, and 1 covers all. */
  fade(color: number, amount: number): void {
    const dither = ditherOf(checkNumber(amount, "a fade's amount"));
    this.#fades.push({ color: checkColor(color, "a fade's color") || PAPER, fill: true, dither });
  }

  /** @internal */
  paint(): Bitmap {
    const screen = this.#layers.paint(this.#ram.rom.screen, checkColor(this.background, 'scene.background') || PAPER);
    for (const pen of this.#fades) drawRect(screen, [0, 0], screen.width, screen.height, pen);
    const { remap } = this;
    if (!remap) return screen;
    const newIndexOf = (index: number): number => checkColor(remap[index] ?? index, `scene.remap[${index}]`) || PAPER;
    return recolored(screen, [...Array(256).keys()].map(newIndexOf));
  }

  /** The picture that a sprite shows now, in the ROM's palette, recoloured and flipped. */
  #frameOf(sprite: string | Sprite, style: SpriteStyle): PlacedBitmap {
    const { rom, ticks } = this.#ram;
    const found = typeof sprite === 'string' ? findSprite(rom.sprites, sprite) : checkSprite(sprite, 'a sprite');
    const frame = frameOf(found, ticks - (style.since ?? 0), rom);
    let bitmap = cachedPicture(frame.bitmap, rom.palette);
    if (style.recolor) bitmap = recolored(bitmap, style.recolor);
    if (style.flipX || style.flipY || style.turns) bitmap = transform(bitmap, style);
    return { bitmap, x: frame.x, y: frame.y };
  }

  #place(frame: PlacedBitmap, x: number, y: number, style: SpriteStyle): void {
    const at = this.#onScreen(pixelOf(x, y), style);
    const [across, down] = [at[0] + frame.x, at[1] + frame.y];
    if (hasEffects(style)) this.#add(style, drawWithEffects(frame, at, style));
    else this.#add(style, (onto, left, top) => overlay(onto, frame.bitmap, across - left, down - top));
  }

  /** Like `sprite`, for the tiles of one map. It reuses each tile's picture for as long as the tile's style is the same. */
  #tileDrawer(): MapTarget['sprite'] {
    const known = new Map<string | Sprite, { readonly style: SpriteStyle; readonly frame: PlacedBitmap }>();
    return (tile, x, y, style) => {
      let last = known.get(tile);
      if (last?.style !== style) {
        last = { style, frame: this.#frameOf(tile, style) };
        known.set(tile, last);
      }
      this.#place(last.frame, x, y, style);
    };
  }

  #shape(corners: Pixel[], style: ShapeStyle, draw: (onto: Bitmap, corners: Pixel[], pen: Pen) => void): void {
    const { color, fill } = penOf(style);
    const opacity = checkNumber(style.opacity ?? 1, 'opacity');
    const onScreen = corners.map((corner) => this.#onScreen(corner, style));
    if (color === TRANSPARENT) return;
    this.#add(style, (onto, left, top) => {
      const inPart = onScreen.map(([x, y]): Pixel => [x - left, y - top]);
      draw(onto, inPart, { color, fill, dither: ditherOf(opacity, left, top) });
    });
  }

  #member(member: Member): void {
    if (member.visible === false || this.#membersBeingDrawn.has(member)) return;
    const { x = 0, y = 0 } = member;
    const offset = typeof x === 'number' && typeof y === 'number' ? this.#offsetOf?.(member, x, y) : undefined;
    const [outerLayer, outerShift] = [this.#defaultLayer, this.#shift];
    if (offset)
      this.#shift = { x: Math.floor(x + offset.x) - Math.floor(x), y: Math.floor(y + offset.y) - Math.floor(y) };
    if (typeof member.draw === 'function') {
      this.#defaultLayer = member.layer ?? outerLayer;
      // A member's draw method may draw a collection that holds the member itself.
      this.#membersBeingDrawn.add(member);
      member.draw(this, this.#ram);
      this.#membersBeingDrawn.delete(member);
    } else {
      this.sprite(member.sprite!, x, y, styleOf(member));
    }
    this.#defaultLayer = outerLayer;
    this.#shift = outerShift;
  }

  #add({ layer }: Placing, call: DrawCall): void {
    this.#layers.add(layer ?? this.#defaultLayer, this.#clip, call);
  }

  #visibleArea(): Readonly<Box> {
    return this.#clip ?? { x: 0, y: 0, ...this.#ram.rom.screen };
  }

  #onScreen({ 0: x, 1: y }: Pixel, { parallax = 1 }: Placing): Pixel {
    const { camera } = this;
    return [x + this.#shift.x - Math.floor(camera.x * parallax), y + this.#shift.y - Math.floor(camera.y * parallax)];
  }
}

/** The part of a box that lies on the screen, in whole pixels. */
function partOnScreen(box: Readonly<Box>, { width, height }: Size): Box {
  const nearest = (x: number, y: number): Pixel =>
    pixelOf(Math.max(0, Math.min(width, x)), Math.max(0, Math.min(height, y)));
  const [x, y] = nearest(box.x, box.y);
  const [right, bottom] = nearest(box.x + box.width, box.y + box.height);
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}
