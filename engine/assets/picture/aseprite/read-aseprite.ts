import { locate } from '../../../../common/errors.js';
import { type Aseprite, assembleAseprite } from '../../../render/sprites/aseprite.js';
import type { ImportJob } from '../../common/import-job.js';
import { toBitmap } from '../to-bitmap.js';
import { composeFrames } from './compose.js';
import { parseAseprite } from './parse.js';

/** Reads an `.aseprite` or `.ase` file. Its frames share one palette. Pixels of the colour `key` become transparent. */
export function readAseprite(path: string, job: ImportJob, key?: number): Aseprite {
  const bytes = job.readBytes(path);
  const warn = (message: string): void => job.warn(path, message);
  return locate(path, () => {
    const file = parseAseprite(bytes, warn);
    const { width, height, tags, slices } = file;
    const { pixels, palette } = toBitmap(composeFrames(file), warn, key);
    const frames = file.frames.map((_, at) => {
      return { width, height, pixels: pixels.slice(at * width * height, (at + 1) * width * height), palette };
    });
    const durations = file.frames.map(({ duration }) => duration);
    return assembleAseprite({ frames, durations, palette }, tags, slices, warn);
  });
}
