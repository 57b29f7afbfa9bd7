import { expect, test } from 'vitest';
import { Folder, until } from '../support/folder.js';
import { HEADER, walkerSource } from '../support/games.js';

test('rcade run ends at the hash that rcade verify gives, after an early row is edited and the end moves back', async () => {
  const file = (action, end) => `${HEADER}0,,seed,s\n2,1,tap,${action}\n${'9,1,tap,up\n'.repeat(500)}${end},,end,`;
  const folder = new Folder({ 'game.ts': walkerSource(), 'inputs.csv': file('left', 9000) });
  const game = folder.start('run game.ts --display none --json --record run.csv');
  await until(() => folder.recordedThrough('run.csv') > 20);
  folder.write('inputs.csv', file('right', 15));
  const { json, status } = await game.done;
  const { lines } = await folder.rcade('verify inputs.csv run.csv --game game.ts --json');
  const expected = { ticks: 15, hash: json.hash, ok: true };
  expect([status, json, ...lines]).toMatchObject([0, expected, expected, expected]);
});
