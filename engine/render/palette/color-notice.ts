import type { Bitmap } from '../raster/bitmap.js';
import { isUnreported, noticeNew } from '../raster/notices.js';
import { colorsOf, distance, nearestIndices } from './palette.js';

/** Two colours that are further apart than this look different. It is a change of 24 in every channel. */
const VISIBLE_DISTANCE = distance(0x000000, 0x181818);

/** For each result of `nearestIndices`, the old indices whose colour changes visibly. */
const visibleChanges = new WeakMap<readonly number[], Set<number>>();

/** Gives one notice for a ROM's palette that visibly changes any picture. */
export function noticeChangedColors({ pixels, palette: own }: Bitmap, palette: readonly string[]): void {
  if (!own || own === palette || !isUnreported(palette)) return;
  const indices = nearestIndices(own, palette);
  if (!visibleChanges.has(indices)) {
    const [before, after] = [colorsOf(own), colorsOf(palette)];
    const isChanged = (index: number): boolean => distance(before[index]!, after[indices[index]!]!) > VISIBLE_DISTANCE;
    visibleChanges.set(indices, new Set([...own.keys()].slice(1, 256).filter(isChanged)));
  }
  const changed = visibleChanges.get(indices)!;
  const index = changed.size > 0 ? pixels.find((pixel) => changed.has(pixel)) : undefined;
  if (index === undefined) return;
  noticeNew(
    [palette],
    () =>
      `the ROM's palette changes the art: ${own[index]} is drawn as ${palette[indices[index]!]}. ` +
      'To keep its colours, pass all imported art to render.palette, as in palette: render.palette(hero, level).',
  );
}
