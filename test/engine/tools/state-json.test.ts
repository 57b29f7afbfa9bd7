import { expect, test } from 'vitest';
import { stateAsJson } from '../../../engine/tools/state-json.js';

test('collections become lists, and a shared object is written out each time', () => {
  const shared = { big: 1n };
  const state = { map: new Map([['a', shared]]), set: new Set([shared]), bytes: Uint8Array.of(7) };
  expect(stateAsJson(state)).toEqual({ map: [['a', { big: '1' }]], set: [{ big: '1' }], bytes: [7] });
});

test('fields that an object inherits from plain data are shown, also where there is a cycle', () => {
  const door = Object.assign(Object.create({ flipX: true, x: 0 }), { x: 3 });
  expect(stateAsJson({ door })).toEqual({ door: { x: 3, flipX: true } });
  door.self = door;
  expect(stateAsJson({ door })).toEqual({ door: { x: 3, flipX: true, self: { $ref: 'objects.door' } } });
});
