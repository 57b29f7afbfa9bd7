import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { romOf } from '../../support/games.js';

const options = { shake: true, language: ['English', 'Français'] };

test('draw sees the chosen options, and the default for any that the game does not offer', () => {
  const seen = [];
  const ram = RAM.init(romOf({ options, draw: (scene) => seen.push(scene.options) }));
  for (const chosen of [undefined, { shake: false, language: 'Français' }, { shake: 0, language: 'Deutsch', old: 1 }])
    render.ram(ram, { options: chosen });
  const defaults = { shake: true, language: 'English' };
  expect(seen).toEqual([defaults, { shake: false, language: 'Français' }, defaults]);
});

test('scene.local lasts between frames and through a rewind, and each RAM has its own', () => {
  const draw = (scene) => {
    scene.local.frames = (scene.local.frames ?? 0) + 1;
    scene.background = scene.local.frames;
  };
  const rom = romOf({ draw });
  const [first, second] = [RAM.init(rom), RAM.init(rom)];
  first.seek(20);
  render.ram(first);
  first.seek(0);
  expect([first, second].map((ram) => render.ram(ram).pixels[0])).toEqual([2, 1]);
});

test.each([[{ options: { volume: 3 } }], [{ options: { language: [] } }], [{ id: '' }]])('%j is refused', (fields) => {
  expect(() => romOf(fields)).toThrow(/the ROM's (id|options\.\w+) must be/);
});
