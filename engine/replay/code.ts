// A savestate's inputs lead to its checkpoint only under the code that recorded them, so it says which code that was.
import type { AnyROM } from '../core/rom.js';
import { editionOf } from '../state/index.js';

const codes = new WeakMap<AnyROM, string>();

export function setCode(rom: AnyROM, digest: string): void {
  codes.set(rom, digest.slice(0, 16));
}

/** A ROM whose source is not known, as under Vite, counts as the same code only as itself. */
export function codeOf(edition: AnyROM): string {
  const rom = editionOf(edition);
  if (!codes.has(rom)) codes.set(rom, `unknown${Math.random().toString(36).slice(2)}`);
  return codes.get(rom)!;
}
