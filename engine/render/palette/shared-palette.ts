import { quote, UserError } from '../../../common/errors.js';
import { isObject } from '../../../common/objects.js';
import { hasOldRules } from '../../state/marks.js';
import { isMap, spritesUsedBy } from '../maps/used-sprites.js';
import { type Bitmap, INK, isBitmap, TRANSPARENT } from '../raster/bitmap.js';
import { notice } from '../raster/notices.js';
import {
  brightnessOf,
  CHANNEL_WEIGHTS,
  channelsOf,
  checkPalette,
  colorsOf,
  DEFAULT_PALETTE,
  hexOf,
} from './palette.js';

/** A colour of the art, and how much it matters. */
interface Sample {
  readonly channels: readonly number[];
  readonly weight: number;
}

/** Colours that will be merged into their mean. */
interface Group {
  readonly members: readonly Sample[];
  readonly mean: readonly number[];
  /** The channel in which the members differ most from their mean. */
  readonly widest: number;
  /** How much they differ in that channel. */
  readonly error: number;
}

/**
 * One palette that shows all of these pictures, animations, fonts and maps exactly, or as nearly as 255 colours can.
 * It starts with the default palette, or with the first argument if that is a list of colours. Those colours keep
 * their indices, unless the art needs the room.
 */
export function sharedPalette(...assets: object[]): string[] {
  const hasBase = Array.isArray(assets[0]) && typeof assets[0][1] === 'string';
  const base = hasBase ? (assets.shift() as string[]) : DEFAULT_PALETTE;
  checkPalette(base);
  const baseColors = colorsOf(base).slice(0, base.length);
  const all = countColors(
    assets.flatMap((asset) => bitmapsIn(asset, true)),
    base,
  );
  // When there is not room for all colours, those of the tiles that no map uses wait until the end.
  const counts =
    all.size <= 255 || hasOldRules()
      ? new Map(all)
      : countColors(
          assets.flatMap((asset) => bitmapsIn(asset, false)),
          base,
        );
  const spare = new Map([...all].filter(([color]) => !counts.has(color) && !baseColors.includes(color, 1)));
  const kept = new Set([TRANSPARENT]);
  for (const color of counts.keys()) {
    const index = baseColors.indexOf(color, 1);
    if (index < 0) continue;
    kept.add(index);
    counts.delete(color);
  }
  // New colours go after the base's. When that is full, they replace unused ones from the end, so ink and paper go last.
  const indices = [...Array(256).keys()];
  const free = [...indices.slice(base.length), ...indices.slice(0, base.length).reverse()].filter(
    (at) => !kept.has(at),
  );
  if (counts.size > free.length) {
    notice(
      `render.palette reduced ${counts.size + kept.size - 1} colours to 255, which is the most that a palette has.`,
    );
  }
  const colors = reduceColors(counts, free.length);
  colors.sort((a, b) => brightnessOf(a) - brightnessOf(b) || a - b);
  const palette = [...base];
  for (const index of free.slice(0, colors.length).sort((a, b) => a - b)) {
    palette[index] = hexOf(index === INK ? colors.pop()! : colors.shift()!);
  }
  return [...palette, ...reduceColors(spare, 256 - palette.length).map(hexOf)];
}

/** Every bitmap that a value holds, however deeply. */
function bitmapsIn(asset: object, withUnusedTiles: boolean): Bitmap[] {
  const reached = new Set<unknown>([asset]);
  for (const value of reached) {
    if (!isObject(value) || ArrayBuffer.isView(value)) continue;
    if (isMap(value) && !withUnusedTiles) {
      reached.add(spritesUsedBy(value));
      continue;
    }
    if (value instanceof Map || value instanceof Set) for (const item of value.values()) reached.add(item);
    // Imported assets keep some fields on a prototype, where the hash does not see them.
    const prototype = Object.getPrototypeOf(value) ?? {};
    const inherited = Object.hasOwn(prototype, 'constructor') ? [] : Object.getOwnPropertyNames(prototype);
    for (const key of [...Object.getOwnPropertyNames(value), ...inherited]) reached.add(value[key as keyof object]);
  }
  const bitmaps = [...reached].filter(isBitmap);
  if (bitmaps.length > 0 || [...reached].some(isMap)) return bitmaps;
  throw new UserError(
    `render.palette takes pictures, animations, fonts and maps, but ${quote(asset)} holds no picture.`,
  );
}

/** How many pixels have each colour. A bitmap without its own palette is in the colours of `base`. */
function countColors(bitmaps: readonly Bitmap[], base: readonly string[]): Map<number, number> {
  const histograms = new Map<readonly string[], Uint32Array>();
  for (const { pixels, palette = base } of new Set(bitmaps)) {
    const histogram = histograms.get(palette) ?? new Uint32Array(256);
    histograms.set(palette, histogram);
    for (const pixel of pixels) histogram[pixel]!++;
  }
  const counts = new Map<number, number>();
  for (const [palette, histogram] of histograms) {
    colorsOf(palette).forEach((color, index) => {
      if (index !== TRANSPARENT && histogram[index]) counts.set(color, (counts.get(color) ?? 0) + histogram[index]);
    });
  }
  return counts;
}

/**
 * Keeps splitting the group of colours that has the largest error, and returns the mean of each group. Game code can
 * read the palette, so this uses only arithmetic that is the same on every JS engine.
 */
function reduceColors(counts: ReadonlyMap<number, number>, size: number): number[] {
  if (counts.size <= size) return [...counts.keys()];
  // The square root keeps a large background from taking all the colours of a small sprite.
  const samples = [...counts]
    .sort(([a], [b]) => a - b)
    .map(([color, count]) => ({ channels: channelsOf(color), weight: Math.sqrt(count) }));
  const groups = [groupOf(samples)];
  while (groups.length < size) {
    const { members, mean, widest } = groups.sort((a, b) => a.error - b.error).pop()!;
    const isLow = ({ channels }: Sample): boolean => channels[widest]! < mean[widest]!;
    groups.push(groupOf(members.filter(isLow)), groupOf(members.filter((sample) => !isLow(sample))));
  }
  return groups.slice(0, size).map(({ mean }) => mean.reduce((color, level) => 256 * color + Math.round(level), 0));
}

function groupOf(members: readonly Sample[]): Group {
  const sum = (term: (channels: readonly number[]) => number): number =>
    members.reduce((total, { channels, weight }) => total + weight * term(channels), 0);
  const mean = CHANNEL_WEIGHTS.map((_, at) => sum((channels) => channels[at]!) / sum(() => 1));
  const errors = CHANNEL_WEIGHTS.map(
    (weight, at) => weight * sum((it) => (it[at]! - mean[at]!) * (it[at]! - mean[at]!)),
  );
  const error = Math.max(...errors);
  return { members, mean, widest: errors.indexOf(error), error };
}
