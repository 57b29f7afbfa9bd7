import { expect, test } from 'vitest';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { romOf } from '../../support/games.js';
import { readReplay } from '../../support/sitting.js';

const bytes = Uint8Array.from({ length: 50_000 }, (_, index) => (index * index) % 251);
const checkpoints = {
  start: { tick: 10, bytes },
  shortcut: { tick: 20, bytes: bytes.slice(7), code: 'c', inputs: 'h1' },
};
const facts = { format: 3, game: 'test', version: 1, seed: '0', settings: {} };
const [header, ...lines] = formatReplay({ ...facts, ...checkpoints, rows: [], hashes: new Map(), ticks: 20 })
  .trim()
  .split('\n');
const read = (rows) => readReplay([header, ...rows].join('\n'), romOf());

test("checkpoints fit a spreadsheet's cells, and read back in any order of rows", () => {
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(32_767);
  expect(read([...lines].reverse())).toMatchObject(checkpoints);
});

test.each([
  [
    'a row is missing',
    (rows) => rows.filter((row) => !row.includes('start 2/3')),
    'test.csv:6: this checkpoint has only 2 of its 3 rows.',
  ],
  [
    'a cell is mangled',
    (rows) => rows.map((row) => row.replace('start 2/3 ', 'start 2/3 #')),
    'test.csv:7: this piece of a checkpoint is damaged.',
  ],
  [
    'a row is moved',
    (rows) => rows.map((row) => row.replace('10,,checkpoint,start 3', '11,,checkpoint,start 3')),
    'test.csv:8: this piece does not belong',
  ],
  [
    'an input comes before the start',
    (rows) => [...rows, '9,1,tap,up'],
    'the run starts from a checkpoint on tick 10.',
  ],
])('a file in which %s is refused with its line', (_, damage, message) => {
  expect(() => read(damage(lines))).toThrow(message);
});
