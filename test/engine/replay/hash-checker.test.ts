import { expect, test } from 'vitest';
import { HashChecker } from '../../../engine/replay/hash-checker.js';
import { Folder } from '../../support/folder.js';
import { walkerSource } from '../../support/games.js';

const hashes = (fields) => new Map(Object.entries(fields).map(([tick, hash]) => [Number(tick), hash]));

test.each([
  ['all match', { ticks: 30, ended: false }, { 10: 'a', 20: 'b', 30: 'c' }, 3, undefined],
  ['the run is not there yet', { ticks: 15, ended: false }, { 10: 'a' }, 1, undefined],
  ['one differs', { ticks: 30, ended: false }, { 10: 'a', 20: 'x', 30: 'c' }, 1, [10, 20, 'b', 'x']],
  ['the game ended early', { ticks: 5, ended: true }, {}, 0, [null, 10, 'a', undefined]],
])('%s', (_, run, found, matched, wrong) => {
  const report = new HashChecker(hashes({ 30: 'c', 10: 'a', 20: 'b', 40: 'past the end' }), 30).check(
    run,
    hashes(found),
  );
  const { lastGood, firstBad, expected, actual } = report.mismatch ?? {};
  expect([report.matched, report.mismatch && [lastGood, firstBad, expected, actual]]).toEqual([matched, wrong]);
});

test('verify, render and replay all fail a replay whose game ends before its later hashes', async () => {
  const folder = new Folder({
    'game.ts': walkerSource({ extra: 'if (ram.ticks === 3) ram.end();' }),
    'run.csv': 'tick,player,event,value\n9,,hash,h0000000000000000\n9,,end,\n',
  });
  for (const command of ['verify', 'render --out end.png', 'replay --display none']) {
    const { status, stderr } = await folder.rcade(`${command} run.csv --game game.ts`);
    expect([status, stderr], command).toEqual([1, expect.stringContaining('the game ended on tick 4')]);
  }
});
