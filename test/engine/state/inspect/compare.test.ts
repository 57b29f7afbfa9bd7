import { expect, test } from 'vitest';
import { finish } from '../../../../common/steps.js';
import { fingerprint as inSteps } from '../../../../engine/state/hash/fingerprint.js';
import { differences, firstDifference, outline } from '../../../../engine/state/inspect/compare.js';
import { ramHolding } from '../../../support/games.js';

const fingerprint = (value) => finish(inSteps(value));
const TAG = Symbol('tag');
const twice = (object) => [object, object];

/** A negative integer and a float that look at the same four bytes, which the float shows as NaN. */
function integerUnderFloat(integer) {
  const { buffer } = Int32Array.of(integer);
  return { floats: new Float32Array(buffer) };
}

test.each([
  [{ a: [{ x: 0 }] }, { a: [{ x: -0 }] }, ['objects.a[0].x', '0', '-0']],
  [{ a: 1, b: 2 }, { b: 2, a: 1 }, ['objects', '{ a, b }', '{ b, a }']],
  [twice({}), [{}, {}], ['objects[1]', 'the same object as objects[0]', '{  }']],
  [new Map([['a', 1]]), new Map([['a', 2]]), ['objects.get("a")', '1', '2']],
  [new Map([['a', 1]]), new Map([['b', 1]]), ['objects.keys()[0]', '"a"', '"b"']],
  [[undefined], new Array(1), ['objects[0]', 'undefined', 'an empty slot']],
  [{ [TAG]: 1 }, { [TAG]: 2 }, ['objects.<Symbol(tag)>', '1', '2']],
  [{}, { [TAG]: 1 }, ['objects', '{  } with nothing inside', '{  } with .<Symbol(tag)>']],
  [Uint8Array.of(1, 2), Uint8Array.of(1, 3), ['objects[1]', '2', '3']],
])('live graphs and outlines give the same first difference: %#', (ours, theirs, [path, first, second]) => {
  const [live] = differences({ objects: ours }, { objects: theirs });
  const outlined = firstDifference(structuredClone(outline({ objects: ours })), outline({ objects: theirs }));
  expect([live, outlined]).toEqual(twice({ path, first, second }));
  expect(fingerprint(ours)).not.toBe(fingerprint(theirs));
});

test('the bits of a NaN count in a comparison, and in the fingerprint only if the game holds a view that shows them', () => {
  const [ours, theirs] = [-1, -2].map(integerUnderFloat);
  const [live] = differences({ objects: ours }, { objects: theirs });
  const outlined = firstDifference(outline({ objects: ours }), outline({ objects: theirs }));
  expect([live, outlined]).toEqual(twice({ path: 'objects.floats.buffer[0]', first: '255', second: '254' }));
  expect(fingerprint(ours)).toBe(fingerprint(theirs));
  for (const it of [ours, theirs]) it.integers = new Int32Array(it.floats.buffer);
  expect(fingerprint(ours)).not.toBe(fingerprint(theirs));
});

test('equal graphs with cycles have no difference', () => {
  const ring = () => {
    const first = { bytes: Float32Array.of(Number.NaN), map: new Map() };
    first.map.set(first, { back: first });
    return first;
  };
  expect([...differences(ring(), ring())]).toEqual([]);
  expect(firstDifference(outline({ ring: ring() }), outline({ ring: ring() }))).toBeUndefined();
});

test('negative integers under a float view hash alike, as they always have', () => {
  const [first, second] = [-1, -2].map((integer) => ramHolding(() => integerUnderFloat(integer)).hash());
  expect(first).toBe(second);
});
