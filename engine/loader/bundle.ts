import type { Bundle, Platform } from './bundle-type.js';
import { prebuiltBundle } from './prebuilt.js';

export type { Bundle, Platform };

/** A cartridge as one compiled module. The bundler is loaded only if there is no prebuilt one. */
export async function bundle(entry: string, platform: Platform = 'node'): Promise<Bundle> {
  return prebuiltBundle(entry) ?? (await import('./bundle-source.js')).bundleSource(entry, platform);
}
