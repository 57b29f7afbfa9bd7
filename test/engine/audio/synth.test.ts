import fc from 'fast-check';
import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { UserError } from '../../../common/errors.js';
import { Mixer } from '../../../engine/audio/mixer.js';
import { parseNotation } from '../../../engine/audio/notation.js';
import { fuzz } from '../../support/fuzz.js';
import { romOf } from '../../support/games.js';
import { amplitudeAt, channelOf, tonesIn } from '../../support/tones.js';

function samplesOf(text, seconds = 1) {
  const mixer = new Mixer();
  mixer.start([parseNotation(text)]);
  return channelOf(mixer.render(44_100 * seconds));
}

const peak = (samples, from, to) => Math.max(...samples.subarray(44.1 * from, 44.1 * to).map(Math.abs));

test('notes, holds, rests, slides and repeats take their steps', () => {
  const { notes, length } = parseNotation('step=100 A4 - | . - (c#5 (bb3>a5)x2)x2');
  expect([length, notes.map(({ start }) => start)]).toEqual([1000, [0, 400, 500, 600, 700, 800, 900]]);
  expect(notes.slice(0, 3).map((note) => [note.length, Math.round(note.from), Math.round(note.to)])).toEqual([
    [200, 440, 440],
    [100, 554, 554],
    [100, 233, 880],
  ]);
});

test.each(['pulse', 'triangle', 'saw', 'sine'])('a %s has its pitch and its length', (wave) => {
  expect(tonesIn(samplesOf(`${wave} step=250 . a4 - .`))).toEqual([{ at: 0.25, seconds: 0.5, hertz: 440 }]);
});

test('the waves differ as their names say', () => {
  const period = (wave) =>
    [...samplesOf(`${wave} attack=0 volume=100 step=1000 a1`).subarray(0, 801)].map((sample) => sample / 0.3);
  const share = (samples, test) => Math.round((20 * samples.filter(test).length) / samples.length) / 20;
  const rising = (sample, index, all) => sample > all[index - 1];
  expect([
    share(period('pulse duty=25'), (it) => it > 0),
    share(period('saw'), rising),
    share(period('triangle'), rising),
  ]).toEqual([0.25, 1, 0.5]);
  expect(new Set(samplesOf('noise step=1000 c6').subarray(1000, 40_000)).size).toBeGreaterThan(5000);
});

test('a slide passes through the pitches between, and the envelope rises, falls and fades', () => {
  const slide = samplesOf('step=1000 a4>a5');
  expect([slide.subarray(0, 22_050), slide.subarray(22_050)].map((half) => tonesIn(half)[0].hertz)).toEqual([560, 780]);
  const shaped = samplesOf('volume=100 attack=200 decay=200 sustain=50 release=200 step=1000 a6');
  expect([100, 200, 300, 600, 900].map((time) => Math.round(peak(shaped, time - 1, time + 1) / 0.3 / 0.05))).toEqual([
    10, 20, 15, 10, 5,
  ]);
});

test('a sine has no harmonics', () => {
  const samples = samplesOf('sine volume=100 step=1000 a4');
  expect([440, 880, 1320].map((hertz) => amplitudeAt(samples, hertz))).toEqual(
    [0.3, 0, 0].map((it) => expect.closeTo(it, 3)),
  );
});

test.each([
  ['a5', 880, 880],
  ['a5>a6', 880, 1760],
])('vibrato moves %s up and down by its depth, at its rate', (note, from, to) => {
  const samples = samplesOf(`sine vibrato=100 rate=2 step=1000 ${note}`);
  // A sine's frequency follows from any three samples in a row. The one with the largest middle is the most exact.
  const centsAt = (seconds) => {
    const near = [...samples.subarray(44_100 * seconds - 25, 44_100 * seconds + 25)];
    const at = near.indexOf(Math.max(...near.slice(1, -1)), 1);
    const hertz = (Math.acos((near[at - 1] + near[at + 1]) / (2 * near[at])) * 44_100) / (2 * Math.PI);
    return 1200 * Math.log2(hertz / (from + (to - from) * seconds));
  };
  const cents = [0.125, 0.25, 0.375, 0.625].map(centsAt);
  expect(cents).toEqual([100, 0, -100, 100].map((it) => expect.closeTo(it, -1.2)));
});

