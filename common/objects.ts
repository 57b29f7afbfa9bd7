export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** A longer typed array with the same elements at its start. */
export function grown<T extends Uint8Array | Int32Array | Float64Array>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}
