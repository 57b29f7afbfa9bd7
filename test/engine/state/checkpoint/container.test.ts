import { inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../../../common/steps.js';
import { pack, unpack } from '../../../../engine/state/checkpoint/container.js';
import { jsonPieces } from '../../../../engine/state/checkpoint/json-pieces.js';

test('the pieces of a value join to what JSON.stringify gives', () => {
  const long = (item) => fc.array(item, { minLength: 1990, maxLength: 4010 });
  const value = fc.oneof(
    fc.jsonValue(),
    fc.record({ absent: fc.constant(undefined), list: fc.array(fc.option(fc.jsonValue(), { nil: undefined })) }),
    long(fc.oneof(fc.double(), fc.string({ unit: 'binary' }))),
    long(fc.oneof(fc.nat(), fc.array(fc.nat()))),
  );
  const joins = (given) => void expect([...jsonPieces(given)].join('')).toBe(JSON.stringify(given));
  fc.assert(fc.property(value, joins), { seed: 1, numRuns: 60 });
});

test('a body that is compressed in steps opens here and in zlib, wherever its text and its bytes end', () => {
  const size = fc.oneof(
    fc.nat(200_000),
    fc.tuple(fc.nat(12), fc.nat(4)).map(([steps, more]) => Math.max(0, 16_384 * steps + more - 3)),
  );
  const opens = (textLength, byteLength, period) => {
    const body = 'é'.repeat(textLength >> 1);
    const bytes = Uint8Array.from({ length: byteLength }, (_, at) => Math.imul((at % period) ** 2, 0x9e3779b1) >>> 24);
    const packed = Buffer.from(finish(pack({ facts: 0, body, bytes })));
    const whole = Buffer.concat([Buffer.from(JSON.stringify(body)), bytes]);
    expect(inflateRawSync(packed.subarray(packed.indexOf('\n0\n') + 3, -17)).equals(whole)).toBe(true);
    expect(Buffer.from(finish(unpack(packed)).bytes).equals(bytes)).toBe(true);
  };
  const period = fc.constantFrom(1, 7, 300, 32_767, 32_768, 1e6);
  fc.assert(fc.property(size, size, period, opens), { seed: 1, numRuns: 80 });
});
