import { locate, quote } from '../../../../common/errors.js';
import { uniqueNames } from '../../../../common/text.js';
import type { Box } from '../../../helpers/box.js';
import { TILE_NUMBER, type Tilemap } from '../../../helpers/tilemap.js';
import type { TiledLayer, TiledObject, TiledPicture } from '../../../render/maps/tiled-map.js';
import type { ImportJob } from '../../common/import-job.js';
import type { Images } from '../images.js';
import { layerTilemap } from '../layer-tilemap.js';
import { keyOf, parseColor, propertiesOf } from './document.js';
import { tilesOf } from './grid.js';
import { objectOf, pictureOf } from './objects.js';
import { type Projection, projectionOf } from './projection.js';
import type { LayerData, MapData } from './schema.js';
import { Templates } from './templates.js';
import type { Tilesets } from './tilesets.js';
import { multiply, NO_TINT, Tint } from './tint.js';

/** What a group passes on to the layers in it. */
type Inherited = Pick<TiledLayer, 'groups' | 'visible' | 'opacity' | 'offset' | 'parallax'> & { readonly tint: number };

/** A repeating image is widened to about this many pixels, so that few copies fill the screen. */
const MIN_REPEAT = 64;

/** Reads the tree of a map's layers into flat lists. Positions count from the top left corner of `bounds`. */
export class LayerReader {
  readonly tilemaps = new Map<string, Tilemap>();
  readonly objects: TiledObject[] = [];
  readonly allLayers: TiledLayer[] = [];
  readonly #uniqueName = uniqueNames();
  readonly #path: string;
  readonly #job: ImportJob;
  readonly #map: MapData;
  readonly #bounds: Box;
  readonly #projection: Projection;
  readonly #images: Images;
  readonly #tilesets: Tilesets;
  readonly #templates: Templates;

