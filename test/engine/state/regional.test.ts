import { expect, test } from 'vitest';
import { Folder } from '../../support/folder.js';
import { straightAndMoved } from '../../support/moved.js';
import { cartridge, straightAndRestored } from '../../support/whole-program.js';

const CASES = {
  'new Date().getHours()': 0,
  'new Date(0).getDay()': 4,
  'new Date(0)?.getMinutes()': 0,
  'undefined?.getMinutes() ?? 1': 1,
  'new Date(-1).getTimezoneOffset()': 0,
  'new Date(0).setHours(2, 30)': 9_000_000,
  '+new Date(1970, 0, 2)': 86_400_000,
  "+new Date('1970-01-02')": 86_400_000,
  "+new Date('1970-01-01T01:00')": 3_600_000,
  "+new Date('1970-01-01T01:00:00.5+01:00')": 500,
  "+new Date('1970-01-01T01:00Z')": 3_600_000,
  "Date.parse('January 2, 1970')": 86_400_000,
  "Date.parse('1970-01-01 01:00')": 3_600_000,
  "Date.parse('Thu, 01 Jan 1970 01:00:00 GMT+0100')": 0,
  'new Date(0).toDateString()': 'Thu Jan 01 1970',
  'new Date(0).toTimeString()': '00:00:00 GMT+0000',
  'new Date(NaN).toDateString()': 'Invalid Date',
  'new Date(-1).toLocaleDateString()': '12/31/1969',
  "new Date(-1).toLocaleDateString('de', { timeZone: 'Asia/Tokyo' })": '1.1.1970',
  'String(new Date(0))': 'Thu Jan 01 1970 00:00:00 GMT+0000',
  "[new Date(-1), new Date(NaN)] + ''": 'Wed Dec 31 1969 23:59:59 GMT+0000,Invalid Date',
  '(1234.5).toLocaleString()': '1,234.5',
  '[1234n, 0.5].toLocaleString()': '1,234,0.5',
  "'ä'.localeCompare('z')": -1,
  "new Intl.Collator().compare('ä', 'z')": -1,
  'Intl.NumberFormat().format(1234.5)': '1,234.5',
  "new Intl.NumberFormat('de').format(1234.5)": '1.234,5',
  'new Intl.DateTimeFormat().format(-1)': '12/31/1969',
  "(({ ListFormat }) => new ListFormat().format(['a', 'b']))(Intl)": 'a and b',
  "new (class extends Intl.PluralRules {})(undefined, { type: 'ordinal' }).select(3)": 'few',
  'new Intl.Collator() instanceof Intl.Collator': true,
  'new (class extends Date {})(1970, 0, 1, 5).getHours()': 5,
  "Object.assign(new Date(0), { getHours: () => 'own' }).getHours()": 'own',
  '({ n: 7, getDate() { return this.n; } }).getDate()': 7,
};

/** Runs a game in a Swedish that is spoken 12¾ hours ahead of UTC. */
async function runAbroad(source, command) {
  const folder = new Folder({ 'game.ts': source, 'old.csv': 'tick,player,event,value\n0,,format,2\n1,,end,\n' });
  Object.assign(folder.env, { TZ: 'Pacific/Chatham', LC_ALL: 'sv_SE.UTF-8' });
  return folder.rcade(`${command} --json --state`);
}

test('neither loading nor a tick sees the time zone or the language of the machine, but draw does', async () => {
  const source = cartridge({
    top: `const all = () => [${Object.keys(CASES)}]; const atLoad = all();`,
    tick: 'Object.assign(g, { atLoad, inTick: all() });',
    fields:
      "draw() { console.error('drawn', new Date(0).getHours(), new Intl.NumberFormat().format(1.5), String(new Date(0))); },",
  });
  const { json, stderr } = await runAbroad(source, 'run game.ts --display none --ticks 1');
  expect(json.objects).toEqual({ atLoad: Object.values(CASES), inTick: Object.values(CASES) });
  expect(stderr).toContain('drawn 12 1,5 Thu Jan 01 1970 12:');
});

test('a replay of format 2 still sees them, as it did when it was recorded', async () => {
  const source = cartridge({
    top: 'const atLoad = new Date(1970, 0, 1).getUTCHours();',
    tick: 'g.seen = [atLoad, new Date(0).getHours(), 1.5.toLocaleString(), String(new Date(0)).slice(16, 18)];',
  });
  expect((await runAbroad(source, 'verify old.csv --game game.ts')).json.objects.seen).toEqual([11, 12, '1,5', '12']);
});

test('a generator that waits among the arguments of such a method is restored and saved', async () => {
  const source = cartridge({
    top: 'function* wind(clock) { for (;;) clock.setHours(clock.getHours() + (yield), yield); }',
    startup: 'const clock = new Date(0); return { clock, key: wind(clock) };',
    tick: 'g.key.next(1); return +g.clock;',
  });
  const { straight, restored, echoes } = await straightAndRestored(source, 5);
  expect([restored, echoes.at(-1)]).toEqual([straight, 7_260_000]);
  const runs = await straightAndMoved(source, 5);
  expect(runs.moved).toEqual(runs.straight);
});
