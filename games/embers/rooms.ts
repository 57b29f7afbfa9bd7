import { box, tilemap } from 'rcade';
import type { Circle, Point } from './geometry.js';
import cellar from './rooms/cellar.tmx';
import cistern from './rooms/cistern.tmx';
import hearth from './rooms/hearth.tmx';
import icehouse from './rooms/icehouse.tmx';
import nest from './rooms/nest.tmx';
import vault from './rooms/vault.tmx';
import well from './rooms/well.tmx';
import woodpile from './rooms/woodpile.tmx';
import type { Room } from './state.js';

/** Each map has the tile layers `floor` and `things`, and the object layers `places`, `wave 1`, `wave 2` and so on. */
export const MAPS = [hearth, cellar, woodpile, cistern, icehouse, vault, well, nest];
export const HEARTH = 0;
export const NEST = MAPS.length - 1;
const TILE = hearth.tileWidth;

/** The properties that a tile can have in Tiled. */
interface Terrain {
  /** It stops everything. */
  solid?: boolean;
  /** It stops whatever walks. */
  deep?: boolean;
  /** A spark removes it. */
  burns?: boolean;
  /** It is removed when the room is won. */
  gate?: boolean;
  /** How quickly a hero on it can change speed, from 0 to 1. */
  grip?: number;
  /** A factor on a hero's speed. */
  pace?: number;
}

const OPEN_FLOOR: Terrain = {};

function terrainOf(tile: number): Terrain {
  return hearth.tileset[tile - 1]?.properties ?? OPEN_FLOOR;
}

export function terrainAt(room: Room, { x, y }: Point): Terrain {
  return terrainOf(tilemap.get(room.things, Math.floor(x / TILE), Math.floor(y / TILE)));
}

export function clearTileAt(room: Room, { x, y }: Point): void {
  tilemap.set(room.things, Math.floor(x / TILE), Math.floor(y / TILE), 0);
}

export function newRoom(index: number, enteredAt: number): Room {
  const things = tilemap.copy(MAPS[index]!.layers.things!);
  const contents = { foes: [], sparks: [], hail: [], pickups: [], actors: [], bursts: [] };
  return { index, things, enteredAt, wave: 0, toCome: 0, isOpen: false, ...contents };
}

export function startOf(room: Room): Point {
  const { x, y } = MAPS[room.index]!.objects.find(({ type }) => type === 'start')!;
  return { x, y };
}

export function openGate(room: Room): void {
  const { tiles } = room.things;
  for (let index = 0; index < tiles.length; index++) if (terrainOf(tiles[index]!).gate) tiles[index] = 0;
  room.isOpen = true;
}

const stopsWalkers = (tile: number): boolean => Boolean(terrainOf(tile).solid || terrainOf(tile).deep);
const stopsFliers = (tile: number): boolean => Boolean(terrainOf(tile).solid);

/** Moves a body, and slides it along whatever is in its way. Returns whether something was. */
export function slide(room: Room, body: Circle, step: Point, flies = false): boolean {
  // Every body fits through a gap of one tile, whatever its radius.
  const feet = { x: body.x - 3, y: body.y - 3, width: 6, height: 6 };
  const { left, right, up, down } = box.move(feet, step.x, step.y, room.things, flies ? stopsFliers : stopsWalkers);
  body.x = feet.x + 3;
  body.y = feet.y + 3;
  return left || right || up || down;
}
