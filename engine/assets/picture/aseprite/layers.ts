import { quote } from '../../../../common/errors.js';
import { uniqueNames } from '../../../../common/text.js';
import { nearestIndices } from '../../../render/palette/palette.js';
import { type Bitmap, recolored } from '../../../render/raster/bitmap.js';
import { sheet } from '../../../render/raster/transform.js';
import { dither } from '../dither.js';
import { toBitmap } from '../to-bitmap.js';
import { composeFrames } from './compose.js';
import type { AsepriteFile, FileLayer } from './file.js';

const MAX_PIXELS = 1 << 26;

export interface FlatLayers {
  /** The frames of each layer, from the bottom one up. */
  readonly framesByName: ReadonlyMap<string, readonly Bitmap[]>;
  /** The file's palette, and then the colours that show only in a layer alone. */
  readonly palette: readonly string[];
}

/** Flattens each visible top-level layer or group alone. */
export function flattenLayers(
  file: AsepriteFile,
  filePalette: readonly string[],
  warn: (message: string) => void,
): FlatLayers {
  const tops = file.layers.filter(({ group, isShown }) => isShown && !group);
  const framesByName = new Map<string, Bitmap[]>();
  if (tops.length * file.frames.length * file.width * file.height > MAX_PIXELS) {
    warn(`its layers would have over ${MAX_PIXELS} pixels, so it was imported without them.`);
    return { framesByName, palette: filePalette };
  }
  const strips = tops.map((top) => {
    const frames = file.frames.map((frame) => {
      return { ...frame, cels: new Map([...frame.cels].filter(([at]) => topOf(file.layers[at]!) === top)) };
    });
    return toBitmap(dither(composeFrames({ ...file, frames }), file.height), () => {});
  });
  const used = strips.flatMap(usedColors);
  const added = new Set(used.filter((color) => !filePalette.includes(color, 1)));
  const palette = added.size > 0 ? Object.freeze([...filePalette, ...added].slice(0, 256)) : filePalette;

  const uniqueName = uniqueNames();
  strips.forEach((strip, at) => {
    const name = uniqueName(tops[at]!.name);
    if (name !== tops[at]!.name)
      warn(`two layers are named ${quote(tops[at]!.name)}, so one was renamed ${quote(name)}.`);
    const nearest = nearestIndices(strip.palette, palette);
    const indices = strip.palette.map((color, index) => (palette[index] === color ? index : nearest[index]!));
    framesByName.set(name, sheet(recolored(strip, indices), file.width, file.height));
  });
  return { framesByName, palette };
}

function topOf(layer: FileLayer): FileLayer {
  return layer.group ? topOf(layer.group) : layer;
}

function usedColors({ pixels, palette }: Required<Bitmap>): string[] {
  const isUsed = new Uint8Array(palette.length);
  for (let at = 0; at < pixels.length; at++) isUsed[pixels[at]!] = 1;
  return palette.filter((_, index) => index > 0 && isUsed[index]);
}
