// A program's sound files were decoded when it was built, so it carries no decoder.
import { readFile } from 'node:fs/promises';
import type { Samples } from '../../audio/sounds.js';

/** Reads a channel of 16-bit samples. The build points `import.meta.url` into the program's own folder. */
async function readChannel(name: string): Promise<Float32Array> {
  const bytes = await readFile(new URL(name, import.meta.url));
  return Float32Array.from({ length: bytes.length / 2 }, (_, at) => bytes.readInt16LE(2 * at) / 32_767);
}

export async function loadSound(rate: number, channels: readonly string[]): Promise<Samples> {
  const [samples, right] = await Promise.all(channels.map(readChannel));
  return { samples: samples!, right, rate };
}
