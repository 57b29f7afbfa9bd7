import { ROM } from 'rcade';
import { expect, test, vi } from 'vitest';
import { verify } from '../../../engine/node.js';
import { Folder } from '../../support/folder.js';

const custom = vi.fn((ram) => {
  if (ram.actions.dig) ram.objects.gold += ram.rng.int(1, 100) * ram.settings.price + ram.saveData.bonus;
});
const mine = (more) =>
  ROM.init({
    name: 'mine',
    version: 2,
    oldestVersion: 1,
    screen: { width: 8, height: 8 },
    keybinds: { space: 'dig' },
    settings: { price: 1 },
    saveData: { bonus: 0 },
    startup: () => ({ gold: 0 }),
    custom,
    ...more,
  });
const DAY = '2026-12-31';
const replay = (rows = '', end = 10) => `tick,player,event,value\n0,,seed,${DAY}\n5,1,tap,dig\n${rows}\n${end},,end,\n`;
const goldOf = async (text, fair, rom = mine()) => (await verify(rom, { text }, { expect: fair })).objects.gold;

test('an honest replay verifies from its text and from its file', async () => {
  const path = new Folder({ 'run.csv': replay() }).path('run.csv');
  const fromFile = await verify(mine(), path, { expect: { seed: DAY } });
  expect([await goldOf(replay(), { seed: DAY }), fromFile.objects.gold]).toEqual([77, 77]);
});

test.each([
  ['0,,set,price=1000', 'replay: the setting price is 1000, but 1 is expected.'],
  ['0,,save,"{""bonus"":5}"', 'replay: it does not start with the expected save data.'],
  ['0,1,save,"{""bonus"":5}"', 'replay:4: a fair run cannot have this save row.'],
  ['3,1,save,"{""bonus"":0}"', 'replay:4: a fair run cannot have this save row.'],
  ['5,,reseed,x9', 'replay:4: a fair run cannot have this reseed row.'],
  ['2,1,leave,', 'replay:4: a fair run cannot have this leave row.'],
  ['2,,alive,', 'replay:4: a fair run cannot have this alive row.'],
  ['11,1,tap,dig', 'replay:4: this row comes after the end, which is on tick 10.'],
  ['0,,format,2', 'replay: its format is 2, but 3 is expected.'],
  ['0,,version,1', 'replay: its version is 1, but 2 is expected.'],
  ['0,,game,other', 'replay: its game is "other", but "mine" is expected.'],
])('the row %s is refused before any tick, but only where a fair run is expected', async (row, message) => {
  custom.mockClear();
  await expect(goldOf(replay(row), { seed: DAY })).rejects.toThrow(message);
  expect(custom).not.toHaveBeenCalled();
  expect(await goldOf(replay(row))).toBeGreaterThan(0);
});

test('a replay that is too long is refused before it is played, and the default limit is an hour', async () => {
  await expect(goldOf(replay('', 2e9), {})).rejects.toThrow('it has 2000000000 ticks, and the limit is 216000.');
  await expect(goldOf(replay(), { maxTicks: 9 })).rejects.toThrow('it has 10 ticks, and the limit is 9.');
  expect(await goldOf(replay(), { maxTicks: 10 })).toBe(77);
});

test('the timestamp form, a broken save row and a wrong hash are refused', async () => {
  await expect(goldOf(replay('0,1,save,{'), {})).rejects.toThrow('replay:4: a save row holds a JSON object');
  await expect(goldOf('timestamp,text\n0.1,/pause\n', {})).rejects.toThrow('replay:2: a fair run has ticks');
  await expect(goldOf(replay('8,,hash,h0000000000000000'), {})).rejects.toThrow('hash mismatch');
});

test("the seed must be the expected one, which for a daily game defaults to today's", async (context) => {
  await expect(goldOf(replay(), { seed: 7 })).rejects.toThrow(`its seed is "${DAY}", but "7" is expected.`);
  context.onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(`${DAY}T23:59:59Z`);
  expect(await goldOf(replay(), {}, mine({ seed: 'daily' }))).toBe(77);
  vi.setSystemTime('2027-01-01T00:00:00Z');
  await expect(goldOf(replay(), {}, mine({ seed: 'daily' }))).rejects.toThrow('"2027-01-01" is expected.');
});

test('expected settings and save data are required, not only allowed', async () => {
  const fair = { settings: { price: 2 }, saveData: { bonus: 5 } };
  const [set, save] = ['0,,set,price=2', '0,,save,"{""bonus"":5}"'];
  expect(await goldOf(replay(`${set}\n${save}\n0,1,save,"{""bonus"":5}"`), fair)).toBe(159);
  await expect(goldOf(replay(set), fair)).rejects.toThrow('save data');
  await expect(goldOf(replay(save), fair)).rejects.toThrow('the setting price is 1, but 2 is expected.');
});

test("with any save data allowed, a player's progress may also enter later, as it does from another tab", async () => {
  expect(await goldOf(replay('0,,save,"{""bonus"":5}"\n7,1,save,"{""bonus"":6}"'), { saveData: 'any' })).toBe(82);
});

test('the players of a game with several seats may come and go', async () => {
  expect(await goldOf(replay('1,2,join,\n2,2,leave,'), {}, mine({ players: 2 }))).toBe(77);
});

test.each([
  [{ text: replay() }, { expects: {} }, 'verify has no option "expects". Did you mean "expect"?'],
  [{ text: replay() }, { expect: { maxTick: 5 } }, 'expect: it has no field "maxTick". Did you mean "maxTicks"?'],
  [{ text: replay() }, { expect: { maxTicks: Number.NaN } }, 'expect: maxTicks: a tick is a whole number'],
  [{ text: 5 }, {}, "verify takes a replay's path, or { text } with a string, not 5."],
])('a mistake in the call never lets a replay through: %#', async (source, options, message) => {
  await expect(verify(mine(), source, options)).rejects.toThrow(message);
});
