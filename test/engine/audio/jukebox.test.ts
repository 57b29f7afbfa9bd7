import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Jukebox } from '../../../engine/audio/jukebox.js';
import { Machine } from '../../../engine/core/machine.js';
import { HashedRun } from '../../../engine/replay/hashed-run.js';
import { Folder, sleep } from '../../support/folder.js';
import { HEADER, romOf, straight, walkerSource } from '../../support/games.js';
import { hasSdl, need } from '../../support/needs.js';
import { Sitting } from '../../support/sitting.js';
import { Terminal } from '../../support/terminal.js';
import { channelOf, recordingSpeaker, sineSamples, tonesIn } from '../../support/tones.js';

const sounds = { low: 'step=100 a4', high: 'step=100 a5', tune: 'step=500 a3 . . a5 . .' };
const rom = romOf({
  sounds,
  custom(ram) {
    if (ram.ticks === (ram.held.right ? 28 : 30)) ram.play('low');
    if (ram.actions.up) ram.play('high');
    if (ram.actions.down) ram.music = ram.music ? null : 'tune';
  },
});

/** Returns a session whose speaker records its samples. */
function listening(game = rom) {
  const sitting = new Sitting(game);
  sitting.session.speaker = recordingSpeaker(() => sitting.time);
  const { samples } = sitting.session.speaker;
  return Object.assign(sitting, {
    samples,
    heard: () => tonesIn(samples).map(({ seconds, hertz }) => `${hertz} Hz ${seconds} s`),
  });
}

test('a sound crossed by three rollbacks plays once, also if one of them moves it a little', () => {
  const sitting = listening().frames(60);
  for (const value of ['left', 'left', 'right']) {
    sitting.ram.input({ tick: 20, event: 'press', value });
    sitting.frames(30);
  }
  expect([sitting.heard(), sitting.ram.debug.rollbacks]).toEqual([['440 Hz 0.1 s'], 3]);
});

/** A sound of a second on tick 30, which holding `left` prevents, holding `right` delays and holding `up` doubles. */
const knockout = (options) =>
  romOf({
    sounds: { ko: 'step=1000 a5' },
    custom(ram) {
      if (ram.ticks === (ram.held.right ? 35 : 30) && !ram.held.left) ram.play('ko', options);
      if (ram.ticks === 30 && ram.held.up) ram.play('ko');
    },
  });
const press = (value) => ({ tick: 20, event: 'press', value });
const lasting = (seconds) => [{ seconds: expect.closeTo(seconds, 1), hertz: 880 }];

test('a sound that a rollback removes stops at once, with no click', () => {
  const sitting = listening(knockout()).frames(42);
  sitting.ram.input(press('left'));
  expect(tonesIn(sitting.frames(90).samples)).toMatchObject(lasting(0.25));
  expect(Math.abs(sitting.samples.findLast((sample) => sample !== 0))).toBeLessThan(0.001);
});

test.each([
  [48, lasting(0.7)],
  [100, []],
])('a sound that a rollback adds on tick %d plays only what would be left of it', (tick, tones) => {
  const sitting = listening(knockout());
  sitting.ram.input(press('left'));
  sitting.frames(tick).ram.inputs.delete(press('left'));
  expect(tonesIn(sitting.frames(90).samples)).toMatchObject(tones);
});

test('a sound that a rollback moves just into the future does not begin again', () => {
  const sitting = listening(knockout()).frames(33);
  sitting.ram.input(press('right'));
  const { samples } = sitting.frames(120);
  expect(tonesIn(samples)).toHaveLength(1);
  expect(samples.findLastIndex((sample) => sample !== 0) / 44_100).toBeCloseTo(1.53, 1);
});

test('a sound that was asked for twice plays on when a rollback removes one of the two', () => {
  const sitting = listening(knockout());
  sitting.ram.input(press('up'));
  sitting.frames(42).ram.input(press('left'));
  expect(tonesIn(sitting.frames(90).samples)).toMatchObject(lasting(1));
});

