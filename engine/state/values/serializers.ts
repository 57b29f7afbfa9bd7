import { partsOfProxy } from '../runtime/proxies.js';

/** Saves and restores the instances of a class whose state the copier cannot see, such as a WebAssembly world. */
// biome-ignore lint/suspicious/noExplicitAny: each serializer in a list has its own two types
export interface Serializer<Value = any, Saved = any> {
  readonly type: { readonly prototype: Value };
  /** Returns data that the RAM could hold. It is copied on its own, and the hash covers it. */
  save(value: Value): Saved;
  restore(saved: Saved): Value;
  /** Frees an instance that a rollback has discarded. */
  dispose?(value: Value): void;
}

export function serializerOf(object: object, serializers: Iterable<Serializer>): Serializer | undefined {
  for (const serializer of serializers) {
    if (Object.prototype.isPrototypeOf.call(serializer.type.prototype, object)) return serializer;
  }
  return undefined;
}

const latest = new WeakMap<object, Serializer>();
let hasAny = false;

/** Lets paths and comparisons, which are given no ROM, look inside these serializers' instances. */
export function announce(serializers: readonly Serializer[]): void {
  for (const serializer of serializers) latest.set(serializer.type.prototype, serializer);
  hasAny ||= serializers.length > 0;
}

export function announcedSerializerOf(object: object): Serializer | undefined {
  if (!hasAny || partsOfProxy(object)) return undefined;
  const prototype: object | null = Object.getPrototypeOf(object);
  return prototype ? (latest.get(prototype) ?? announcedSerializerOf(prototype)) : undefined;
}
