import { type Tilemap, tilemap } from 'rcade';
import type { Point } from './geometry.js';

export const TILE_SIZE = 4;
export const [FLOOR, WALL, CRATE, BARREL] = [0, 1, 2, 3];
export const ARENA_SIZE = { width: 128, height: 64 };
export const MIDDLE: Point = { x: ARENA_SIZE.width / 2, y: ARENA_SIZE.height / 2 };

/** By seat. The first two face each other across the diagonal. */
export const STARTS: readonly Point[] = [
  { x: 11, y: 11 },
  { x: 117, y: 53 },
  { x: 117, y: 11 },
  { x: 11, y: 53 },
];

/** Mirrors a top left quarter both ways, so that no corner is better than another. */
function mirrored(quarter: string[]): Tilemap {
  const top = quarter.map((row) => row + [...row].reverse().join(''));
  const rows = [...top, ...[...top].reverse()];
  return tilemap.make(rows, { lookup: { '#': WALL, x: CRATE, o: BARREL }, tileWidth: TILE_SIZE });
}

// biome-ignore format: maps
export const ARENAS = [
  {
    name: 'the yard',
    map: mirrored([
      '################',
      '#..............x',
      '#..............x',
      '#......##......o',
      '#......##.......',
      '#......xx.......',
      '#...........x...',
      '#xxo........x..#',
    ]),
  },
  {
    name: 'the dunes',
    map: mirrored([
      '################',
      '#.......#.......',
      '#.......#.......',
      '#.......x.......',
      '#.......x...##..',
      '#..............x',
      '#.............xx',
      '###xx...o.....xo',
    ]),
  },
  {
    name: 'the garden',
    map: mirrored([
      '################',
      '#..............#',
      '#..............#',
      '#.....x....o....',
      '#.....#.........',
      '#..x###.........',
      '#..........##x..',
      '#..........x....',
    ]),
  },
  {
    name: 'the depot',
    map: mirrored([
      '################',
      '#.......xo......',
      '#.......x.......',
      '#...........#...',
      '#...........#xox',
      '#....##.........',
      '#xo..#..........',
      '#x...x...ox.....',
    ]),
  },
];
