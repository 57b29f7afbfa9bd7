import { expect, test } from 'vitest';
import { briefMethods, redefinedMethodsIn } from '../../../engine/compiler/callbacks.js';

test.each([
  ['class A { map(f) {} }', false],
  ['const a = { map: (f) => f };', false],
  ['A.prototype.map = keep;', false],
  ['define(A, "map", keep);', false],
  ['// map(f) is slow\nfunction map(f) {}', true],
  ['list.map((x) => x);', true],
  ['const level = { map: ["..#"] };', true],
])('after %s, a callback of map is left alone: %s', (program, isBrief) => {
  expect(briefMethods(redefinedMethodsIn(program)).includes('map')).toBe(isBrief);
});
