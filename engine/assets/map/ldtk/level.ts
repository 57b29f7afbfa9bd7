import * as v from 'valibot';
import { locate, quote, UserError } from '../../../../common/errors.js';
import type { Tilemap } from '../../../helpers/tilemap.js';
import type { LdtkEntity, LdtkLevel } from '../../../render/maps/ldtk-project.js';
import type {
  MapDetails,
  ObjectDetails,
  TiledLayer,
  TiledPicture,
  TiledPoint,
  TiledProperties,
} from '../../../render/maps/tiled-map.js';
import type { Bitmap } from '../../../render/raster/bitmap.js';
import { inherit, unhashed } from '../../common/unhashed.js';
import type { Images } from '../images.js';
import { layerTilemap } from '../layer-tilemap.js';
import { backgroundPicture, entityPicture } from './pictures.js';
import { type EntityData, type LayerData, type LevelData, type ProjectData, rectSchema } from './schema.js';
import { readTileLayer } from './tile-layer.js';
import type { Tilesets } from './tilesets.js';

/** What a level gets from its world. */
export type Place = Pick<LdtkLevel, 'name' | 'world' | 'worldX' | 'worldY' | 'neighbours'>;

const PLAIN_LAYER = {
  type: '',
  properties: {},
  groups: [],
  visible: true,
  opacity: 1,
  offset: { x: 0, y: 0 },
  parallax: { x: 1, y: 1 },
  pictures: [],
};

/** Turns a project's levels into maps. */
export class LevelReader {
  readonly #backgrounds = new Map<string, Bitmap>();
  readonly #path: string;
  readonly #project: ProjectData;
  readonly #images: Images;
  readonly #tilesets: Tilesets;

  constructor(path: string, project: ProjectData, images: Images, tilesets: Tilesets) {
    this.#path = path;
    this.#project = project;
    this.#images = images;
    this.#tilesets = tilesets;
  }

