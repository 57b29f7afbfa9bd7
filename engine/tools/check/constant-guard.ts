import type { AnyROM } from '../../core/rom.js';
import {
  firstDifference,
  isContainer,
  type Outline,
  outline,
  type PathNode,
  pathOf,
  pathsIn,
  stepsFrom,
} from '../../state/inspect/index.js';
import type { Finding } from './finding.js';

interface Watched {
  readonly node: PathNode;
  readonly before: Outline;
  readonly hasChanged: () => boolean;
}

/** Watches the parts of a ROM that JS cannot freeze: the contents of a Map, a Set or a typed array, and private members. */
export class ConstantGuard {
  #watched: Watched[] = [];

  constructor(rom: AnyROM) {
    for (const node of pathsIn(rom, 'rom')) {
      const isBufferOfView = ArrayBuffer.isView(node.parent?.value);
      const hasChanged = isContainer(node.value) && !node.original && !isBufferOfView && watch(node.value);
      if (hasChanged) this.#watched.push({ node, hasChanged, before: outline({ part: node.value }) });
    }
  }

  /** Each part is reported only the first time that it changes. */
  check(tick: number): Finding[] {
    const changed = this.#watched.filter(({ hasChanged }) => hasChanged());
    if (changed.length > 0) this.#watched = this.#watched.filter((part) => !changed.includes(part));
    return changed.map(({ node, before }) => {
      const difference = firstDifference(before, outline({ part: node.value }));
      const path = pathOf(node) + (difference?.path.replace(/^\.?part/, '') ?? '');
      const change = difference ? `was ${difference.first} and is now ${difference.second}` : 'has changed';
      const advice = "A ROM's constants are not rolled back. Copy it into ram.objects in startup, and change the copy.";
      return { kind: 'constant', tick, ...difference, path, message: `tick ${tick}: ${path} ${change}. ${advice}` };
    });
  }
}

/** Returns a quick test of whether an object has changed since now, or undefined if it cannot change. */
function watch(object: object): (() => boolean) | undefined {
  if (ArrayBuffer.isView(object) || object instanceof ArrayBuffer) {
    const bytes = ArrayBuffer.isView(object)
      ? Buffer.from(object.buffer, object.byteOffset, object.byteLength)
      : Buffer.from(object);
    const copy = Buffer.from(bytes);
    return () => !copy.equals(bytes);
  }
  const before = unfrozenValuesOf(object);
  if (before.length === 0 && !(object instanceof Map || object instanceof Set)) return undefined;
  return () => {
    const now = unfrozenValuesOf(object);
    return now.length !== before.length || now.some((value, index) => !Object.is(value, before[index]));
  };
}

function unfrozenValuesOf(object: object): unknown[] {
  if (object instanceof Map || object instanceof Set) return [...object.keys(), ...object.values()];
  return [...stepsFrom(object)].filter(([step]) => typeof step === 'object').map(([, value]) => value);
}
