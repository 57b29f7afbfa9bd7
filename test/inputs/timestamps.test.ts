import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseDocument } from '../../inputs/csv/document.js';
import { EntryReader } from '../../inputs/csv/reader.js';
import { tickOfTime } from '../../inputs/timestamps.js';
import { romOf } from '../support/games.js';
import { readReplay } from '../support/sitting.js';

const original = (name) => readFileSync(new URL(`../original/${name}`, import.meta.url));
const files = readdirSync(new URL('../original/inputs', import.meta.url)).filter((name) => name.endsWith('.csv'));

test.each(JSON.parse(original('timing.json')))('a timestamp lands on the tick that the R original gives: %#', (it) => {
  expect(
    tickOfTime(it.timestamp, it.inputDelay, { time: it.beganTime, tick: it.beganTick, rate: it.framerate }) ?? -1,
  ).toBe(it.expectedTick);
});

test.each(files)("the R original's %s reads as what was typed, whole and a line at a time", (name) => {
  const bytes = original(`inputs/${name}`);
  const reader = new EntryReader('growing');
  const followed = String(bytes)
    .split(/(?<=\n)/)
    .flatMap((line) => reader.read(line));
  for (const entries of [parseDocument(name, bytes).entries, followed]) {
    expect(entries.map(({ timestamp, text }) => ({ timestamp, text }))).toEqual(
      JSON.parse(original(`inputs/${name.replace('.csv', '.expected.json')}`)),
    );
  }
});

test('replayed, a file of dates begins at its first real row, and its commands are not run', () => {
  const { rows, ticks } = readReplay(
    '"timestamp","text"\n-1,"init"\n"1770000000.25","w"\n"1770000001","/pause"\n"1770000002.26","d"\n',
    romOf(),
  );
  expect([rows.filter(({ event }) => event === 'tap').map(({ tick }) => tick), rows.length, ticks]).toEqual([
    [1, 122],
    4,
    123,
  ]);
});

test('an accented letter is no key, whether it is saved as one code point or two', () => {
  const rowsOf = (text) =>
    readReplay(`timestamp,text\n1,${text}\n`, romOf({ keybinds: { a: 'left', q: 'quack' } })).rows;
  expect(rowsOf('a\u0302')).toEqual(rowsOf('\u00e2'));
  // No single code point stands for this q.
  expect(rowsOf('a\u0302q\u0302a').map(({ value }) => value)).toEqual(['\u00e2q\u0302a', 'left']);
});
