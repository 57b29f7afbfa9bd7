import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { Jukebox } from '../../../engine/audio/jukebox.js';
import { Machine } from '../../../engine/core/machine.js';
import { romOf } from '../../support/games.js';
import { amplitudeAt, channelOf, sineSamples } from '../../support/tones.js';

const sounds = { beep: sineSamples(440, 1), tune: sineSamples(2000, 1) };

test('the options of ram.play and ram.volume reach the speaker', () => {
  const custom = (ram) => {
    ram.play('beep', { volume: 0.5, pitch: 2 });
    ram.music = 'tune';
    ram.volume = { sounds: 0.8, music: 0.2 };
  };
  const machine = Machine.start(romOf({ sounds, custom }));
  const jukebox = new Jukebox(machine);
  machine.ram.tick();
  jukebox.followMusic(true);
  const samples = channelOf(jukebox.render(8820));
  expect([880, 2000].map((hertz) => amplitudeAt(samples, hertz))).toEqual(
    [0.2, 0.1].map((it) => expect.closeTo(it, 3)),
  );
});

test('ram.volume is rolled back, and a restart resets it', () => {
  const custom = (ram) => {
    if (ram.ticks === 5) ram.volume = { music: 0.5 };
    if (ram.ticks === 500) ram.restart();
  };
  const ram = RAM.init(romOf({ custom }));
  const volumes = [400, 3, 600, 450].map((tick) => ram.seek(tick) ?? ram.volume);
  expect(volumes).toEqual([0.5, 1, 1, 0.5].map((music) => ({ sounds: 1, music })));
});

test.each([
  [{ volme: 1 }, /ram.play has no option "volme". Did you mean "volume"\?/],
  [{ loop: true }, /ram.play has no option "loop". Choose from volume, pitch/],
  [0.5, /ram.play takes an object such as \{ volume: 0.5 \}, not 0.5/],
  [{ volume: 50 }, /volume must be from 0 to 16, not 50/],
  [{ volume: '1' }, /volume must be from 0 to 16, not "1"/],
  [{ pan: 2 }, /pan must be from -1 to 1, not 2/],
  [{ confirmed: 1 }, /confirmed must be true or false, not 1/],
  [{ pitch: 0 }, /pitch must be from 0.0625 to 16, not 0/],
  [{ pitch: Number.NaN }, /pitch must be from 0.0625 to 16, not NaN/],
])('ram.play refuses %j', (options, message) => {
  expect(() => RAM.init(romOf({ sounds, custom: (ram) => ram.play('beep', options) })).tick()).toThrow(message);
});

test.each([
  [{ sound: 1 }, /ram.volume has no option "sound". Did you mean "sounds"\?/],
  [0.5, /ram.volume takes an object/],
  [{ music: -1 }, /music must be from 0 to 16, not -1/],
])('ram.volume refuses %j', (volume, message) => {
  expect(() => RAM.init(romOf({ custom: (ram) => Object.assign(ram, { volume }) })).tick()).toThrow(message);
});
