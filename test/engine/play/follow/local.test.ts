import { renameSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileFollower } from '../../../../inputs/files/follow.js';
import { Folder } from '../../../support/folder.js';
import { fuzz } from '../../../support/fuzz.js';
import { HEADER, romOf, straight } from '../../../support/games.js';
import { readReplay, Sitting } from '../../../support/sitting.js';

const STAMPED = 'timestamp,text\n';

/** Every input, and the order of typed text, changes the hash for good. */
const rom = romOf({
  players: 2,
  settings: { speed: 1 },
  saveData: { best: 0 },
  startup: () => ({ sum: 0 }),
  custom({ objects, players, ticks }) {
    const seen = players.map(({ held, actions, typed }) => [held.left, actions.up, typed]).join();
    for (const character of seen) objects.sum = (objects.sum * 31 + character.charCodeAt(0) + ticks) % 1_000_003;
  },
});

/** Plays as the host's loop does, for this many frames or until the session is over. */
function play(sitting, frames = 1000) {
  for (let frame = 0; frame < frames && !sitting.session.finished; frame++) {
    sitting.frames();
    if (sitting.session.finished) sitting.feed.finish();
  }
  if (sitting.session.finished) sitting.session.finish();
  return sitting;
}

const LENGTH = 150;
const tick = fc.oneof(fc.nat(3), fc.nat(LENGTH));
const inputs = fc.constantFrom('press,left', 'release,left', 'tap,up', 'text,a', 'text,b', 'text,é');
const FORMS = {
  tick: [HEADER, fc.tuple(tick, fc.constantFrom(1, 2), inputs).map((cells) => cells.join())],
  // Several of these times fall on one tick.
  timestamp: [
    STAMPED,
    fc.tuple(tick, fc.nat(4), fc.constantFrom('a', 'w', 'x', 'é')).map(([at, part, text]) => {
      return `${((at + part / 5) / 60).toFixed(4)},${text}`;
    }),
  ],
};

test.each(Object.entries(FORMS))(
  'after any appends, edits and replacements, a file in the %s form ends at the hash of its replay',
  (form, [header, line]) => {
    const folder = new Folder();
    const path = folder.path('inputs.csv');
    const step = fc.record({
      edit: fc.constantFrom('append', 'append', 'splice', 'splice', 'reverse', 'replace', 'end'),
      lines: fc.array(line, { maxLength: 6 }),
      at: fc.nat(),
      end: fc.option(fc.integer({ min: 1, max: LENGTH })),
      save: fc.constantFrom('in place', 'by rename', 'after deleting', 'in two writes'),
      newline: fc.boolean(),
      frames: fc.nat(40),
    });
    const property = (steps, ending, padding) => {
      rmSync(path, { force: true });
      const sitting = new Sitting(rom, { file: new FileFollower(path), ticks: LENGTH });
      let [lines, ends, text] = [[], [], header];
      for (const { edit, lines: more, at, end, save, newline, frames } of steps) {
        if (sitting.session.finished) break;
        if (edit === 'append') lines.push(...more);
        if (edit === 'splice') lines.splice(at % (lines.length + 1), 1, ...more.slice(0, 2));
        if (edit === 'reverse') lines.reverse();
        if (edit === 'replace') lines = [...more];
        if (edit === 'end' && form === 'tick') ends = end ? [`${end},,end,`] : [];
        const all = [header.trim(), ...lines.slice(0, 2), `# ${'-'.repeat(padding)}`, ...lines.slice(2), ...ends];
        text = all.join(ending) + (newline ? ending : '');
        if (save === 'after deleting') rmSync(path, { force: true });
        if (save === 'in two writes') folder.write('inputs.csv', Buffer.from(text).subarray(0, at % text.length));
        sitting.feed.update();
        folder.write(save === 'by rename' ? 'new' : 'inputs.csv', text);
        if (save === 'by rename') renameSync(folder.path('new'), path);
        play(sitting, frames);
      }
      const { ram } = play(sitting);
      const { rows, ticks } = readReplay(text, rom);
      const replayed = straight(rom, rows, ends.length > 0 ? ticks : LENGTH);
      expect([ram.ticks, ram.hash()]).toEqual([replayed.ticks, replayed.hash()]);
    };
    const steps = fc.array(step, { minLength: 1, maxLength: 8, size: 'max' });
    fuzz(fc.property(steps, fc.constantFrom('\n', '\r\n'), fc.constantFrom(0, 5000), property), 60);
  },
);

test.each([
  ['moved later', '180,,end,\n', 180],
  ['moved earlier', '90,,end,\n', 90],
  ['moved into the past', '20,,end,\n', 20],
  ['removed', '', 200],
])('the run stops at an end row that is %s', (_, end, ticks) => {
  const sitting = new Sitting(rom, { ticks: 200 }).append(`${HEADER}5,1,tap,up\n120,,end,\n`).frames(60);
  sitting.replace(`${HEADER}5,1,tap,up\n${end}`);
  while (!sitting.session.finished) sitting.frames();
  expect([sitting.ram.ticks, sitting.ram.hash()]).toEqual([ticks, sitting.straightHash()]);
});

test('an end row that is appended after its tick takes the run back, and what came later is kept', () => {
  const sitting = new Sitting(rom).append(HEADER).frames(60).append('20,,end,\n');
  sitting.session.finish();
  expect([sitting.session.finished, sitting.ram.ticks]).toEqual([true, 20]);
  expect(readReplay(sitting.abandoned[0], rom).ticks).toBe(60);
});

test('timestamped rows on one tick apply in the order of the file, whenever their times come', () => {
  const sitting = new Sitting(rom).append(`${STAMPED}0.512,x\n0.505,y\n`).frames(60).append('0.501,z\n');
  expect(sitting.rows).toEqual(['32 text x', '32 text y', '32 text z']);
});

test('what the run cannot follow is reported', () => {
  const sitting = new Sitting(rom).append(`${HEADER}0,,seed,0\n0,,set,speed=1\n0,,save,{"best":0}\n50,,end,\n`);
  sitting.replace(`${HEADER}0,,save,{"best":9}\n50,,end,\n60,,end,\n#REF!,1,tap,up\n`);
  expect(sitting.notices).toEqual([
    'inputs.csv:2: this run started from other save data, so this row is not applied.',
    'inputs.csv:5: "#REF!" is a spreadsheet error, where a tick should be. Correct that cell.',
    'inputs.csv:4: the file has two end rows. The run stops at the earlier tick.',
    'inputs.csv:2: the seed row was removed, but this run keeps its value.',
    'inputs.csv:3: the set speed row was removed, but this run keeps its value.',
  ]);
});

test('150,000 rows on one tick can be followed and recorded', () => {
  const rows = '20,1,tap,up\n'.repeat(150_000);
  const sitting = new Sitting(rom).frames(10);
  sitting.flush();
  expect(
    sitting
      .append(HEADER + rows)
      .frames(20)
      .flush(),
  ).toContain(rows);
});
