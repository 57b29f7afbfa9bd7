import { expect, test } from 'vitest';
import { statusLines } from '../../../engine/play/display.js';
import { romOf, walker } from '../../support/games.js';
import { Sitting } from '../../support/sitting.js';

test('a notice is shown whole and goes away, and an error stays beside it until it is cleared', () => {
  const sitting = new Sitting(walker().rom).command('/pause');
  const { session } = sitting;
  const lines = () => statusLines(session.frame(true), 30);
  session.reportError('game.ts:3: boom\n  at custom');
  session.notify('This notice is too long for one line.\nIt has two.');
  expect(lines()).toEqual([
    'game.ts:3: boom',
    expect.stringContaining('at custom'),
    'tick 0  1x  paused  This',
    'notice is too long for one',
    'line.',
    'It has two.',
  ]);
  sitting.time += 60;
  expect([lines()[0], lines().at(-1)]).toEqual(['game.ts:3: boom', 'tick 0  1x  paused  f1 help']);
  session.clearError();
  expect(lines()).toHaveLength(1);
});

test.each([
  [
    'keyboard',
    [
      [['space'], 'jump'],
      [['e'], 'use'],
      [['left'], 'left'],
    ],
  ],
  [
    'pad',
    [
      [['left'], 'left'],
      [['a'], 'jump'],
    ],
  ],
  [
    'touch',
    [
      [['←'], 'directions'],
      [['jump', 'use'], 'buttons'],
    ],
  ],
])('the help names the buttons of the %s', (device, game) => {
  const { session } = new Sitting(romOf({ keybinds: { space: 'jump', e: 'use', left: 'left' } })).tap('f1');
  session.hear({ type: 'device', device });
  const { help } = session.frame(true);
  expect([help.game, help.engine.length > 0]).toEqual([game, device !== 'touch']);
});

test('controls that are not offered do nothing, and are not in the help', () => {
  const sitting = new Sitting(walker().rom, { controls: ['pause'] }).frames(30);
  for (const key of ['r', ',', 'home', '=', 'f5']) sitting.tap(key);
  sitting.session.hear({ type: 'seek', tick: 0 });
  expect([sitting.frames(1).ram.ticks, sitting.slots.size]).toEqual([31, 0]);
  expect(
    sitting
      .tap('f1')
      .session.frame(true)
      .help.engine.map(([keys]) => keys[0]),
  ).toEqual(['escape', 'f1', 'p', 'q']);
});
