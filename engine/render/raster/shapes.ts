/**
 * Every shape is drawn as horizontal spans of one colour, clipped to the bitmap, with arithmetic that is the same on
 * every JS engine. Game code draws into the RAM with these functions, so their pixels must never change.
 */
import type { Bitmap } from './bitmap.js';
import { type Dither, isShown, OPAQUE } from './dither.js';
import type { Pixel } from './point.js';

export interface Pen {
  readonly color: number;
  readonly fill: boolean;
  readonly dither: Dither;
}

function drawSpan({ width, height, pixels }: Bitmap, y: number, from: number, to: number, pen: Pen): void {
  const left = Math.max(0, from);
  const right = Math.min(width - 1, to);
  if (!(y >= 0 && y < height && left <= right)) return;
  const { color, dither } = pen;
  if (dither === OPAQUE) {
    pixels.fill(color, y * width + left, y * width + right + 1);
    return;
  }
  // The pattern repeats after four pixels. The `| 0` lets the JS engine run the loop on integers.
  const end = (y * width + right) | 0;
  for (let x = left; x < left + 4; x++) {
    if (isShown(dither, x, y)) for (let at = (y * width + x) | 0; at <= end; at += 4) pixels[at] = color;
  }
}

/** Visits only the rows that the bitmap has, so a huge shape costs no more than one that just covers it. */
function forEachRow(bitmap: Bitmap, top: number, bottom: number, visit: (y: number) => void): void {
  for (let y = Math.max(0, top); y <= Math.min(bitmap.height - 1, bottom); y++) visit(y);
}

export function drawRect(bitmap: Bitmap, [x, y]: Pixel, width: number, height: number, pen: Pen): void {
  if (width < 1) return;
  const [right, bottom] = [x + width - 1, y + height - 1];
  forEachRow(bitmap, y, bottom, (row) => {
    if (pen.fill || row === y || row === bottom) drawSpan(bitmap, row, x, right, pen);
    else for (const side of [x, right]) drawSpan(bitmap, row, side, side, pen);
  });
}

/** Radii of 0 give one pixel, and radii of 1 give a plus sign. */
export function drawEllipse(bitmap: Bitmap, [x, y]: Pixel, radiusX: number, radiusY: number, pen: Pen): void {
  if (radiusX < 0) return;
  // A slightly larger radius avoids a single pixel that sticks out on each side.
  const square = (radius: number): number => radius * radius + 0.8 * radius;
  const stretch = radiusX === radiusY || radiusY === 0 ? 1 : square(radiusX) / square(radiusY);
  const halfWidth = (dy: number): number =>
    dy > radiusY ? -1 : Math.floor(Math.sqrt(square(radiusX) - dy * dy * stretch));
  forEachRow(bitmap, y - radiusY, y + radiusY, (row) => {
    const outer = halfWidth(Math.abs(row - y));
    const inner = pen.fill ? 0 : Math.min(outer, halfWidth(Math.abs(row - y) + 1) + 1);
    drawSpan(bitmap, row, x - outer, x - inner, pen);
    drawSpan(bitmap, row, x + inner, x + outer, pen);
  });
}

/** Both ends are included, and the pixels are the same whichever end comes first. */
export function drawLine(bitmap: Bitmap, a: Pixel, b: Pixel, pen: Pen): void {
  forEachRow(bitmap, Math.min(a[1], b[1]), Math.max(a[1], b[1]), (y) =>
    drawSpan(bitmap, y, ...spanOfLine(a, b, y)!, pen),
  );
}

/** A filled polygon covers its outline and what that encloses. Where edges cross, the even-odd rule applies. */
export function drawPolygon(bitmap: Bitmap, corners: readonly Pixel[], pen: Pen): void {
  // If a corner is infinite or NaN, the polygon has no inside to fill.
  if (pen.fill && !corners.flat().every(Number.isFinite)) return;
  const top = corners.reduce((least, [, y]) => Math.min(least, y), Infinity);
  const bottom = corners.reduce((most, [, y]) => Math.max(most, y), -Infinity);
  forEachRow(bitmap, top, bottom, (y) => {
    const crossings: number[] = [];
    corners.forEach((corner, index) => {
      const previous = corners.at(index - 1)!;
      const span = spanOfLine(previous, corner, y);
      if (!span) return;
      drawSpan(bitmap, y, ...span, pen);
      // An edge does not cross its last row, so that a corner between two edges counts once.
      if (pen.fill && y < Math.max(previous[1], corner[1])) crossings.push(span[0]);
    });
    crossings.sort((a, b) => a - b);
    for (let at = 1; at < crossings.length; at += 2) drawSpan(bitmap, y, crossings[at - 1]!, crossings[at]!, pen);
  });
}

/** The first and last x of a line on one row. */
function spanOfLine(a: Pixel, b: Pixel, y: number): [from: number, to: number] | undefined {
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
