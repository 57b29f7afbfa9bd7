import type { Bitmap } from '../../render/raster/bitmap.js';
import type { Screen } from './task-run.js';

const MAX_SCREENS = 24;
/** Screens are compared by this many samples across, and as many down. */
const SAMPLES = 32;

/** Keeps the screens that differ most from each other. */
export class Gallery {
  readonly #entries: { readonly screen: Screen; readonly samples: Uint8Array }[] = [];
  /** The two entries that are most alike. A new screen replaces one of them if it is further from all the others. */
  #closest = { index: 0, distance: 0 };

  /** In the order of their ticks. */
  get screens(): Screen[] {
    return this.#entries.map(({ screen }) => screen).sort((a, b) => a.tick - b.tick);
  }

  offer(screen: Screen): void {
    const entries = this.#entries;
    const samples = samplesOf(screen.bitmap);
    const isFull = entries.length === MAX_SCREENS;
    const needed = isFull ? this.#closest.distance : 0;
    if (entries.some((entry) => distanceBetween(entry.samples, samples) <= needed)) return;
    if (isFull) entries.splice(this.#closest.index, 1);
    entries.push({ screen, samples });
    this.#closest = { index: 0, distance: Infinity };
    for (const [index, entry] of entries.entries()) {
      for (const earlier of entries.slice(0, index)) {
        const distance = distanceBetween(entry.samples, earlier.samples);
        if (distance < this.#closest.distance) this.#closest = { index, distance };
      }
    }
  }
}

function samplesOf({ width, height, pixels }: Bitmap): Uint8Array {
  const [across, down] = [Math.min(width, SAMPLES), Math.min(height, SAMPLES)];
  const samples = new Uint8Array(across * down);
  for (let index = 0; index < samples.length; index++) {
    const x = Math.floor((((index % across) + 0.5) * width) / across);
    const y = Math.floor(((Math.floor(index / across) + 0.5) * height) / down);
    samples[index] = pixels[y * width + x]!;
  }
  return samples;
}

function distanceBetween(first: Uint8Array, second: Uint8Array): number {
  let distance = 0;
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) distance++;
  return distance;
}
