import { expect, test } from 'vitest';
import { HEADER, walker } from '../../../support/games.js';
import { EPOCH, Sitting } from '../../../support/sitting.js';

const { rom } = walker();
const STAMPED = 'timestamp,text\n';

test('a timestamped row becomes text and a tap for each bound key, on its tick however late it comes', () => {
  const sitting = new Sitting(rom).frames(700).append(`${STAMPED}${EPOCH + 0.505},a?d\n2,w\n`);
  expect(sitting.rows).toEqual(['32 text a?d', '32 tap left', '32 tap right', '121 text w', '121 tap up']);
  expect([sitting.ram.ticks, sitting.ram.hash()]).toEqual([700, sitting.straightHash()]);
});

test('rows and commands from before the run began are left out, with one notice', () => {
  const sitting = new Sitting(rom)
    .append(`${STAMPED}-1,init\n${EPOCH - 50},w\n${EPOCH - 9},/pause\n${EPOCH - 5},a\n`)
    .frames(5);
  expect([sitting.rows, sitting.ram.ticks]).toEqual([[], 5]);
  expect(sitting.notices).toEqual(['inputs.csv:3: rows stamped before this run began are left out.']);
});

test('a script of commands runs at its times, and a row stamped in a pause lands on the paused tick', () => {
  const sitting = new Sitting(rom)
    .append(`${STAMPED}1.005,/pause\n1.2,/tick\n1.3,/tick\n1.5,w\n1.7,/rollback\n2.005,/resume\n2.5,a\n`)
    .frames(180);
  expect(sitting.rows.filter((row) => row.includes('tap'))).toEqual(['62 tap up', '92 tap left']);
  expect([sitting.ram.ticks, sitting.ram.debug.rollbacks, sitting.notices]).toEqual([121, 1, []]);
});

test('a bad row or command is reported with its line, and the rest are taken', () => {
  const ticks = new Sitting(rom).append(
    `${HEADER}1,1,tap,lefft\n2,1,text,"open\nx,1,tap,up\n4,1,tap,up\n0,,seed,other\n`,
  );
  expect(ticks.rows).toEqual(['4 tap up']);
  expect(ticks.notices).toEqual([
    'inputs.csv:2: walker has no action "lefft". Did you mean "left"?',
    expect.stringMatching(/^inputs.csv:3: the double quotes/),
    'inputs.csv:4: a tick is a whole number from 0 up, not "x".',
    "inputs.csv:6: this run's seed is 0, so this row is not applied.",
  ]);
  const stamped = new Sitting(rom).append(`${STAMPED}0,/puase\n0,/pause now\n0,/load 12\n`).frames(3);
  expect(stamped.notices).toEqual([
    'inputs.csv:2: there is no command "/puase". Did you mean "/pause"?',
    'inputs.csv:3: /pause takes nothing after it, not "now".',
    'inputs.csv:4: /load takes a slot from 1 to 9, not "12".',
  ]);
});

test('when the file is replaced, only the rows that differ change the table', () => {
  const sitting = new Sitting(rom)
    .append(`${HEADER}5,1,tap,up\n280,1,press,left\n280,1,release,left\n`)
    .frames(100)
    .tap('s')
    .frames(200);
  sitting.replace(`${HEADER}280,1,press,left\n280,1,release,left\n5,1,tap,up\n`);
  expect(sitting.ram.debug.rollbacks).toBe(0);
  sitting.replace(`${HEADER}5,1,tap,up\n280,1,release,left\n280,1,press,left\n`);
  expect(sitting.rows).toEqual([
    '5 tap up',
    '100 press down',
    '100 release down',
    '280 release left',
    '280 press left',
  ]);
  expect(sitting.ram.debug.rollbackDepth).toMatchObject({ count: 1, last: 30 });
});

test('a replaced file runs no command twice, and resolves no row again', () => {
  const [early, commands] = [`${STAMPED}0.1,w\n0.2,a\n`, '0.5,/tick 5\n0.5,/tick 5\n'];
  const sitting = new Sitting(rom).append(early + commands).frames(60);
  const { ticks } = sitting.ram;
  sitting.replace(STAMPED).replace(`${STAMPED}0.2,a\n${commands}`).frames(5);
  expect([sitting.ram.ticks, sitting.rows]).toEqual([ticks, ['13 text a', '13 tap left']]);
});

test('a typed row after a rewind takes over, as a key does', () => {
  const sitting = new Sitting(rom).append(`${STAMPED}1.5,d\n2.005,/seek 30\n2.2,a\n`).frames(240);
  expect([sitting.rows.filter((row) => row.includes('tap')), sitting.abandoned.length]).toEqual([['42 tap left'], 1]);
});
