import { quote } from '../../../common/errors.js';
import { isObject } from '../../../common/objects.js';
import { hiddenContentsOf } from '../runtime/contents.js';
import { capturedBy } from '../values/constants.js';
import { HOLE } from '../values/items.js';
import { infoOf } from '../values/shape.js';

/** A value in a few words. A container is described by its size or its keys, and not by what it holds. */
export function describeValue(value: unknown): string {
  if (value === HOLE) return 'an empty slot';
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return describeFunction(value);
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : quote(value);
  if (infoOf(value).kind === 'proxy') return 'a Proxy';
  if (value instanceof ArrayBuffer || value instanceof DataView) return `${value.byteLength} bytes`;
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name} of ${(value as Uint8Array).length}`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Map || value instanceof Set) return `a ${value instanceof Map ? 'Map' : 'Set'} of ${value.size}`;
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  const { kind, base, unhashed } = infoOf(value);
  if (kind === 'engine') return base;
  if (!unhashed) return braced([...Object.keys(value), ...hiddenNamesOf(value)]);
  return `${Symbol.iterator in value ? 'a generator' : `a ${value.constructor.name}`} ${braced(hiddenNamesOf(value))}`;
}

function describeFunction(value: { readonly name: unknown }): string {
  const name = typeof value.name === 'string' && value.name ? ` ${value.name}` : '';
  const captured = capturedBy(value) ? hiddenNamesOf(value) : [];
  return `a function${name}${captured.length > 0 ? ` that holds ${braced(captured)}` : ''}`;
}

function hiddenNamesOf(holder: object): string[] {
  return hiddenContentsOf(holder).map(([name]) => name);
}

function braced(names: readonly string[]): string {
  return `{ ${names.join(', ')} }`;
}
