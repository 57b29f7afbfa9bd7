import { expect, test } from 'vitest';
import { mergeSaveData } from '../../../../engine/play/progress/merge.js';

// biome-ignore format: a table
test.each([
  ['different fields', { a: 1, b: { c: 1, d: 1 } }, { a: 2, b: { c: 2, d: 1 } }, { a: 1, b: { c: 1, d: 3 } }, { a: 2, b: { c: 2, d: 3 } }],
  ['added and removed fields', { a: 1 }, { b: 2 }, { a: 1, c: 3 }, { b: 2, c: 3 }],
  ['the same change', { a: 1, b: 1 }, { a: 2, b: 2 }, { a: 2, b: 1 }, { a: 2, b: 2 }],
  ['two better scores', { best: 3 }, { best: 4 }, { best: 6 }, { best: 6 }, { best: 4 }],
  ['two better times', { time: 90 }, { time: 80 }, { time: 70 }, { time: 70 }, { time: 80 }],
  ['two first scores of a level', {}, { cave: 4 }, { cave: 6 }, { cave: 6 }, { cave: 4 }],
  ['a gain and a loss', { coins: 5 }, { coins: 2 }, { coins: 9 }, { coins: 2 }, { coins: 9 }],
  ['two lists', { keys: [], a: 0 }, { keys: [1], a: 0 }, { keys: [2], a: 1 }, { keys: [1], a: 1 }, { keys: [2], a: 1 }],
])('%s', (_, base, ours, theirs, winner, loser) => {
  const merged = mergeSaveData(...[base, ours, theirs].map((it) => JSON.stringify(it)));
  expect([JSON.parse(merged.json), merged.loser && JSON.parse(merged.loser)]).toEqual([winner, loser]);
});
