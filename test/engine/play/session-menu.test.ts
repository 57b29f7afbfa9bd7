import { describe, expect, test } from 'vitest';
import { SAMPLE_RATE } from '../../../engine/audio/synth.js';
import { Preferences } from '../../../engine/play/menu/preferences.js';
import { Progress } from '../../../engine/play/progress/progress.js';
import { romOf } from '../../support/games.js';
import { Sitting } from '../../support/sitting.js';
import { MemoryStore } from '../../support/store.js';

const KEYBINDS = { space: 'jump', z: 'jump', x: 'fire', left: 'left' };

/** A session whose menu is worked with the keyboard. `drawn` has what `draw` saw last. */
function seated(fields = {}, { stored = new MemoryStore(), ...options } = {}) {
  const drawn = {};
  const draw = (scene) => Object.assign(drawn, { label: scene.label('jump'), options: scene.options });
  const rom = romOf({ keybinds: KEYBINDS, draw, ...fields });
  const sitting = new Sitting(rom, { ...options, services: { preferences: new Preferences(stored) } }).frames(2);
  const { session } = sitting;
  const menu = () => session.frame(true).menu;
  const choose = (...labels) => {
    for (const label of labels) {
      const index = menu().entries.findIndex((entry) => entry.label === label);
      expect(index, label).toBeGreaterThan(-1);
      while (menu().cursor !== index) sitting.tap('down');
      sitting.tap('enter');
    }
    return sitting;
  };
  const values = () =>
    Object.fromEntries(menu().entries.flatMap(({ label, value }) => (value ? [[label, value]] : [])));
  const presses = () => [...sitting.ram.inputs].filter(({ event }) => event === 'press').map(({ value }) => value);
  return { sitting, session, stored, drawn, menu, choose, values, presses };
}

test('Escape opens the menu, which pauses the game, releases what was held and keeps its keys to itself', () => {
  const { sitting, session, menu } = seated({ custom: (ram) => [ram.typed, ram.sticks.left] });
  sitting.key('space', true);
  sitting.key('pad-left', true, 0);
  session.hear({ type: 'stick', pad: 0, side: 'left', x: 9, y: 0 });
  sitting.frames(2).tap('escape').tap('x').tap('left').frames(5);
  session.hear({ type: 'text', text: 'x' });
  session.hear({ type: 'stick', pad: 0, side: 'left', x: 20, y: 0 });
  expect([menu().entries[0].label, sitting.ram.ticks, session.finished]).toEqual(['resume', 4, false]);
  sitting.key('enter', true);
  session.hear({ type: 'text', text: '\n' });
  expect([menu(), sitting.frames(3).ram.ticks]).toEqual([undefined, 7]);
  expect(sitting.rows.filter((row) => !row.startsWith('2 ')).sort()).toEqual([
    '4 release jump',
    '4 release left',
    '4 stick left 0 0',
  ]);
});

test.each([
  ['escape', undefined, { escape: 'jump' }],
  ['pad-start', 0, { 'pad-start': 'jump' }],
  ['pad-start', 0, { enter: 'jump' }],
])('a game that uses %s gets it, and holding it opens the menu', (key, pad, keybinds) => {
  const { sitting, menu, presses } = seated({ keybinds });
  sitting.tap(key, pad).frames(90).key(key, true, pad);
  sitting.frames(55);
  expect([menu(), presses()]).toEqual([undefined, ['jump', 'jump']]);
  sitting.frames(10).key(key, true, pad);
  expect([menu().cursor, sitting.rows.at(-1)]).toEqual([0, expect.stringContaining('release jump')]);
});

test('a pad works the menu, whose entries press the controls', () => {
  const { sitting, menu, session } = seated();
  for (const key of ['pad-start', 'pad-down', 'pad-right', 'pad-left', 'pad-a']) sitting.tap(key, 0);
  expect(menu().title).toBe('options');
  for (const key of ['pad-b', 'pad-up', 'pad-up', 'pad-a']) sitting.tap(key, 0);
  expect([menu(), session.finished]).toEqual([undefined, true]);
});