test.each(['pulse', 'pulse duty=12', 'saw', 'triangle'])('a high %s note has no audible aliases', (wave) => {
  const samples = samplesOf(`${wave} step=200 c7`, 0.2);
  const note = 440 * 2 ** (27 / 12);
  // Harmonics 11 and up are above half the sample rate. Sampling would fold each of them down to one of these.
  const folded = Array.from({ length: 40 }, (_, index) => (11 + index) * note)
    .map((hertz) => Math.abs(hertz - 44_100 * Math.round(hertz / 44_100)))
    .filter((hertz) => hertz < 15_000);
  const loudest = Math.max(...folded.map((hertz) => amplitudeAt(samples, hertz)));
  expect(20 * Math.log10(loudest / amplitudeAt(samples, note))).toBeLessThan(-60);
});

test('a short loop is still together with a long one after an hour', () => {
  const [short, long] = ['c4 . .', '(c4 . .)x16'].map((notes) => {
    const mixer = new Mixer();
    mixer.setMusic([parseNotation(`attack=0 release=0 ${notes}`)], 3600.2);
    return channelOf(mixer.render(44_100));
  });
  expect(short.findIndex((sample) => sample !== 0)).toBe(Math.round(44_100 * 3600.375) - Math.round(44_100 * 3600.2));
  expect(short.findIndex((sample, at) => sample !== long[at])).toBe(-1);
});

test('music loops each track on its own, and is the same in pieces of any size', () => {
  const tracks = ['step=100 a4 . . .', 'step=100 . . . . . . a5 . . .'].map(parseNotation);
  const render = (piece) => {
    const mixer = new Mixer();
    mixer.setMusic(tracks, 0);
    return Array.from({ length: 88_200 / piece }, () => [...channelOf(mixer.render(piece))]).flat();
  };
  const whole = render(88_200);
  expect(render(700)).toEqual(whole);
  expect([0.05, 0.25, 0.45, 0.65, 0.85, 1.05, 1.45].map((time) => whole[Math.round(44_100 * time)] !== 0)).toEqual([
    true,
    false,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test.each([
  ['h4', /^sounds.tune\[1\]: "h4" is not a note/],
  ['volme=3 c4', /no setting "volme". Did you mean "volume"\?/],
  ['step=0 c4', /step is a number from 1 to 10000/],
  ['(c4', /never closed/],
  ['c4)', /no "\(" before it/],
  ['((((c4)x999)x999)x999)x999', /longer than 20000 notes/],
  ['saw', /it has no note/],
])('ROM.init refuses the sound %j', (text, message) => {
  expect(() => romOf({ sounds: { tune: ['c4', text] } })).toThrow(message);
});

test('an unknown sound is named, with the nearest', () => {
  const ram = RAM.init(romOf({ sounds: { jump: 'c4' }, custom: (game) => game.play('jmup') }));
  expect(() => ram.tick()).toThrow(/there is no sound "jmup". Did you mean "jump"\?/);
});

test('any text is either refused or gives samples in range', () => {
  const words = fc.constantFrom(
    ...'c4 a8 b#0 > - . ( ) )x3 x | noise saw sine triangle vibrato=1200 step=1 attack=0 decay=5 release=0 volume=100 = duty= 1e9'.split(
      ' ',
    ),
    ' ',
    ' ',
    ' ',
  );
  const property = (text) => {
    try {
      expect(samplesOf(text, 0.01).every((sample) => Math.abs(sample) <= 1)).toBe(true);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  };
  fuzz(fc.property(fc.string({ unit: words, maxLength: 12 }), property), 3000);
});
