import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyDecoder } from '../../../../engine/hosts/terminal/decoder.js';
import { KeyHolds } from '../../../../engine/hosts/terminal/holds.js';
import { fuzz } from '../../../support/fuzz.js';

function decode(...chunks) {
  const decoder = new KeyDecoder();
  const events = [...chunks.flatMap((chunk) => decoder.feed(chunk)), ...decoder.flush()].filter(
    ({ type }) => type !== 'text',
  );
  return events.map(({ type, key, motion }) => (type === 'key' ? `${key} ${motion}` : type)).join(', ');
}

test.each([
  ['wW? \r\x7f', 'w plain, w plain, / plain, space plain, enter plain, backspace plain'],
  ['\x1b[A\x1bOD\x1b[1;5C\x1bOP\x1b[15~\x1b[[B', 'up plain, left plain, right plain, f1 plain, f5 plain, f2 plain'],
  ['\x1b', 'escape plain'],
  ['\x1bw', 'w plain'],
  ['\x03\x1a\x1b[O\x1b[I', 'interrupt, suspend, blur'],
  ['\x1b[119u\x1b[119;1:2u\x1b[119;1:3u', 'w press, w repeat, w release'],
  ['\x1b[1;1:1A\x1b[1;129:3A\x1b[57441;2u', 'up press, up release, shift press'],
  ['\x1b[99;5u\x1b[1089::99;5u\x1b[122::119;5u', 'interrupt, interrupt, suspend'],
  ['\x1b[?15u\x1b[?62;4cé', ''],
])('%j is decoded', (text, events) => {
  expect(decode(text)).toBe(events);
});

test('with the kitty protocol the keypad steers, and neither a dead key nor a shortcut types', () => {
  const typedBy = (text) => new KeyDecoder().feed(text).flatMap((event) => event.text ?? []);
  expect(new KeyDecoder().feed('\x1b[57419u\x1b[Z').map(({ key }) => key)).toEqual(['up', 'tab']);
  expect(typedBy('\x1b[97;;97u\x1b[94::91u\x1b[101;;234u')).toEqual(['a', 'ê']);
  expect(typedBy('\x1b[118;9u\x1b[118;129u')).toEqual(['v']);
});

test("on an AZERTY keyboard the key in W's place is w", () => {
  expect(decode('\x1b[122::119u\x1b[122:90:119;2:3u')).toBe('w press, w release');
});

test('however the bytes are split, the events are the same', () => {
  const pieces = fc.constantFrom('\x1b', '[', 'O', 'A', 'u', '~', '1', '119', ';', ':', '3', 'w', '?', '<');
  const property = (text) => {
    expect(decode(...text)).toBe(decode(text));
  };
  fuzz(fc.property(fc.string({ unit: pieces, maxLength: 16 }), property), 3000);
});

/** Plays `[milliseconds, key, motion]` with a poll every 10 ms, but for a stall, and lists what the game is told. */
function holds(script, { stall = [0, 0] } = {}) {
  const told = [];
  let time = 0;
  const tracker = new KeyHolds(({ key, down }) => told.push(`${time} ${key} ${down ? 'down' : 'up'}`));
  const waiting = [...script];
  for (; time < 12_000; time += 10) {
    if (time > stall[0] && time < stall[1]) continue;
    tracker.poll(time / 1000 + 1e-6);
    while (waiting[0]?.[0] <= time) tracker.hear(waiting[0][1], waiting.shift()[2] ?? 'plain', time / 1000);
  }
  return told;
}

const repeats = (from, to, motion) =>
  Array.from({ length: (to - from) / 40 + 1 }, (_, index) => [from + 40 * index, 'd', motion]);

test.each([200, 660])('a key that repeats after %i ms is one press, even through a stall', (delay) => {
  expect(holds([[0, 'd'], ...repeats(delay, delay + 10_000)], { stall: [3000, 5000] })).toEqual([
    '0 d down',
    `${delay + 10_170} d up`,
  ]);
});

test('a key that is not heard again is let go, and a second tap is a second press', () => {
  expect(holds([[0, 'd']])).toEqual(['0 d down', '700 d up']);
  expect(
    holds([
      [0, 'd'],
      [300, 'd'],
    ]),
  ).toEqual(['0 d down', '470 d up', '470 d down', '1000 d up']);
  expect(
    holds([
      [0, 'd'],
      [100, 'w'],
      [200, 'd'],
    ]).slice(0, 4),
  ).toEqual(['0 d down', '100 w down', '200 d up', '200 d down']);
});

test('a terminal that was asked for releases but sends none still lets keys go', () => {
  expect(holds([[0, 'd', 'press'], ...repeats(500, 1500, 'repeat')])).toEqual(['0 d down', '1670 d up']);
});

test('once a terminal has sent a release, a key stays down until its own', () => {
  expect(
    holds([
      [0, 'enter', 'release'],
      [10, 'd', 'press'],
      [9000, 'd', 'release'],
    ]),
  ).toEqual(['10 d down', '9000 d up']);
});
