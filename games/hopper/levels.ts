// To add a level, save a copy of a map from Tiled, and list it in LEVELS. A map has:
// - the tile layers `ground`, which the hero touches, and `scenery`, which is only drawn;
// - objects of the classes `start`, `burrow`, `flag`, `beetle`, `hedgehog` and `bat`, the last with a `range`;
// - the properties `title`, `music` (a name in sounds.ts) and `backdrop` (a row of backdrops.png, from 0).
import type { TiledMap, TiledObject, Tilemap } from 'rcade';
import cavern from './levels/cavern.tmj';
import meadow from './levels/meadow.tmj';
import peaks from './levels/peaks.tmj';

/** A tile's number is its place in art.png, from 1. That is one more than the ID that Tiled shows. */
export const TILE = { empty: 0, lastRock: 12, ledge: 13, spikes: 14, mushroom: 15, carrot: 16 } as const;

export interface Level {
  title: string;
  music: string;
  backdrop: number;
  /** In pixels. */
  width: number;
  height: number;
  ground: Tilemap;
  scenery: Tilemap;
  tileset: TiledMap['tileset'];
  objects: readonly TiledObject[];
  start: TiledObject;
  burrow: TiledObject;
  flags: TiledObject[];
  carrots: number;
}

export const LEVELS: readonly Level[] = [meadow, cavern, peaks].map(readLevel);

function readLevel(map: TiledMap): Level {
  const { layers, objects, properties, tileset } = map;
  const { ground, scenery } = layers;
  const start = objects.find(({ type }) => type === 'start');
  const burrow = objects.find(({ type }) => type === 'burrow');
  if (!ground || !scenery || !start || !burrow)
    throw new Error(`"${properties.title}" needs the layers ground and scenery, a start and a burrow.`);
  return {
    title: String(properties.title),
    music: String(properties.music),
    backdrop: Number(properties.backdrop),
    width: map.width * map.tileWidth,
    height: map.height * map.tileHeight,
    ground,
    scenery,
    tileset,
    objects,
    start,
    burrow,
    flags: objects.filter(({ type }) => type === 'flag'),
    carrots: ground.tiles.filter((tile) => tile === TILE.carrot).length,
  };
}

export function isRock(tile: number): boolean {
  return tile !== TILE.empty && tile <= TILE.lastRock;
}

export function isFloor(tile: number): boolean {
  return isRock(tile) || tile === TILE.ledge;
}
