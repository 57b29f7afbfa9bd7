import { describe, expect, test } from 'vitest';
import { replayOf } from '../../../engine/replay/load.js';
import { FileFollower } from '../../../inputs/files/follow.js';
import { readDocument } from '../../../inputs/files/read.js';
import { Folder } from '../../support/folder.js';
import { straight, walker } from '../../support/games.js';

const { rom } = walker({ players: 2, settings: { speed: 1 } });

/** Each is a header and rows, whose first column is the time. */
// biome-ignore format: two files
const FORMS = {
  tick: [
    ['tick', 'player', 'event', 'value'], ['0', '', 'seed', 'k3'], ['0', '', 'set', 'speed=2'], ['12', '1', 'press', 'left'],
    ['12', '1', 'release', 'left'], ['20', '2', 'text', 'café €'], ['50', '1', 'point', '12 7'], ['100000', '', 'end', ''],
  ],
  timestamp: [['timestamp', 'text'], ['0.25', 'a'], ['0.25', 'dd'], ['12', 'café €'], ['100.5', 'w']],
};

const write = (rows, delimiter = ',', ending = '\n') => rows.map((cells) => cells.join(delimiter) + ending).join('');
const withTime = ([header, ...rows], change) => [header, ...rows.map(([time, ...rest]) => [change(time), ...rest])];
const withDecimalCommas = (rows) => withTime(rows, (time) => Number(time).toFixed(2).replace('.', ','));
const isName = (rows, row, column) => row === 0 || rows[0][column] === 'event' || rows[row][column] === 'left';
const withNames = (rows, change) =>
  rows.map((cells, row) => cells.map((cell, column) => (isName(rows, row, column) ? change(cell) : cell)));

const FOLLOWABLE = {
  'a byte order mark': (rows) => `\ufeff${write(rows)}`,
  CRLF: (rows) => write(rows, ',', '\r\n'),
  CR: (rows) => write(rows, ',', '\r'),
  'semicolons and decimal commas': (rows) => write(withDecimalCommas(rows), ';'),
  'tabs and decimal commas': (rows) => write(withDecimalCommas(rows), '\t'),
  'a space after every comma': (rows) => write(rows, ', '),
  'a space after every tab': (rows) => write(rows, '\t '),
  'a sep= line': (rows) => `sep=;\r\n${write(rows, ';', '\r\n')}`,
  'a title and comments': (rows) => `My "best run, so far\n# by hand\n\n${write(rows)}# it's "done\n`,
  'empty rows and bare separators': (rows) => write(rows, ',', '\n\n,,,\n  \n'),
  'other letter case': (rows) => write(withNames(rows, (name) => name.toUpperCase())),
  'stray spaces': (rows) => write(withNames(rows, (name) => `${name}  `)),
  'reordered and extra columns': (rows) =>
    write(rows.map((cells, row) => [row ? '"a, note"' : 'notes', ...[...cells].reverse()])),
  "R's index, quotes and NA": (rows) =>
    write(rows.map((cells, row) => [`"${row || ''}"`, ...cells.map((cell) => (cell ? `"${cell}"` : 'NA'))])),
  "pandas's index and floats": (rows) =>
    write(rows.map((cells, row) => [row ? row - 1 : '', ...cells.map((cell) => cell.replace(/^\d+$/, '$&.0'))])),
  exponents: (rows) => write(withTime(rows, (time) => Number(time).toExponential().replace('+', '+0'))),
  'rows out of order': ([header, ...rows]) => write([header, ...rows.sort(([a], [b]) => b - a)]),
  'no final newline': (rows) => write(rows).trimEnd(),
};

const OTHERS = {
  'UTF-16': (rows) => Buffer.from(`\ufeff${write(rows, '\t', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16': (rows) => Buffer.from(`\ufeff${write(rows)}`, 'utf16le').swap16(),
  'a cell of two lines': (rows) => write(rows.map((cells, row) => [...cells, row ? '"a\r\n# note"' : 'notes'])),
};

function outcomeOf(content, read) {
  const replay = replayOf(read(new Folder({ 'f.csv': content }).path('f.csv')), rom);
  const ram = straight(rom, replay.rows, replay.ticks, replay);
  return { hash: ram.hash(), rows: [...ram.inputs], settings: ram.settings };
}

function follow(path) {
  const { entries } = new FileFollower(path).flush(0);
  expect(entries.filter(({ kind }) => kind === 'problem')).toEqual([]);
  return { name: path, entries };
}

describe.each(Object.entries(FORMS))('the %s form', (_, rows) => {
  test.each(Object.entries({ ...FOLLOWABLE, ...OTHERS }))('with %s gives the hash of the clean file', (_, save) => {
    expect(outcomeOf(save(rows), readDocument)).toEqual(outcomeOf(write(rows), readDocument));
  });

  test.each(Object.entries(FOLLOWABLE))('with %s does so when it is followed', (_, save) => {
    expect(outcomeOf(save(rows), follow)).toEqual(outcomeOf(write(rows), readDocument));
  });
});
