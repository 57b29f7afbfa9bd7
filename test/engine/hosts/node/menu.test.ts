import { render } from 'rcade';
import { expect, test } from 'vitest';
import { menuOf } from '../../../../engine/hosts/node/menu.js';
import { Sitting } from '../../../support/sitting.js';

const GAMES = [...'abcdefghi'];

/** The picture after these keys, without the arrows at its right that say that the list goes on. */
function pictureOf(games, keys) {
  const sitting = new Sitting(menuOf(games));
  for (const key of keys) sitting.tap(key).frames(2);
  const { pixels, width } = render.ram(sitting.ram);
  return [...pixels].filter((_, index) => index % width < 56).join('');
}

test('a list of more than six games scrolls to show the one that is chosen', () => {
  expect(pictureOf(GAMES, ['up'])).toBe(pictureOf(GAMES.slice(3), ['up']));
  expect(pictureOf(GAMES, Array(6).fill('wheel-down'))).toBe(pictureOf(GAMES.slice(1, 7), ['up']));
  expect(pictureOf(GAMES, ['up', 'down'])).toBe(pictureOf(GAMES.slice(0, 6), []));
});

test('a click picks the game that is shown under it', () => {
  const sitting = new Sitting(menuOf(GAMES)).tap('up').frames(2);
  sitting.session.hear({ type: 'point', x: 22, y: 10 });
  const { objects, ended } = sitting.tap('mouse-left').frames(2).ram;
  expect([GAMES[objects.chosen], ended]).toEqual(['d', true]);
});
