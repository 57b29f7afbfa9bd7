import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { parseSetting } from '../../../engine/core/settings.js';
import { romOf } from '../../support/games.js';

test('a ROM has the documented defaults', () => {
  const actions = ['up', 'left', 'down', 'right'];
  expect(romOf()).toMatchObject({
    framerate: 60,
    backupDuration: 2,
    inputDelay: 1 / 60,
    players: 1,
    version: 1,
    actions,
  });
});

test('keybinds replace the default, and a list of them gives that many seats', () => {
  expect(romOf({ keybinds: [{ a: 'fire' }, { b: 'fire', c: 'duck' }] })).toMatchObject({
    players: 2,
    actions: ['fire', 'duck'],
  });
});

test('constants are frozen all the way down', () => {
  const data = { kinds: [{ speed: 1 }], table: new Map([['bat', { wings: 2 }]]) };
  romOf({ data });
  expect([data.kinds[0], data.table.get('bat')].map(Object.isFrozen)).toEqual([true, true]);
});

test.each([
  [{ name: '' }, /name must be a short text/],
  [{ title: 'two\nlines' }, /title must be a short text/],
  [{ icon: 'icon.png' }, /icon must be a bitmap, such as a PNG, but it is "icon.png"/],
  [{ seed: 'weekly' }, /seed must be "daily" or left out/],
  [{ screen: undefined }, /screen must be a size in pixels/],
  [{ screen: { width: 0, height: 4 } }, /screen.width must be a whole number from 1 to 4096, but it is 0/],
  [{ screen: { width: 4, height: 2.5 } }, /screen.height must be a whole number/],
  [{ framerate: 0 }, /framerate must be a number/],
  [{ frameRate: 30 }, /no field "frameRate". Did you mean "framerate"\?/],
  [{ players: 9 }, /players must be a whole number from 1 to 8/],
  [{ players: 1, keybinds: [{}, {}] }, /players must be a whole number from 2/],
  [{ keybinds: { ArrowUp: 'jump' } }, /unknown key "ArrowUp". Did you mean "up"\?/],
  [{ keybinds: { ' ': 'jump' } }, /Did you mean "space"\?/],
  [{ keybinds: { a: 3 } }, /keybinds.a must name an action/],
  [{ settings: { size: [1] } }, /settings.size must be a number, a string or a boolean/],
  [{ custom: undefined }, /custom must be a function/],
  [{ palette: ['#000', 'red', '#fff'] }, /palette\[1\] must be a colour such as/],
  [{ sprites: { ship: '###' } }, /sprites.ship must come from render.makeSprite/],
  [{ sprites: { run: { frames: [render.makeSprite('#')], next: 'rnu' } } }, /no sprite "rnu". Did you mean "run"\?/],
])('ROM.init says what is wrong with %j', (fields, message) => {
  expect(() => romOf(fields)).toThrow(message);
});

test('settings are parsed by the type of their default', () => {
  const rom = romOf({ settings: { speed: 8, hard: false, title: 'x' } });
  const parsed = ['speed=2.5', 'hard=TRUE', 'title=007=a'].map((text) => parseSetting(rom, text));
  expect(RAM.init(rom, { settings: Object.fromEntries(parsed) }).settings).toEqual({
    speed: 2.5,
    hard: true,
    title: '007=a',
  });
  expect(() => parseSetting(rom, 'sped=1')).toThrow('test has no setting "sped". Did you mean "speed"?');
  expect(() => parseSetting(rom, 'speed=')).toThrow('the setting speed is a number, not "".');
  expect(() => parseSetting(rom, 'hard=maybe')).toThrow(/true or false/);
  expect(() => parseSetting(rom, 'speed')).toThrow(/name=value/);
  expect(() => RAM.init(rom, { settings: { speed: '3' } })).toThrow(/is a number/);
});
