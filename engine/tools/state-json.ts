import { isObject } from '../snapshot/constants.js';
import { type PathNode, pathOf, pathsIn } from '../snapshot/paths.js';

/** Writing shared objects out in full can grow without bound, so past this many values they become references. */
const MAX_VALUES = 5_000_000;
const DEEPEST = 500;

/**
 * `ram.objects` as data that JSON can hold. A Map becomes a list of pairs, and a Set or typed array a list.
 * If there is a cycle, every object after its first appearance is `{ "$ref": path }`.
 */
export function stateAsJson(objects: unknown): unknown {
  let values = 0;
  try {
    return JSON.parse(
      JSON.stringify({ objects }, (_, value) => {
        if (++values > MAX_VALUES) throw new RangeError('too many values');
        return plain(value);
      }),
    ).objects;
  } catch {
    return withReferences(objects);
  }
}

function plain(value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof ArrayBuffer) return [...new Uint8Array(value)];
  if (value instanceof DataView) return [...new Uint8Array(value.buffer, value.byteOffset, value.byteLength)];
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array, plain) : value;
}

function withReferences(objects: unknown): unknown {
  const homes = new Map<object, PathNode>();
  for (const place of pathsIn(objects, 'objects'))
    if (isObject(place.value) && !place.original) homes.set(place.value, place);
  const written = new Set<object>();
  const write = (value: unknown, parent: object | undefined, depth: number): unknown => {
    if (!isObject(value) || ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return plain(value);
    const home = homes.get(value)!;
    if (written.has(value) || home.parent?.value !== parent || depth > DEEPEST) return { $ref: pathOf(home) };
    written.add(value);
    const inner = (child: unknown): unknown => write(child, value, depth + 1);
    if (value instanceof Map) return [...value].map((pair) => pair.map(inner));
    if (Array.isArray(value) || value instanceof Set) return Array.from(value, inner);
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, inner(child)]));
  };
  return write(objects, undefined, 0);
}
