import remapping from '@jridgewell/remapping';
import { guardLoops } from '../compiler/loops.js';
import type { Bundle } from './bundle-type.js';
import { placeIn } from './places.js';

/** The same cartridge, with loops that a `LoopGuard` can stop. */
export function withGuardedLoops(bundle: Bundle): Bundle {
  const text = guardLoops(bundle.code, ({ line, column }) => placeIn(bundle, line, column));
  if (!text.hasChanged()) return bundle;
  const changes = { ...text.generateDecodedMap({ hires: 'boundary' }), version: 3 as const };
  return { ...bundle, code: text.toString(), map: remapping([changes, bundle.map], () => null, true).toString() };
}
