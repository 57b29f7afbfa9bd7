// Tiled's JSON format. A file in XML is converted to the same form before it is checked.
import * as v from 'valibot';
import { isObject } from '../../../../common/objects.js';
import { color, count, flag, integer, listOf, number, record, side, text } from '../json.js';

/** Before Tiled 1.2, these lists were objects. `itemOf` makes an item from a key and its value. */
const listOrObjectOf = <Item extends v.GenericSchema>(item: Item, itemOf: (key: string, value: object) => object) => {
  const toList = (input: unknown): unknown =>
    isObject(input) && !Array.isArray(input) ? Object.entries(input).map((entry) => itemOf(...entry)) : input;
  return v.optional(v.pipe(v.unknown(), v.transform(toList), v.array(item, 'a list')), []);
};

const oneOf = <const Choices extends string[]>(...choices: Choices) =>
  v.optional(v.picklist(choices, `one of ${choices.join(', ')}`), choices[0] as Choices[0]);

const point = record({ x: v.optional(number, 0), y: v.optional(number, 0) });

/** Tiled 1.9 saved a class as `class`. Other versions do so too, except for tiles and objects, which have `type`. */
const described = {
  name: v.optional(text, ''),
  class: v.optional(text, ''),
  properties: listOrObjectOf(record({ name: text, value: v.optional(v.unknown()) }), (name, value) => ({
    name,
    value,
  })),
};

/** A field that is left out comes from the object's template. */
const objectSchema = record({
  ...described,
  type: v.optional(text, ''),
  ...v.partial(
    record({
      id: count,
      gid: count,
      template: text,
      x: number,
      y: number,
      width: number,
      height: number,
      rotation: number,
      opacity: number,
      visible: flag,
      point: flag,
      ellipse: flag,
      capsule: flag,
      polygon: v.array(point, 'a list'),
      polyline: v.array(point, 'a list'),
      text: v.looseObject({ text: v.optional(text, '') }, 'an object'),
    }),
  ).entries,
});

/** Checking millions of tiles with a schema each would be slow. */
const tileData = v.custom<string | number[]>(
  (data) => typeof data === 'string' || (Array.isArray(data) && data.every(Number.isInteger)),
  'a list of tile numbers, or Base64',
);

const layerEntries = {
  ...described,
  type: v.optional(text, 'group'),
  visible: v.optional(flag, true),
  opacity: v.optional(number, 1),
  tintcolor: v.optional(color),
  mode: v.optional(text, 'normal'),
  x: v.optional(number, 0),
  y: v.optional(number, 0),
  offsetx: v.optional(number),
  offsety: v.optional(number, 0),
  parallaxx: v.optional(number, 1),
  parallaxy: v.optional(number, 1),
  data: v.optional(tileData, []),
  chunks: listOf(record({ x: integer, y: integer, width: side, height: side, data: tileData })),
  compression: oneOf('', 'zlib', 'gzip', 'zstd'),
  objects: listOf(objectSchema),
  draworder: oneOf('topdown', 'index'),
  image: v.optional(text, ''),
  transparentcolor: v.optional(color),
  repeatx: v.optional(flag, false),
  repeaty: v.optional(flag, false),
};

export type LayerData = v.InferOutput<ReturnType<typeof record<typeof layerEntries>>> & { layers: LayerData[] };

const layerSchema: v.GenericSchema<unknown, LayerData> = record({
  ...layerEntries,
  layers: listOf(v.lazy(() => layerSchema)),
});

const tileSchema = record({
  ...described,
  id: v.optional(count, 0),
  type: v.optional(text, ''),
  image: v.optional(text),
  transparentcolor: v.optional(color),
  x: v.optional(count, 0),
  y: v.optional(count, 0),
  width: v.optional(count),
  height: v.optional(count),
  objectgroup: v.optional(layerSchema),
  animation: listOf(record({ tileid: count, duration: count })),
});

export const tilesetSchema = record({
  ...described,
  firstgid: v.optional(side, 1),
  source: v.optional(text),
  image: v.optional(text),
  imagewidth: v.optional(count),
  transparentcolor: v.optional(color),
  tilewidth: v.optional(count, 0),
  tileheight: v.optional(count),
  margin: v.optional(count, 0),
  spacing: v.optional(count, 0),
  tileoffset: v.optional(point, {}),
  // biome-ignore format: a compass
  objectalignment: oneOf(
    'unspecified', 'topleft', 'top', 'topright', 'left', 'center', 'right', 'bottomleft', 'bottom', 'bottomright',
  ),
  tilerendersize: oneOf('tile', 'grid'),
  fillmode: oneOf('stretch', 'preserve-aspect-fit'),
  tiles: listOrObjectOf(tileSchema, (id, tile) => ({ ...tile, id: Number(id) })),
});

export const templateSchema = record({
  object: objectSchema,
  tileset: v.optional(record({ firstgid: v.optional(side, 1), source: text })),
});

export const mapSchema = record({
  ...described,
  orientation: oneOf('orthogonal', 'isometric', 'staggered', 'hexagonal'),
  staggeraxis: oneOf('y', 'x'),
  staggerindex: oneOf('odd', 'even'),
  hexsidelength: v.optional(integer, 0),
  renderorder: oneOf('right-down', 'right-up', 'left-down', 'left-up'),
  infinite: v.optional(flag, false),
  width: count,
  height: count,
  tilewidth: side,
  tileheight: side,
  backgroundcolor: v.optional(color),
  parallaxoriginx: v.optional(number, 0),
  parallaxoriginy: v.optional(number, 0),
  layers: v.array(layerSchema, 'a list'),
  tilesets: listOf(tilesetSchema),
});

/** Fields that only steer the editor, or that repeat what other fields say. Any other unknown field gets a warning. */
export const EDITOR_FIELDS: ReadonlySet<string> = new Set(
  `backgroundcolor color columns compressionlevel editorsettings encoding grid height id imageheight
  imagewidth locked nextlayerid nextobjectid probability propertytype propertytypes startx starty terrain
  terrains terraintypes tilecount tiledversion transformations type version wangsets width`.split(/\s+/),
);

export type MapData = v.InferOutput<typeof mapSchema>;
export type ObjectData = v.InferOutput<typeof objectSchema>;
export type TileData = v.InferOutput<typeof tileSchema>;
export type TilesetData = v.InferOutput<typeof tilesetSchema>;
