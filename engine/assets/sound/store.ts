// A cartridge in Node gets the samples of its sound files from here.
import { readBytes } from '../../../inputs/files/read.js';
import type { Samples } from '../../audio/sounds.js';

/** The name of the global symbol under which a cartridge's code finds `loadSamples`. */
export const LOADER_KEY = 'rcade.loadSamples';

/** The sound files that this process has imported, by path, each as it was at its latest import. */
export const decodedFiles = new Map<string, { readonly bytes: Buffer; readonly audio: Samples }>();

/** A file is missing from `decodedFiles` when another process bundled the cartridge, as vitest does for its workers. */
async function loadSamples(path: string): Promise<Samples> {
  return decodedFiles.get(path)?.audio ?? (await import('./decoders.js')).decodeSound(path, readBytes(path));
}

Object.assign(globalThis, { [Symbol.for(LOADER_KEY)]: loadSamples });
