import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import snake from '../../games/snake/index.js';

/** A game that moves every 6 ticks, started on tick 0. */
function started(settings = {}) {
  const ram = RAM.init(snake, { settings: { speed: 10, ...settings } });
  tap(ram, 'start');
  return ram;
}

function tap(ram, ...actions) {
  for (const value of actions) ram.input({ event: 'tap', value });
  ram.tick();
}

const head = (ram) => ram.objects.round.body[0];

test('it waits on the title until a key is pressed', () => {
  const ram = RAM.init(snake);
  ram.seek(500);
  expect([ram.objects.mode, head(ram)]).toEqual(['title', { x: 5, y: 6 }]);
});

test.each([
  ['on two ticks', [['up'], ['left']]],
  ['on one tick', [['left', 'up']]],
])('two quick turns %s are both taken, a move apart', (_, presses) => {
  const ram = started();
  for (const actions of presses) tap(ram, ...actions);
  ram.seek(13);
  expect([ram.objects.mode, head(ram)]).toEqual(['playing', { x: 4, y: 5 }]);
});

test('the snake cannot turn back on itself, and the speed sets how far it goes', () => {
  const ram = started({ speed: 7 });
  tap(ram, 'left');
  ram.seek(61);
  expect(head(ram)).toEqual({ x: 12, y: 6 });
});

test('a wall ends the round, and start begins another after a moment', () => {
  const ram = started();
  while (ram.objects.mode === 'playing') ram.tick();
  tap(ram, 'start');
  expect([ram.objects.mode, head(ram).x]).toEqual(['lost', 19]);
  ram.seek(ram.ticks + 30);
  tap(ram, 'start');
  expect([ram.objects.mode, head(ram).x]).toEqual(['playing', 5]);
});

test('eating grows the snake and the score, and filling the garden wins', () => {
  const ram = started({ size: 6, speed: 60 });
  // A round trip through all 18 cells, as the way to go from each.
  const tour = ['rrrrrd', 'udldld', 'ululul'];
  const names = { u: 'up', d: 'down', l: 'left', r: 'right' };
  tap(ram, 'up');
  while (ram.objects.mode === 'playing') tap(ram, names[tour[head(ram).y][head(ram).x]]);
  expect(ram.objects).toMatchObject({ mode: 'won', best: 15, round: { score: 15, body: { length: 18 } } });
});

test.each([6, 20, 33, 60])('a garden of size %i is drawn whole', (size) => {
  const { pixels } = render.ram(started({ size }));
  expect([3, 5, 6].map((color) => pixels.includes(color))).toEqual([true, true, true]);
  expect(() => started({ size: size + 0.5 })).toThrow(/size must be a whole number from 6 to 60/);
});
