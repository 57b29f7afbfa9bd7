import { isObject } from '../../../common/objects.js';
import { TILE_NUMBER } from '../../helpers/tilemap.js';
import type { TiledMap } from './tiled-map.js';

export function isMap(value: unknown): value is TiledMap {
  return isObject(value) && 'allLayers' in value && 'tileset' in value;
}

/** The tiles and pictures that a map's layers and objects show, hidden ones included. */
export function spritesUsedBy({ allLayers, layers, objects, tileset }: TiledMap): unknown[] {
  const tilesOf = (cells: Iterable<number>, from = tileset): unknown[] =>
    Array.from(new Set(cells), (cell) => from[(cell & TILE_NUMBER) - 1]);
  const inLayers = allLayers.map((layer) => {
    if (layer.kind !== 'tiles') return layer.pictures;
    return layer.placed ? tilesOf(layer.placed.tiles) : tilesOf(layers[layer.name]!.tiles, layer.tileset);
  });
  return [...inLayers, tilesOf(objects.map(({ tile }) => tile))];
}