test.each([
  ['at once if no row can be late', 0, [], [{ at: expect.closeTo(0.5, 1), seconds: 1 }]],
  ['whole, when its tick is final', 0.5, [press('down')], [{ at: expect.closeTo(1.02, 1), seconds: 1 }]],
  ['never, if it is undone before that', 0.5, [press('left')], []],
])('a confirmed sound plays %s', (_, lateness, rows, tones) => {
  const sitting = listening(knockout({ confirmed: true }));
  sitting.session.lateness = lateness;
  sitting.frames(42).ram.inputs.insert(rows);
  expect(tonesIn(sitting.frames(120).samples)).toMatchObject(tones);
});

const stopping = romOf({
  sounds: { ko: 'step=1000 a5', siren: '(step=10000 a5)x7' },
  custom(ram) {
    if (ram.ticks === 30) ram.play(ram.held.up ? 'siren' : 'ko');
    if (ram.actions.down) for (const name of ['ko', 'siren']) ram.stop(name);
    if (ram.actions.right) ram.play('ko');
  },
});
const tap = (tick, value) => ({ tick, event: 'tap', value });

test('ram.stop fades out every sound of a name, but not one that is played after it', () => {
  const sitting = listening(stopping);
  sitting.ram.inputs.insert([
    tap(36, 'right'),
    tap(42, 'down'),
    tap(120, 'right'),
    tap(150, 'down'),
    tap(150, 'right'),
  ]);
  expect(tonesIn(sitting.frames(300).samples).map(({ seconds }) => seconds)).toEqual(
    [0.25, 1.55].map((seconds) => expect.closeTo(seconds, 1)),
  );
});

test('a sound whose stop a rollback removes goes on from where it would be', () => {
  const sitting = listening(stopping);
  sitting.ram.input(tap(42, 'down'));
  sitting.frames(66).ram.inputs.delete(tap(42, 'down'));
  expect(tonesIn(sitting.frames(90).samples)).toMatchObject([...lasting(0.25), ...lasting(0.4)]);
});

test('ram.stop ends a sound that has played for over a minute', () => {
  const machine = Machine.start(stopping);
  const jukebox = new Jukebox(machine);
  machine.ram.inputs.insert([press('up'), tap(3700, 'down')]);
  const isHeardOn = (tick) => machine.ram.seek(tick) ?? (jukebox.render(1000) && jukebox.render(100).some(Boolean));
  expect([3700, 3701].map(isHeardOn)).toEqual([true, false]);
});

test('music follows the corrected RAM, from the right place in the tune', () => {
  const sitting = listening().command('/seek 100');
  const start = { tick: 40, event: 'tap', value: 'down' };
  sitting.ram.input(start);
  sitting.frames(75).ram.inputs.delete(start);
  expect([sitting.frames(300).heard(), sitting.ram.music]).toEqual([['880 Hz 0.5 s'], null]);
});

test('seeks and turbo are silent, even to a later rollback, and ticks that are played again are heard again', () => {
  const sitting = listening().command('/seek 60').command('/rollback').frames(20);
  sitting.command('/restart').command('/turbo').frames(2).command('/speed').command('/rollback').frames(20);
  expect(sitting.heard()).toEqual([]);
  expect(sitting.command('/restart').frames(60).command('/restart').frames(60).heard()).toHaveLength(2);
});

test('a file plays once through a rollback that changes its pitch, and waits until it is decoded', async () => {
  let finishDecoding = (_audio) => {};
  const decoding = new Promise((resolve) => {
    finishDecoding = resolve;
  });
  const custom = (ram) => ram.ticks === 5 && ram.play('file', { pitch: ram.held.right ? 2 : 1 });
  const sitting = listening(romOf({ sounds: { file: { load: () => decoding } }, custom })).frames(10);
  expect(sitting.heard()).toEqual([]);
  finishDecoding(sineSamples(440, 0.2));
  await sleep(0);
  sitting.frames(30).ram.input({ tick: 2, event: 'press', value: 'right' });
  expect([sitting.frames(30).heard(), sitting.ram.debug.rollbacks]).toEqual([['440 Hz 0.2 s'], 1]);
});

