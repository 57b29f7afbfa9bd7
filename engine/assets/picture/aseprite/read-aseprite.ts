import { locate } from '../../../../common/errors.js';
import { sheet } from '../../../render/raster/transform.js';
import { type Aseprite, assembleAseprite } from '../../../render/sprites/aseprite.js';
import type { ImportJob } from '../../common/import-job.js';
import { dithered } from '../dither.js';
import { toBitmap } from '../to-bitmap.js';
import { composeFrames } from './compose.js';
import { layeredSource } from './layered-source.js';
import { flattenLayers } from './layers.js';
import { parseAseprite } from './parse.js';

/** The module for an `.aseprite` or `.ase` file. Its frames share one palette. */
export function importAseprite(path: string, job: ImportJob): string {
  const bytes = job.readBytes(path);
  const warn = (message: string): void => job.warn(path, message);
  return locate(path, () => {
    const file = parseAseprite(bytes, warn);
    const { width, height, tags, slices } = file;
    const strip = toBitmap(dithered(composeFrames(file), job, warn, height), warn);
    const frames = sheet(strip, width, height) as Aseprite['frames'];
    const durations = file.frames.map(({ duration }) => duration);
    const sprite = assembleAseprite({ frames, durations, palette: strip.palette }, tags, slices, warn);
    return layeredSource(sprite, flattenLayers(file, strip.palette, warn));
  });
}
