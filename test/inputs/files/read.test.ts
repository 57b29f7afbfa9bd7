import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { csvFilesAt } from '../../../inputs/files/read.js';
import { Folder } from '../../support/folder.js';

const FILES = [
  'runs (old)/b.csv',
  'runs (old)/a.csv',
  'runs (old)/.a.csv',
  'runs (old)/a-csv',
  '[é]/a1.csv',
  '[é]/a22.csv',
];

test.each([
  ['runs (old)/*.csv', ['runs (old)/a.csv', 'runs (old)/b.csv']],
  ['[é]/a?.csv', ['[é]/a1.csv']],
  ['*/a.csv', ['runs (old)/a.csv']],
  ['[*', ['[é]/a1.csv', '[é]/a22.csv']],
])('%s is expanded where the shell has not done that', (pattern, expected) => {
  const folder = new Folder(Object.fromEntries(FILES.map((name) => [name, ''])));
  expect(csvFilesAt(folder.path(pattern)).map((path) => relative(folder.root, path))).toEqual(expected);
});

test('wildcards that match nothing are an error', () => {
  expect(() => csvFilesAt(new Folder().path('*.csv'))).toThrow(/\*.csv: no file matches this/);
});
