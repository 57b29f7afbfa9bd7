import { type Animation, type Bitmap, render } from 'rcade';
import art from './art.png';
import backdrops from './backdrops.png';
import logo from './logo.png';

/** Indices of the default palette, which has every colour that the pictures use. */
export const COLOR = { ink: 1, paper: 2, red: 3, orange: 4, yellow: 5, grey: 14 } as const;

const CELLS = render.sheet(art, 8, 8);
const CELLS_IN_A_ROW = 8;

/** Everything in the sheet faces right. `flipX` turns it round. */
export const sprites = {
  logo,
  carrot: cell(1, 7),
  stand: cell(2, 0),
  run: animation(2, [1, 2], 10),
  rise: cell(2, 3),
  fall: cell(2, 4),
  hurt: cell(2, 5),
  heart: cell(2, 6),
  beetle: animation(3, [0, 1], 6),
  hedgehog: animation(3, [2, 3], 4),
  bat: animation(3, [4, 5], 8),
  flagDown: cell(3, 6),
  flagUp: cell(3, 7),
};

/** A row of backdrops.png is a sky, a far strip and a near one. These are their shares of the camera's movement. */
export const PARALLAXES = [0, 0.25, 0.5];
/** A strip is taller than the screen, to leave it room to move up and down. */
export const STRIPS = render.sheet(backdrops, 128, 84);

function cell(row: number, column: number): Bitmap {
  return CELLS[row * CELLS_IN_A_ROW + column]!;
}

function animation(row: number, columns: number[], framerate: number): Animation {
  return { frames: columns.map((column) => cell(row, column)), framerate };
}
