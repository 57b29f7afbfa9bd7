import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { romOf } from '../../support/games.js';

/** Plays rows written as `tick event value player`, and returns what `look` saw on each tick. */
function observe(rows, ticks, look) {
  const ram = RAM.init(romOf({ players: 2, startup: () => [], custom: (game) => game.objects.push(look(game)) }));
  for (const [tick, event, value, player] of rows) ram.input({ tick, event, value, player });
  ram.seek(ticks);
  return ram.objects;
}

const up = ({ actions, held, released }) => (actions.up ? 'a' : '') + (held.up ? 'h' : '') + (released.up ? 'r' : '');

test.each([
  ['a press and a later release', '1 press, 3 release', ['', 'ah', 'h', 'r', '']],
  ['a press and release within one tick', '1 press, 1 release', ['', 'ah', 'r', '', '']],
  ['a tap', '1 tap', ['', 'ah', 'r', '', '']],
  ['a repeated press, and a release of what is up', '0 release, 1 press, 2 press', ['', 'ah', 'h', 'h', 'h']],
  ['a release and press within one tick', '0 press, 2 release, 2 press', ['ah', 'h', 'ah', 'h', 'h']],
  ['taps on two ticks running', '1 tap, 2 tap', ['', 'ah', 'ah', 'r', '']],
])('%s', (_, script, expected) => {
  const rows = script.split(', ').map((row) => [Number(row[0]), row.slice(2), 'up']);
  expect(observe(rows, 5, up)).toEqual(expected);
});

test('a second seat is present from its join or first input, and leave releases everything', () => {
  const rows = [
    [1, 'press', 'up', 2],
    [2, 'leave', '', 2],
    [4, 'join', '', 2],
  ];
  const seen = observe(
    rows,
    5,
    (ram) =>
      `${ram.players.map((seat) => Number(seat.present)).join('')}${up(ram.player(2))}${ram.any.up ? '*' : ''}${up(ram)}`,
  );
  expect(seen).toEqual(['10', '11ah*', '10r', '10', '11']);
});

test('text lasts one tick, and the pointer stays between rows', () => {
  const rows = [
    [0, 'text', 'a'],
    [0, 'text', 'b'],
    [1, 'point', '7 3'],
    [3, 'point', '8 -1'],
  ];
  const seen = observe(rows, 4, ({ typed, pointer }) => `${typed}|${Object.values(pointer)}`);
  expect(seen).toEqual(['ab|0,0,false', '|7,3,true', '|7,3,true', '|8,-1,false']);
});
