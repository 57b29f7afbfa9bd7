import type { Steps } from '../../../common/steps.js';
import { type PathEnd, pathOf } from '../inspect/paths.js';
import { isCompiled, isKept } from '../runtime/hidden.js';
import { seen } from '../runtime/running.js';
import type { WeakTable } from '../runtime/weak-table.js';
import { capturedBy } from '../values/constants.js';
import { announcedSerializerOf, type Serializer } from '../values/serializers.js';
import type { Shape } from '../values/shape.js';
import { GraphHasher } from './hash.js';
import { Hasher, TAG } from './hasher.js';
import type { Numbering } from './numbering.js';

/** Asking for an object's symbols is slow. Past this many objects, it is done only if the program is known to have some. */
const SMALL_GRAPH = 500;
const NO_SYMBOLS: readonly symbol[] = [];

interface Modules {
  readonly addresses: ReadonlyMap<object, PathEnd & { readonly isOfGame: boolean }>;
  /** The residents to cover, each with the values that it holds. */
  readonly changes: readonly (readonly [resident: object, values: readonly unknown[]])[];
}

/**
 * A stricter checksum than the hash, for comparing two runs of the same code in any hosts. It also covers what closures,
 * generators, weak collections and symbol keys hold. What loading left counts by its name, and by its `changes`.
 * It refuses nothing, and it may change in any release.
 */
export function* fingerprint(
  root: unknown,
  { addresses, changes }: Modules = { addresses: new Map(), changes: [] },
  numbering?: Numbering,
): Steps<string> {
  const named = changes.map(([resident, values]) => [pathOf(addresses.get(resident)!), values] as const);
  const hasher = new Hasher();
  named.sort(([a], [b]) => Number(a > b) - Number(a < b));
  yield* new Fingerprinter([root, named], hasher, addresses, numbering).run();
  return hasher.finish();
}

class Fingerprinter extends GraphHasher {
  readonly #addresses: Modules['addresses'];
  /** Each weak table, with how many of the objects have been looked up in it. */
  readonly #tables = new Map<WeakTable, number>();

  /** The buffers through which a game can see the bits of a NaN. */
  readonly #readAsBits = new Set<ArrayBufferLike>();

  constructor(root: unknown, hasher: Hasher, addresses: Modules['addresses'], numbering: Numbering | undefined) {
    super(root, hasher, { numbering });
    this.#addresses = addresses;
  }

  protected override examine(): void {}

  protected override isOrdinary(object: object): boolean {
    return super.isOrdinary(object) && !isKept(object) && this.#symbolsOf(object).length === 0;
  }

  protected override foldsNaNs(buffer: ArrayBufferLike): boolean {
    return !this.#readAsBits.has(buffer);
  }

  protected override avoidsGetters(): boolean {
    return true;
  }

  protected override serializerOf(object: object): Serializer | undefined {
    return announcedSerializerOf(object);
  }

  protected override addFunction(value: object): void {
    if (capturedBy(value) || isKept(value)) this.addReference(value);
    else this.hasher.word(TAG.function);
  }

  protected override addObject(object: object, shape: Shape): void {
    if (isKept(object)) {
      const address = this.#addresses.get(object);
      this.hasher.text(address?.isOfGame ? pathOf(address) : '');
    } else if (shape.kind === 'weak') {
      this.#tables.set(object as WeakTable, 0);
    } else if (shape.kind === 'proxy') {
      super.addObject(object, shape);
    } else if (shape.kind !== 'engine' && (shape.kind !== 'opaque' || isCompiled(shape.prototype!))) {
      if (shape.kind === 'view' && !shape.base.startsWith('Float')) this.#readAsBits.add((object as DataView).buffer);
      const symbols = this.#symbolsOf(object);
      const isBare = shape.isSimple && symbols.length === 0;
      const extra = isBare
        ? []
        : [
            ...(capturedBy(object) ?? shape.hidden?.read(object) ?? []),
            ...symbols.flatMap((key) => [key, Object.getOwnPropertyDescriptor(object, key)!.value]),
            ...(shape.hasDataPrototype ? [shape.prototype] : []),
          ];
      this.addContents(object, shape, extra.length > 0 ? extra : undefined);
    }
  }

  /** Which keys a weak table still lists depends on the garbage collector, so this looks up the objects that were met. */
  protected override addMore(): boolean {
    const { objects, count } = this.numbering;
    for (const [table, start] of this.#tables) {
      this.#tables.set(table, count);
      for (const key of objects.slice(start, count) as object[]) if (table.has(key)) this.addValue(table.get(key));
    }
    return this.numbering.count > count;
  }

  #symbolsOf(object: object): readonly symbol[] {
    return seen.symbols || this.numbering.count <= SMALL_GRAPH ? Object.getOwnPropertySymbols(object) : NO_SYMBOLS;
  }
}
