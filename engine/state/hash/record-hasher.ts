import type { Fields } from '../values/codec.js';
import type { Shape } from '../values/shape.js';
import { type Hasher, TAG } from './hasher.js';

/** What the code uses of a `GraphHasher`. The members are described there. */
interface Walk {
  next: number;
  following(): object | undefined;
  addValue(value: unknown): void;
}

/** Adds an object that has fields and no items, and then those that follow it for as long as they have its shape. */
export type RecordHasher = (object: Fields, hasher: Hasher, walk: Walk) => void;

/** `Hasher.word`, on local variables. */
const word = (value: number | string): string =>
  `a = Math.imul(a ^ ${value}, 0x9e3779b1); a ^= a >>> 15; b = Math.imul(b + a, 0x85ebca77); b ^= b >>> 13;`;

/** Code for one shape, which has a compiled codec. It does what `GraphHasher.addContents` does, several times quicker. */
export function compileRecordHasher({ keys, codec, isSimple }: Shape, digest: Hasher): RecordHasher {
  const fields = keys.map(
    (key) => `
      value = object[${JSON.stringify(key)}];
      if (typeof value === 'number' && value === value) {
        bits.setFloat64(0, value, true);
        ${word(TAG.number)} ${word('bits.getInt32(4, true)')} ${word('bits.getInt32(0, true)')}
      } else if (typeof value === 'boolean') {
        ${word(`(value ? ${TAG.true} : ${TAG.false})`)}
      } else if (typeof value === 'string') {
        ${word(TAG.string)} ${word('value.length')}
        for (let at = 0; at < value.length; at++) { ${word('value.charCodeAt(at)')} }
      } else {
        hasher.a = a; hasher.b = b;
        walk.addValue(value);
        a = hasher.a | 0; b = hasher.b | 0;
      }`,
  );
  const source = `'use strict';
    const bits = new DataView(new ArrayBuffer(8));
    return (object, hasher, walk) => {
      let a = hasher.a | 0, b = hasher.b | 0, value;
      for (; ; walk.next++) {
        ${word(TAG.object)} ${word(digest.a)} ${word(digest.b)}
        ${fields.join('')}
        ${word(0)}
        if (${!isSimple} || (object = walk.following()) === undefined || !fits(object)) break;
      }
      hasher.a = a; hasher.b = b;
    };`;
  return new Function('fits', source)(codec.fits);
}
