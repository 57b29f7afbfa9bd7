import { quote } from '../../common/errors.js';
import { isObject } from './constants.js';
import { HOLE } from './shape.js';

/** A value in a few words. A container is described by its size or its keys, and not by what it holds. */
export function describeValue(value: unknown): string {
  if (value === HOLE) return 'an empty slot';
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : quote(value);
  if (value instanceof ArrayBuffer || value instanceof DataView) return `${value.byteLength} bytes`;
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name} of ${(value as Uint8Array).length}`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Map || value instanceof Set) return `a ${value instanceof Map ? 'Map' : 'Set'} of ${value.size}`;
  return `{ ${Object.keys(value).join(', ')} }`;
}
