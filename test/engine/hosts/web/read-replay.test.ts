import { expect, test } from 'vitest';
import { readReplay } from '../../../../engine/hosts/web/read-replay.js';
import { romOf } from '../../../support/games.js';

test.each([
  ['photo.png', Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0xff)],
  ['budget.csv', 'year,amount\n2020,5\n'],
  ['progress.json', '{"best":3}'],
  ['empty.csv', ''],
])('a player is told that %s is not a replay', (name, content) => {
  expect(() => readReplay(name, content, romOf())).toThrow(`${name}: this is not a replay.`);
});

test('a replay with a bad row still gets its line and cause, in UTF-16 too', () => {
  const text = '\ufefftick,player,event,value\n5,1,press,lefft\n';
  for (const content of [text, Buffer.from(text, 'utf16le')])
    expect(() => readReplay('run.csv', content, romOf())).toThrow(/^run.csv:2: .*"lefft"/);
});
