import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import { ConstantFinder, isObject } from '../../snapshot/constants.js';
import { Digest } from '../../snapshot/digest.js';
import { hashGraph } from '../../snapshot/hash.js';
import { firstDifference, type OutlineItem, outline } from '../../snapshot/outline.js';
import { pathOf, placesIn } from '../../snapshot/places.js';
import type { Finding } from './finding.js';

/** Watches the constants that JS cannot freeze: the insides of a Map, a Set or a typed array. */
export class ConstantGuard {
  readonly #rom: AnyROM;
  readonly #hash: string;
  readonly #outline: readonly OutlineItem[];

  constructor(rom: AnyROM) {
    this.#rom = rom;
    this.#hash = this.#currentHash();
    this.#outline = outline({ rom });
  }

  check(tick: number): Finding | undefined {
    if (this.#currentHash() === this.#hash) return undefined;
    const difference = firstDifference(this.#outline, outline({ rom: this.#rom }));
    const change = difference
      ? `${difference.path} was ${difference.first} and is now ${difference.second}`
      : 'the ROM has changed';
    const advice = "A ROM's constants are not rolled back. Copy it into ram.objects in startup, and change the copy.";
    return { kind: 'constant', tick, ...difference, message: `tick ${tick}: ${change}. ${advice}` };
  }

  #currentHash(): string {
    const digest = new Digest();
    hashGraph(this.#rom, digest);
    return digest.finish();
  }
}

/** The path of an object that two RAMs both hold, and that is no constant. */
export function sharedPath(ram: AnyRAM, twin: AnyRAM): string | undefined {
  const constants = new ConstantFinder();
  const theirs = new Set(Array.from(placesIn(twin.objects, ''), ({ value }) => value));
  for (const place of placesIn(ram.objects, 'objects')) {
    if (isObject(place.value) && theirs.has(place.value) && !constants.has(place.value)) return pathOf(place);
  }
  return undefined;
}