describe('rebinding', () => {
  test("a key replaces the action's others, lasts, shows in labels and help, and leaves the pad and touch alone", () => {
    const first = seated();
    first.sitting.tap('escape');
    first.choose('options', 'keys', 'jump').tap('p');
    expect([first.values().jump, first.drawn.label]).toEqual(['p', 'p']);
    const { sitting, session, presses } = seated({}, { stored: first.stored });
    sitting.tap('space').tap('z');
    expect(presses()).toEqual([]);
    sitting.tap('p').tap('pad-a', 0);
    session.hear({ type: 'key', key: 'space', down: true, touch: true });
    expect([presses(), sitting.playback.paused]).toEqual([['jump', 'jump', 'jump'], false]);
    expect(sitting.tap('f1').session.frame(true).help.game).toContainEqual([['p'], 'jump']);
  });

  test("taking another action's only key swaps the two, Escape or a pad cancels, and a reset undoes it all", () => {
    const { sitting, choose, values } = seated();
    sitting.tap('escape');
    choose('options', 'keys', 'left').tap('x');
    choose('fire').tap('escape');
    choose('fire').tap('pad-b', 0);
    expect(values()).toEqual({ jump: 'space z', fire: 'left', left: 'x' });
    choose('fire').tap('z');
    expect(values()).toEqual({ jump: 'space', fire: 'z', left: 'x' });
    choose('reset to the defaults');
    expect(values()).toEqual({ jump: 'space z', fire: 'x', left: 'left' });
  });

  test("each seat's pad is rebound by itself", () => {
    const { sitting, session, choose, drawn, menu } = seated({ players: 2 });
    sitting.tap('escape');
    choose('options', 'pad buttons', 'jump').tap('pad-y', 0).tap('pad-select', 0);
    session.hear({ type: 'device', device: 'pad' });
    sitting.tap('pad-a', 0).tap('pad-y', 1).frames(1).tap('pad-y', 0).tap('pad-a', 1);
    const rows = [...sitting.ram.inputs].filter(({ event }) => event === 'press');
    expect([menu(), drawn.label]).toEqual([undefined, 'y']);
    expect(rows).toMatchObject([1, 2].map((player) => ({ player, tick: 3, value: 'jump' })));
  });
});

test("the game's own options reach draw at once, and a stored choice that has gone gives the default", () => {
  const options = { screenShake: true, language: ['English', 'Français', 'Deutsch'] };
  const { sitting, choose, drawn, stored, values } = seated({ options });
  sitting.tap('escape');
  choose('options', 'screen shake', 'language').tap('left').tap('left');
  expect([values(), drawn.options]).toEqual([{ language: 'Deutsch' }, { screenShake: false, language: 'Deutsch' }]);
  const updated = seated({ options: { ...options, language: ['English', 'Français'] } }, { stored });
  updated.menu();
  expect(updated.drawn.options).toEqual({ screenShake: false, language: 'English' });
});

test('the volume of the music and mute are remembered, and change nothing in the run', () => {
  const fields = { sounds: { tune: 'a4' }, custom: (ram) => Object.assign(ram, { music: 'tune' }) };
  const stored = new MemoryStore();
  const listen = (options) => {
    const { session, sitting } = seated(fields, { stored, ...options });
    const samples = [];
    session.start({ queued: 0, write: (it) => samples.push(...it.slice(SAMPLE_RATE / 50)) });
    return { hash: sitting.frames(1).ram.hash(), peak: Math.max(...samples) };
  };
  const loud = listen();
  const { sitting, choose, session } = seated(fields, { stored });
  sitting.tap('escape');
  choose('options');
  session.hear({ type: 'menu', entry: 1, action: 6 });
  sitting.tap('left');
  expect(listen()).toEqual({ hash: loud.hash, peak: expect.closeTo(loud.peak / 4, 4) });
  expect([loud.peak > 0.05, listen({ controls: ['pause'] })]).toEqual([true, loud]);
  choose('back', 'mute');
  expect([listen().peak, listen({ controls: ['pause'] }).peak]).toEqual([0, 0]);
});

test.each([
  '{"music":',
  'null',
  '[1]',
  '{"music":"loud","sounds":1e9,"muted":1,"key 1 jump":"pad-a","pad 1 jump":{},"key 9 no":"k","option shake":"x"}',
])('a game plays with its defaults if the stored options are %s', (json) => {
  const { sitting, choose, menu, presses } = seated(
    { sounds: { beep: 'a4' } },
    { stored: new MemoryStore({ options: json }) },
  );
  sitting.tap('space').tap('escape');
  choose('options');
  expect([presses(), menu().entries.flatMap(({ level }) => level ?? [])]).toEqual([['jump'], [10, 10]]);
});

test('a player whose storage will not last is told once, and again whenever they open the menu', () => {
  const rom = romOf({ saveData: { best: 0 } });
  const progress = new Progress(rom, Object.assign(new MemoryStore(), { lasts: false }), Date.now);
  const [first, second] = [1, 2].map(() => new Sitting(rom, { services: { progress } }).frames(2).tap('escape'));
  const warning = [expect.stringMatching(/will erase your progress.*export/)];
  expect([first.notices, second.notices, second.session.frame(true).menu.notes]).toEqual([warning, [], warning]);
});

test('with no controls there is no menu', () => {
  const { sitting, menu } = seated({ keybinds: { 'pad-start': 'jump' } }, { controls: [] });
  sitting.tap('escape').key('pad-start', true, 0);
  expect([sitting.frames(90).ram.ticks, menu()]).toEqual([92, undefined]);
});
