import type { Box } from '../../../helpers/box.js';
import { math } from '../../../helpers/math.js';
import type { Size } from '../../../helpers/size.js';
import { FLIP_X, FLIP_Y, TILE_NUMBER } from '../../../helpers/tilemap.js';
import type {
  ObjectDetails,
  TiledObject,
  TiledPicture,
  TiledPoint,
  TiledProperties,
} from '../../../render/maps/tiled-map.js';
import type { Sprite } from '../../../render/sprites/sprite.js';
import { inherit, unhashed } from '../../common/unhashed.js';
import { propertiesOf } from './document.js';
import type { Projection } from './projection.js';
import type { ObjectData, TilesetData } from './schema.js';

/** What an object takes from its tile. */
export interface ObjectTile extends Size {
  readonly type: string;
  readonly properties: TiledProperties;
  /** The tile or its animation. */
  readonly sprite: Sprite;
  readonly tileset: TilesetData;
}

/** What an object takes from its layer. */
export interface ObjectLayer {
  readonly name: string;
  readonly offset: TiledPoint;
  readonly visible: boolean;
  readonly project?: Projection['project'];
}

export const SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;

/** `data` already has the fields of its template. */
export function objectOf(data: ObjectData, layer: ObjectLayer, tile?: ObjectTile): TiledObject {
  const { id = 0, name, gid = 0, rotation = 0, opacity = 1, visible = true } = data;
  const { x, y } = positionOf(data, layer);
  const outline = data.polygon ?? data.polyline;
  const unrotated = unrotatedBoxOf(data, layer, tile);
  // On an isometric map, shapes lie on the ground, but tiles and text stand upright.
  const slant = gid || data.text || data.point ? undefined : layer.project;
  const isSkewed = rotation !== 0 || slant !== undefined;
  const corners = (outline ?? (isSkewed ? cornersOf(unrotated) : [])).map((point) =>
    rotated(slant ? difference(slant(point), slant({ x: 0, y: 0 })) : point, rotation),
  );
  const box = isSkewed && !outline ? boxAround(corners) : unrotated;
  const { text, ...textStyle } = data.text ?? {};
  const details: ObjectDetails = {
    id,
    shape: gid ? 'tile' : (SHAPES.find((shape) => data[shape]) ?? 'rectangle'),
    points: corners.map((corner) => difference(corner, box)),
    rotation,
    ...flipsOf(data),
    visible: visible && layer.visible,
    opacity,
    ...(data.text && { text, textStyle: textStyle as TiledProperties }),
  };
  // Without these, two objects that the editor shows differently would look alike in `--state`.
  const enumerable = (['rotation', 'flipX', 'flipY'] as const).filter((key) => details[key]);
  const properties = propertiesOf(data);
  return inherit(unhashed(details, enumerable), {
    name,
    type: data.type || data.class || tile?.type || '',
    layer: layer.name,
    x: x + box.x + layer.offset.x,
    y: y + box.y + layer.offset.y,
    width: box.width,
    height: box.height,
    tile: gid & TILE_NUMBER,
    // The hash counts the order of keys, so the object's own come first.
    properties: { ...properties, ...tile?.properties, ...properties },
  });
}

/** How Tiled draws a tile object, relative to its layer. */
export function pictureOf(data: ObjectData, layer: ObjectLayer, tile: ObjectTile): TiledPicture {
  const { rotation = 0, opacity = 1 } = data;
  const { x, y } = positionOf(data, layer);
  const box = unrotatedBoxOf(data, layer, tile);
  const scale = scaleToFill(box, tile, tile.tileset);
  const corner = rotated(
    { x: box.x + (box.width - scale.x * tile.width) / 2, y: box.y + (box.height - scale.y * tile.height) / 2 },
    rotation,
  );
  const angle = (rotation * Math.PI) / 180;
  const position = { x: Math.round(x + corner.x), y: Math.round(y + corner.y) };
  const isPlain = scale.x === 1 && scale.y === 1 && angle === 0;
  return { sprite: tile.sprite, ...position, ...flipsOf(data), ...(!isPlain && { scale, angle }), opacity };
}

/** The factors by which a tileset scales one of its tiles to fill an area. */
export function scaleToFill(area: Size, tile: Size, { fillmode }: TilesetData): TiledPoint {
  const [x, y] = [area.width / tile.width, area.height / tile.height];
  return fillmode === 'stretch' ? { x, y } : { x: Math.min(x, y), y: Math.min(x, y) };
}

function positionOf({ x = 0, y = 0 }: ObjectData, { project }: ObjectLayer): TiledPoint {
  return project ? project({ x, y }) : { x, y };
}

function difference(a: TiledPoint, b: TiledPoint): TiledPoint {
  return { x: a.x - b.x, y: a.y - b.y };
}

function flipsOf({ gid = 0 }: ObjectData): { flipX: boolean; flipY: boolean } {
  return { flipX: (gid & FLIP_X) !== 0, flipY: (gid & FLIP_Y) !== 0 };
}

/** Relative to the object's position, which is the point that Tiled rotates it about. */
function unrotatedBoxOf(data: ObjectData, layer: ObjectLayer, tile: ObjectTile | undefined): Box {
  const [width, height] = [data.width || (tile?.width ?? 0), data.height || (tile?.height ?? 0)];
  if (!tile) return { x: 0, y: data.gid ? -height : 0, width, height };
  const { objectalignment, tileoffset } = tile.tileset;
  const usual = layer.project ? 'bottom' : 'bottomleft';
  const anchor = objectalignment === 'unspecified' ? usual : objectalignment;
  const across = anchor.endsWith('left') ? 0 : anchor.endsWith('right') ? 1 : 0.5;
  const down = anchor.startsWith('top') ? 0 : anchor.startsWith('bottom') ? 1 : 0.5;
  const scale = scaleToFill({ width, height }, tile, tile.tileset);
  return { x: tileoffset.x * scale.x - across * width, y: tileoffset.y * scale.y - down * height, width, height };
}

function cornersOf({ x, y, width, height }: Box): TiledPoint[] {
  const [right, bottom] = [x + width, y + height];
  // biome-ignore format: clockwise
  return [{ x, y }, { x: right, y }, { x: right, y: bottom }, { x, y: bottom }];
}

function boxAround(points: readonly TiledPoint[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The result may reach the RAM, so this uses `math`, which is the same on every machine. Quarter turns are exact. */
function rotated({ x, y }: TiledPoint, degrees: number): TiledPoint {
  const angle = ((degrees % 360) * Math.PI) / 180;
  const snap = (value: number): number => (degrees % 90 === 0 ? Math.round(value) : value);
  const [cos, sin] = [snap(math.cos(angle)), snap(math.sin(angle))];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