  constructor(path: string, job: ImportJob, map: MapData, bounds: Box, images: Images, tilesets: Tilesets) {
    this.#path = path;
    this.#job = job;
    this.#map = map;
    this.#bounds = bounds;
    this.#projection = projectionOf(map, bounds);
    this.#images = images;
    this.#tilesets = tilesets;
    this.#templates = new Templates(path, job, tilesets);
    const top = { groups: [], visible: true, opacity: 1, offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 } };
    for (const layer of map.layers) this.#read(layer, { ...top, tint: NO_TINT });
  }

  #read(data: LayerData, parent: Inherited): void {
    const inherited = combine(data, parent);
    const { tint, ...settings } = inherited;
    const layer = { name: data.name, type: data.class, properties: propertiesOf(data), ...settings, pictures: [] };
    if (data.mode !== 'normal') this.#warn(data, `the blend mode ${quote(data.mode)} is drawn as normal.`);
    if (data.type === 'tilelayer') {
      this.allLayers.push({ kind: 'tiles', ...layer, ...this.#readTiles(data, inherited) });
    } else if (data.type === 'imagelayer') {
      this.allLayers.push({ kind: 'image', ...layer, pictures: data.image ? [this.#readImage(data, tint)] : [] });
    } else if (data.type === 'objectgroup' || data.objects.length > 0) {
      this.allLayers.push({ kind: 'objects', ...layer, pictures: this.#readObjects(data, inherited) });
    } else if (data.type === 'group') {
      this.allLayers.push({ kind: 'group', ...layer });
      for (const member of data.layers) this.#read(member, { ...inherited, groups: [...parent.groups, data.name] });
    } else {
      this.#warn(data, `its type ${quote(data.type)} is unknown, so it was left out.`);
    }
  }

  #readTiles(data: LayerData, { offset, tint }: Inherited): Pick<TiledLayer, 'name' | 'offset' | 'tileset'> {
    const { tilewidth: tileWidth, tileheight: tileHeight, infinite } = this.#map;
    const { width, height } = this.#bounds;
    const tiles = locate(`${this.#path}: layer ${quote(data.name)}`, () => tilesOf(data, this.#bounds, infinite));
    const unknown = tiles.find((tile) => this.#isUnknown(tile));
    if (unknown) this.#warn(data, `it uses tile ${unknown & TILE_NUMBER}, which is in no tileset.`);

    const name = this.#uniqueName(data.name);
    if (name !== data.name) this.#warn(data, `another tile layer has this name, so it was renamed ${quote(name)}.`);
    const { grid } = this.#projection;
    const { across, down } = grid ?? { across: { x: tileWidth, y: 0 }, down: { x: 0, y: tileHeight } };
    const along = (axis: 'x' | 'y'): number => offset[axis] + data.x * across[axis] + data.y * down[axis];
    const placed = { name, offset: { x: along('x'), y: along('y') } };
    this.tilemaps.set(name, layerTilemap({ width, height, tileWidth, tileHeight, tiles }, placed.offset, grid));

    if (tint === NO_TINT) return placed;
    const tinter = new Tint(tint);
    return { ...placed, tileset: this.#tilesets.list().map((tile) => tile && tinter.tile(tile)) };
  }

  #readImage(data: LayerData, tint: number): TiledPicture {
    const { image, repeatx, repeaty } = data;
    // Before Tiled had offsets, x and y placed the image. Tiled still writes them, but then ignores them.
    const { x, y } = data.offsetx === undefined ? data : { x: 0, y: 0 };
    const bitmap = this.#images.read(this.#path, image, keyOf(data)).whole();
    const widen = (side: number, repeats: boolean): number => (repeats ? side * Math.ceil(MIN_REPEAT / side) : side);
    const size = { width: widen(bitmap.width, repeatx), height: widen(bitmap.height, repeaty) };
    const wrap = (x: number, y: number) => ({ x: x % bitmap.width, y: y % bitmap.height });
    const widened = repeatx || repeaty ? this.#images.resample(bitmap, size, wrap) : bitmap;
    const sprite = new Tint(tint).sprite(widened);
    this.#job.share([sprite]);
    return this.#fromTopLeft({
      sprite,
      x,
      y,
      ...(repeatx && { repeatX: size.width }),
      ...(repeaty && { repeatY: size.height }),
    });
  }

  #readObjects(data: LayerData, { offset, visible, tint }: Inherited): TiledPicture[] {
    const { project } = this.#projection;
    const layer = { name: data.name, offset: this.#fromTopLeft(offset), visible, project };
    const objects = data.objects.map((object) => this.#templates.apply(object));
    const tileOf = ({ gid = 0 }) => this.#tilesets.find(gid & TILE_NUMBER);
    for (const object of objects) {
      const { id, gid = 0 } = object;
      if (this.#isUnknown(gid))
        this.#warn(data, `object ${id} uses tile ${gid & TILE_NUMBER}, which is in no tileset.`);
      this.objects.push(objectOf(object, layer, tileOf(object)));
    }

    const shown = objects.filter((object) => object.visible !== false && tileOf(object));
    if (data.draworder === 'topdown') shown.sort((a, b) => (a.y ?? 0) - (b.y ?? 0));
    const tinter = new Tint(tint);
    return shown.map((object) => {
      const picture = pictureOf(object, layer, tileOf(object)!);
      return this.#fromTopLeft({ ...picture, sprite: tinter.sprite(picture.sprite) });
    });
  }

  #isUnknown(tile: number): boolean {
    return (tile & TILE_NUMBER) !== 0 && !this.#tilesets.find(tile & TILE_NUMBER);
  }

  #fromTopLeft<Point extends { x: number; y: number }>(point: Point): Point {
    const { x, y } = this.#projection.origin;
    return { ...point, x: point.x - x, y: point.y - y };
  }

  #warn({ name }: LayerData, message: string): void {
    this.#job.warn(this.#path, `layer ${quote(name)}: ${message}`);
  }
}

function combine(layer: LayerData, parent: Inherited): Inherited {
  const { rgb, alpha } = parseColor(layer.tintcolor ?? '#ffffff');
  return {
    groups: parent.groups,
    visible: parent.visible && layer.visible,
    opacity: parent.opacity * layer.opacity * alpha,
    offset: { x: parent.offset.x + (layer.offsetx ?? 0), y: parent.offset.y + layer.offsety },
    parallax: { x: parent.parallax.x * layer.parallaxx, y: parent.parallax.y * layer.parallaxy },
    tint: multiply(rgb, parent.tint),
  };
}
