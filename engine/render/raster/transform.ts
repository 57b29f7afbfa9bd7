import { quote, UserError } from '../../../common/errors.js';
import type { Box } from '../../helpers/box.js';
import { type Bitmap, createBitmap, overlay } from './bitmap.js';
import type { Effects } from './effects.js';

export interface Orientation {
  /** Mirrors left and right. Flips apply before turns. */
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** Quarter turns, clockwise. */
  readonly turns?: number;
}

/** What each value of a tile's three flip bits means. A flip over the diagonal is a flip and a turn. */
export const TILE_FLIPS: readonly (Orientation & Effects)[] = [
  {},
  { flipY: true, turns: 1 },
  { flipY: true },
  { turns: 3 },
  { flipX: true },
  { turns: 1 },
  { turns: 2 },
  { flipX: true, turns: 1 },
  // A hexagonal tile can also be turned by sixths, with each pair of flips.
  ...[1, 2, 3].flatMap((sixths) =>
    [0, 1, 2, 3].map((bits) => ({
      flipX: bits > 1,
      flipY: bits % 2 === 1,
      angle: (sixths * Math.PI) / 3,
      origin: 'center' as const,
    })),
  ),
];

/** A transparent bitmap with the palette of another, so that the parts of an imported picture keep its colours. */
function blankLike({ palette }: Bitmap, width: number, height: number): Bitmap {
  return palette ? { ...createBitmap(width, height), palette } : createBitmap(width, height);
}

/** Copies a bitmap, or a part of it. */
export function copy(
  bitmap: Bitmap,
  { x = 0, y = 0, width = bitmap.width - x, height = bitmap.height - y }: Partial<Box> = {},
): Bitmap {
  return overlay(blankLike(bitmap, width, height), bitmap, -x, -y);
}

/** Cuts a sprite sheet into cells, from left to right and then from top to bottom. */
export function sheet(
  bitmap: Bitmap,
  width: number,
  height: number = width,
  { margin = 0, spacing = 0 } = {},
): Bitmap[] {
  if (![width - 1, height - 1, margin, spacing].every((size) => Number.isInteger(size) && size >= 0)) {
    throw new UserError(
      `render.sheet needs the size of a cell in whole pixels, not ${quote(width)} by ${quote(height)}.`,
    );
  }
  const cells: Bitmap[] = [];
  for (let y = margin; y + height <= bitmap.height; y += height + spacing) {
    for (let x = margin; x + width <= bitmap.width; x += width + spacing)
      cells.push(copy(bitmap, { x, y, width, height }));
  }
  return cells;
}

/** Makes a flipped and turned copy of a bitmap. */
export function transform(bitmap: Bitmap, { flipX = false, flipY = false, turns = 0 }: Orientation): Bitmap {
  if (!Number.isInteger(turns))
    throw new UserError(`turns counts whole quarter turns, so it cannot be ${quote(turns)}. Use angle for the rest.`);
  const { width, height, pixels } = bitmap;
  const sideways = (turns & 1) === 1;
  const turned = sideways ? blankLike(bitmap, height, width) : blankLike(bitmap, width, height);
  // A half turn is the same as flipping both ways.
  const [mirrorX, mirrorY] = [!flipX !== !(turns & 2), !flipY !== !(turns & 2)];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const x = mirrorX ? width - 1 - column : column;
      const y = mirrorY ? height - 1 - row : row;
      turned.pixels[sideways ? x * height + (height - 1 - y) : y * width + x] = pixels[row * width + column]!;
    }
  }
  return turned;
}
