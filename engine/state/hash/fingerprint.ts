import { capturedBy } from '../values/constants.js';
import { announcedSerializerOf, type Serializer } from '../values/serializers.js';
import type { Shape } from '../values/shape.js';
import { GraphHasher, TAG } from './hash.js';
import { Hasher } from './hasher.js';

/**
 * A stricter checksum than the hash, for comparing two runs of the same code. It also covers what closures, generators
 * and symbol keys hold, and the exact bytes of buffers. It refuses nothing, and it may change in any release.
 */
export function fingerprint(root: unknown): string {
  const hasher = new Hasher();
  new Fingerprinter(root, hasher, []).run();
  return hasher.finish();
}

class Fingerprinter extends GraphHasher {
  protected override get foldsNaNs(): boolean {
    return false;
  }

  protected override examine(): void {}

  protected override serializerOf(object: object): Serializer | undefined {
    return announcedSerializerOf(object);
  }

  protected override addFunction(value: object): void {
    if (capturedBy(value)) this.addReference(value);
    else this.hasher.word(TAG.function);
  }

  protected override addObject(object: object, shape: Shape): void {
    if (shape.kind === 'engine') return;
    const symbols = Object.getOwnPropertySymbols(object);
    const hidden = capturedBy(object) ?? shape.hidden?.read(object);
    const underSymbols = symbols.flatMap((key) => [key, Object.getOwnPropertyDescriptor(object, key)!.value]);
    this.addContents(object, shape, symbols.length > 0 ? [...(hidden ?? []), ...underSymbols] : hidden);
  }
}