  read(level: LevelData, place: Place): LdtkLevel {
    const tilemaps = new Map<string, Tilemap>();
    const objects: LdtkEntity[] = [];
    const centre = { x: level.pxWid / 2, y: level.pxHei / 2 };
    const background = this.#background(level);
    // LDtk lists the top layer first.
    const layers = locate(`${this.#path}: level ${quote(place.name)}`, () =>
      [...level.layerInstances].reverse().map((layer) => this.#layer(layer, centre, tilemaps, objects)),
    );
    const details: MapDetails = {
      type: '',
      orientation: 'orthogonal',
      allLayers: [...background, ...layers],
      tilesets: this.#tilesets.summaries,
      backgroundColor: level.__bgColor?.toLowerCase() ?? null,
      origin: { x: 0, y: 0 },
      parallaxOrigin: centre,
      renderOrder: 'right-down',
    };
    // Each layer has its own grid. The level's is that of its first IntGrid, which is usually the walls.
    const main = level.layerInstances.find(({ __type }) => __type === 'IntGrid') ?? level.layerInstances.at(-1);
    const size = main?.__gridSize ?? this.#project.defaultGridSize;
    return inherit(unhashed(details), {
      ...place,
      iid: level.iid,
      worldDepth: level.worldDepth,
      pixelWidth: level.pxWid,
      pixelHeight: level.pxHei,
      width: Math.ceil(level.pxWid / size),
      height: Math.ceil(level.pxHei / size),
      tileWidth: size,
      tileHeight: size,
      layers: Object.fromEntries(tilemaps),
      objects,
      tileset: this.#tilesets.tiles,
      properties: this.#propertiesOf(level),
    });
  }

  #background(level: LevelData): TiledLayer[] {
    const { bgRelPath: file } = level;
    if (!file) return [];
    if (!this.#backgrounds.has(file)) this.#backgrounds.set(file, this.#images.read(this.#path, file).whole());
    const image = this.#backgrounds.get(file)!;
    // LDtk saves no position for an image that it could not find.
    const picture = level.__bgPos ? backgroundPicture(image, level, this.#images) : { sprite: image, x: 0, y: 0 };
    return [{ ...PLAIN_LAYER, kind: 'image', name: 'background image', pictures: [picture] }];
  }

  /** Adds the layer's tilemap to `tilemaps`, or its entities to `objects`. */
  #layer(data: LayerData, centre: TiledPoint, tilemaps: Map<string, Tilemap>, objects: LdtkEntity[]): TiledLayer {
    const { __identifier: name, __type: type, __opacity: opacity, visible } = data;
    const definition = definitionOf(this.#project.defs.layers, data.layerDefUid, name);
    const { parallaxFactorX, parallaxFactorY, parallaxScaling } = definition;
    const shift = { x: data.__pxTotalOffsetX, y: data.__pxTotalOffsetY };
    const scale = parallaxScaling ? Math.max(0.01, 1 - parallaxFactorX) : 1;
    // The parallax of a layer that may be scaled counts from the level's corner, and not from its centre.
    const from = parallaxScaling ? centre : { x: 0, y: 0 };
    const offset = { x: scale * shift.x + parallaxFactorX * from.x, y: scale * shift.y + parallaxFactorY * from.y };
    const parallax = { x: 1 - parallaxFactorX, y: 1 - parallaxFactorY };
    const layer = { ...PLAIN_LAYER, name, type, visible, opacity, offset, parallax };
    if (type !== 'Entities') {
      const { tilemap, ...drawing } = readTileLayer(data, definition, scale, this.#tilesets);
      tilemaps.set(name, layerTilemap(tilemap, shift));
      return { ...layer, kind: 'tiles', ...drawing };
    }
    const pictures = data.entityInstances.flatMap((entity) => {
      const object = this.#entity(entity, data, objects.length + 1);
      objects.push(object);
      return object.tile ? this.#picture(entity, object.tile, scale) : [];
    });
    return { ...layer, kind: 'objects', pictures };
  }

  #entity(data: EntityData, layer: LayerData, id: number): LdtkEntity {
    const {
      __identifier: name,
      __tags: tags,
      __pivot: [x, y],
      iid,
      width,
      height,
    } = data;
    const tile = data.__tile ? this.#tilesets.numberOf(data.__tile) : 0;
    const upright = { points: [], rotation: 0, flipX: false, flipY: false };
    const details: ObjectDetails = {
      id,
      shape: tile ? 'tile' : 'rectangle',
      ...upright,
      visible: layer.visible,
      opacity: 1,
    };
    const corner = cornerOf(data);
    return inherit(unhashed({ ...details, tags, pivot: { x, y } }), {
      name,
      type: name,
      iid,
      layer: layer.__identifier,
      x: corner.x + layer.__pxTotalOffsetX,
      y: corner.y + layer.__pxTotalOffsetY,
      width,
      height,
      tile,
      properties: this.#propertiesOf(data),
    });
  }

  #picture(entity: EntityData, tile: number, scale: number): TiledPicture {
    const definition = definitionOf(this.#project.defs.entities, entity.defUid, entity.__identifier);
    const picture = entityPicture(this.#tilesets.find(tile), entity, definition, this.#images);
    const corner = cornerOf(entity);
    const [x, y] = [Math.round(scale * (corner.x + picture.x)), Math.round(scale * (corner.y + picture.y))];
    return { ...picture, x, y, ...(scale !== 1 && { scale: { x: scale, y: scale } }) };
  }

  /** Fields keep the form that LDtk gives them. One that holds a tile also gets that tile's number. */
  #propertiesOf({ fieldInstances }: LevelData | EntityData): TiledProperties {
    const numbered = (value: unknown) =>
      v.is(rectSchema, value) ? { ...value, tile: this.#tilesets.numberOf(value) } : value;
    const fields = fieldInstances.map(({ __identifier, __value }) => [
      __identifier,
      Array.isArray(__value) ? __value.map(numbered) : numbered(__value),
    ]);
    return Object.fromEntries(fields);
  }
}

function cornerOf({ px, __pivot: pivot, width, height }: EntityData): TiledPoint {
  return { x: px[0] - pivot[0] * width, y: px[1] - pivot[1] * height };
}

function definitionOf<Definition extends { uid: number }>(
  all: Definition[],
  uid: number | undefined,
  name: string,
): Definition {
  const found = all.find((definition) => definition.uid === uid);
  if (found) return found;
  throw new UserError(`${quote(name)} has no definition. Open the project in LDtk and save it again.`);
}
