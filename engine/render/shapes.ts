import type { Bitmap } from './bitmap.js';

/**
 * Every shape is drawn as horizontal runs of one colour, clipped to the bitmap, and with whole-number
 * arithmetic only. Game code draws into the RAM with these, so their pixels must never change.
 */
function run({ width, height, pixels }: Bitmap, y: number, from: number, to: number, color: number): void {
  const left = Math.max(0, from);
  const right = Math.min(width - 1, to);
  if (y >= 0 && y < height && left <= right) pixels.fill(color, y * width + left, y * width + right + 1);
}

/** Calls `each` for the rows from `top` to `bottom` that the bitmap has, so a huge shape costs no more than a small one. */
function rows(bitmap: Bitmap, top: number, bottom: number, each: (y: number) => void): void {
  for (let y = Math.max(0, top); y <= Math.min(bitmap.height - 1, bottom); y++) each(y);
}

export type Corner = readonly [x: number, y: number];

export interface Pen {
  readonly color: number;
  readonly fill: boolean;
}

export function drawRect(bitmap: Bitmap, [x, y]: Corner, width: number, height: number, { color, fill }: Pen): void {
  if (width < 1) return;
  const [right, bottom] = [x + width - 1, y + height - 1];
  rows(bitmap, y, bottom, (row) => {
    if (fill || row === y || row === bottom) run(bitmap, row, x, right, color);
    else for (const side of [x, right]) run(bitmap, row, side, side, color);
  });
}

/** A radius of 0 is one pixel, and of 1 is a plus. */
export function drawCircle(bitmap: Bitmap, [x, y]: Corner, radius: number, { color, fill }: Pen): void {
  const reach = (dy: number): number =>
    dy > radius ? -1 : Math.floor(Math.sqrt(radius * radius + 0.8 * radius - dy * dy));
  rows(bitmap, y - radius, y + radius, (row) => {
    const outer = reach(Math.abs(row - y));
    const inner = fill ? 0 : Math.min(outer, reach(Math.abs(row - y) + 1) + 1);
    run(bitmap, row, x - outer, x - inner, color);
    run(bitmap, row, x + inner, x + outer, color);
  });
}

/** Both ends are included, and the pixels are the same whichever end comes first. */
export function drawLine(bitmap: Bitmap, a: Corner, b: Corner, color: number): void {
  rows(bitmap, Math.min(a[1], b[1]), Math.max(a[1], b[1]), (y) => run(bitmap, y, ...spanOfLine(a, b, y)!, color));
}

/** A filled triangle covers exactly its outline and what that encloses. */
export function drawTriangle(bitmap: Bitmap, [a, b, c]: readonly [Corner, Corner, Corner], { color, fill }: Pen): void {
  rows(bitmap, Math.min(a[1], b[1], c[1]), Math.max(a[1], b[1], c[1]), (y) => {
    const spans = [spanOfLine(a, b, y), spanOfLine(b, c, y), spanOfLine(c, a, y)].filter((span) => span !== undefined);
    if (fill) run(bitmap, y, Math.min(...spans.flat()), Math.max(...spans.flat()), color);
    else for (const span of spans) run(bitmap, y, ...span, color);
  });
}

/** The first and last x of a line on one row. */
function spanOfLine(a: Corner, b: Corner, y: number): [from: number, to: number] | undefined {
  const [[x0, y0], [x1, y1]] = a[1] <= b[1] ? [a, b] : [b, a];
  if (y < y0 || y > y1) return undefined;
  const [across, down, row] = [Math.abs(x1 - x0), y1 - y0, y - y0];
  const startOfRow = (index: number): number => Math.ceil(((2 * index - 1) * across) / (2 * down));
  let first = down === 0 ? 0 : Math.round((row * across) / down);
  let last = down === 0 ? across : first;
  if (down > 0 && across > down)
    [first, last] = [Math.max(0, startOfRow(row)), Math.min(across, startOfRow(row + 1) - 1)];
  return x1 >= x0 ? [x0 + first, x0 + last] : [x0 - last, x0 - first];
}
