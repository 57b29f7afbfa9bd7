import {
  describeValue,
  infoOf,
  isContainer,
  labelOf,
  ownerOf,
  type PathNode,
  pathOf,
  pathsIn,
  stepsFrom,
} from '../state/inspect/index.js';

/** Writing shared objects out in full can grow without bound, so past this many values they become references. */
const MAX_VALUES = 5_000_000;
const MAX_DEPTH = 500;

/**
 * `ram.objects` as data that JSON can hold. A Map becomes a list of pairs, and a Set or typed array a list.
 * A closure or a generator becomes an object with its variables, such as `{ "<count>": 3 }`.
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
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array, plain);
  if (!isContainer(value) || Array.isArray(value)) return value;
  if (infoOf(value).kind === 'engine') return describeValue(value);
  const fields = fieldsOf(value);
  // JSON.stringify finds a cycle only among the objects themselves, so a copy is made only where it shows more.
  return typeof value === 'object' &&
    fields.length === Object.keys(value).length &&
    fields.every(([key]) => key in value)
    ? value
    : Object.fromEntries(fields);
}

function fieldsOf(object: object): [key: string, value: unknown][] {
  const own = Array.from(stepsFrom(object), ([step, value]): [string, unknown] => [
    typeof step === 'string' ? step : labelOf(step).slice(1),
    value,
  ]);
  // The objects of an imported map keep some fields on a prototype, where the hash does not see them.
  const prototype = Object.getPrototypeOf(object);
  const inherited = prototype && !ownerOf(prototype) && !infoOf(object).unhashed ? Object.entries(prototype) : [];
  return [...own, ...inherited.filter(([key]) => !Object.hasOwn(object, key))];
}

function withReferences(objects: unknown): unknown {
  const homes = new Map<object, PathNode>();
  for (const node of pathsIn(objects, 'objects'))
    if (isContainer(node.value) && !node.original) homes.set(node.value, node);
  const written = new Set<object>();
  const write = (value: unknown, parent: object | undefined, depth: number): unknown => {
    if (
      !isContainer(value) ||
      infoOf(value).kind === 'engine' ||
      ArrayBuffer.isView(value) ||
      value instanceof ArrayBuffer
    )
      return plain(value);
    // What a serializer saves is new each time, so it has no path.
    const home = homes.get(value);
    const isElsewhere = written.has(value) || home?.parent?.value !== parent || depth > MAX_DEPTH;
    if (home ? isElsewhere : written.has(value)) return { $ref: home ? pathOf(home) : '' };
    written.add(value);
    const inner = (child: unknown): unknown => write(child, value, depth + 1);
    if (value instanceof Map) return [...value].map((pair) => pair.map(inner));
    if (Array.isArray(value) || value instanceof Set) return Array.from(value, inner);
    return Object.fromEntries(fieldsOf(value).map(([key, child]) => [key, inner(child)]));
  };
  return write(objects, undefined, 0);
}
