import type { Box } from '../../helpers/box.js';
import type { Bitmap } from '../../render/raster/bitmap.js';

/** The smallest box around the pixels that are not transparent. */
export function visibleBox({ width, pixels }: Bitmap): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] === 0) continue;
    left = Math.min(left, at % width);
    right = Math.max(right, (at % width) + 1);
    bottom = Math.floor(at / width) + 1;
    top = Math.min(top, bottom - 1);
  }
  return right > 0
    ? { x: left, y: top, width: right - left, height: bottom - top }
    : { x: 0, y: 0, width: 0, height: 0 };
}