test('a file that cannot be decoded is reported, and the other tracks of its sound still play', async () => {
  const broken = { load: () => Promise.reject(new Error('a.ogg: no')) };
  const machine = Machine.start(romOf({ sounds: { both: [broken, sounds.low] }, custom: (ram) => ram.play('both') }));
  const jukebox = new Jukebox(machine);
  await expect(jukebox.ready).rejects.toThrow('a.ogg: no');
  machine.ram.tick();
  expect(tonesIn(channelOf(jukebox.render(8820)))).toEqual([{ at: 0, seconds: 0.1, hertz: 440 }]);
});

test('a session reports a file that cannot be decoded only while its cartridge is the one that runs', async () => {
  const broken = (name) => romOf({ sounds: { boom: { load: () => Promise.reject(new Error(`${name}: no`)) } } });
  const sitting = new Sitting(broken('old.ogg'));
  sitting.session.swap(new HashedRun(Machine.start(broken('new.ogg'))));
  await sleep(0);
  expect(sitting.notices).toEqual(['new.ogg: no']);
});

test('sound is no part of the hash, and the sounds of startup are heard', () => {
  const startup = (ram) => {
    ram.play('high', { volume: 0.5, pitch: 2 });
    ram.music = 'tune';
    ram.volume = { music: 0.5 };
    return {};
  };
  expect(straight(romOf({ sounds, startup }), [], 5).hash()).toBe(straight(romOf(), [], 5).hash());
  const written = [];
  const sitting = new Sitting(romOf({ sounds, startup: (ram) => ram.play('high') ?? {} }));
  sitting.session.speaker = { queued: 0, write: (samples) => written.push(...channelOf(samples)) };
  sitting.frames(3);
  expect(tonesIn(written)).toMatchObject([{ hertz: 880 }]);
});

const NOISY = walkerSource({
  fields: `sounds: ${JSON.stringify(sounds)},`,
  extra:
    "if (ram.ticks === 30) ram.play('low', { pan: 1 }); if (ram.ticks === 45) ram.play('high', { pan: -1 }); if (ram.actions.up) ram.play('high');",
});

test('the right channel from SDL has its own sound once through three rollbacks, and none that would be over', async (context) => {
  need(context, { 'the SDL binding': hasSdl() });
  const folder = new Folder({ 'game.ts': NOISY, 'inputs.csv': HEADER });
  const env = { SDL_AUDIODRIVER: 'disk', SDL_DISKAUDIOFILE: folder.path('audio') };
  const terminal = new Terminal(folder, 'run game.ts --display terminal --stats', { env });
  await terminal.reaches(60);
  for (const [index, row] of ['20,1,tap,left', '25,1,tap,up', '10,1,tap,left'].entries()) {
    folder.append('inputs.csv', `${row}\n`);
    await terminal.shows(new RegExp(`rollbacks ${index + 1}`));
    await terminal.reaches(terminal.tick + 40);
  }
  terminal.type('q');
  await terminal.exits();
  const samples = channelOf(new Float32Array(new Uint8Array(readFileSync(folder.path('audio'))).buffer), 1);
  const low = (hertz) => (hertz < 660 ? 'low' : 'high');
  const totals = { low: 0, high: 0 };
  // On a busy machine a sound may come in pieces, so its length is added up.
  for (const { hertz, seconds } of tonesIn(samples)) totals[low(hertz)] += seconds;
  expect(totals).toEqual({ low: expect.closeTo(0.1, 1), high: 0 });
});

test('with no audio device there is silence, and one notice', async () => {
  const folder = new Folder({ 'game.ts': NOISY });
  const terminal = new Terminal(folder, 'run game.ts --display terminal --ticks 40', {
    env: { SDL_AUDIODRIVER: 'missing' },
  });
  expect([await terminal.exits(), terminal.text]).toEqual([0, expect.stringMatching(/^No sound: .*\nwalker, /)]);
});
