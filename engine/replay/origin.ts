// A copy of a game has its original's name, and often its id too. A replay's `origin` row tells the copies apart.
// It is only ever compared with the origins of cartridges that the user has, so it cannot name code to load.
import type { AnyROM } from '../core/rom.js';
import { editionOf } from '../state/index.js';

const origins = new WeakMap<AnyROM, string>();

export function setOrigin(rom: AnyROM, origin: string): void {
  origins.set(rom, origin);
}

/** Undefined for a ROM that no command has run or built into a page. */
export function originOf(rom: AnyROM): string | undefined {
  return origins.get(editionOf(rom));
}
