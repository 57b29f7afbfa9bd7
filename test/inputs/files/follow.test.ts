import { renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FileFollower } from '../../../inputs/files/follow.js';
import { Folder } from '../../support/folder.js';
import { HEADER } from '../../support/games.js';

function follow(files) {
  const folder = new Folder(files);
  const follower = new FileFollower(folder.path('inputs.csv'));
  let time = 0;
  /** What two polls, some seconds apart, bring: `line:value`, after a `*` if the file was replaced. */
  const news = (seconds = 0.1) =>
    [0, seconds].flatMap((wait) => {
      time += wait;
      const found = follower.poll(time);
      return [
        ...(found?.replaced ? ['*'] : []),
        ...(found?.entries ?? []).map((it) => `${it.line}:${it.value ?? it.message}`),
      ];
    });
  return { folder, follower, news };
}

test('the file may appear later, and is never created', () => {
  const { folder, news } = follow();
  expect([news(), folder.has('inputs.csv')]).toEqual([[], false]);
  folder.write('inputs.csv', `\ufeff${HEADER}1,1,tap,up\n`);
  expect([news(), news()]).toEqual([['2:up'], []]);
});

test('a line is taken once its newline is there, or the file has stopped changing, wherever the writes split it', () => {
  const { folder, news } = follow();
  const seen = [...Buffer.from(`${HEADER}1,1,text,é日\r\n2,1,tap,up\r\n3,1,tap,do`)].flatMap((byte) => {
    folder.append('inputs.csv', Uint8Array.of(byte));
    return news();
  });
  expect(seen).toEqual(['2:é日', '3:up']);
  expect([news(3), news(3)]).toEqual([['4:do'], []]);
  folder.append('inputs.csv', 'wn');
  expect([...news(0.2), ...news()]).toEqual(['*', '2:é日', '3:up', '4:down']);
  folder.append('inputs.csv', '\n4,1,tap,up\n');
  expect(news()).toEqual(['5:up']);
});

test('old lines are not parsed again when the file grows', () => {
  const old = '1,1,tap,up\n'.repeat(1000);
  const { folder, news } = follow({ 'inputs.csv': HEADER + old });
  expect(news()).toHaveLength(1000);
  folder.append('inputs.csv', '2,1,tap,down\n');
  expect(news()).toEqual(['1002:down']);
});

test.each([
  ['that also adds a row', '3,1,tap,up\n', false],
  ['whose last line has no newline', '3,1,tap,up', false],
  ['that deletes the file first', '3,1,tap,up\n', true],
])('an edit far from the end is noticed in a save %s', (_, last, deletes) => {
  const old = '2,1,tap,up\n'.repeat(1000);
  const { folder, news } = follow({ 'inputs.csv': `${HEADER}1,1,tap,aa\n${old}${last.endsWith('\n') ? '' : last}` });
  news(2);
  if (deletes) rmSync(folder.path('inputs.csv'));
  folder.write('inputs.csv', `${HEADER}1,1,tap,bb\n${old}${last}`);
  const seen = news();
  expect([seen[0], seen[1], seen.at(-1)]).toEqual(['*', '2:bb', '1003:up']);
});

test('an edit is taken even if another program never stops appending', () => {
  const { folder, follower } = follow({ 'inputs.csv': `${HEADER}1,1,tap,aa\n` });
  follower.poll(0);
  folder.write('inputs.csv', `${HEADER}1,1,tap,bb\n`);
  const polls = Array.from({ length: 60 }, (_, index) => {
    folder.append('inputs.csv', '2,1,tap,up\n');
    return follower.poll((index + 1) / 50);
  });
  expect(polls.find(Boolean)).toMatchObject({ replaced: true, entries: { 0: { value: 'bb' } } });
});

test.each([
  ['in place at the same length', '1,1,tap,bb\n', false],
  ['in place and longer', '1,1,tap,bb\n2,1,tap,aa\n', false],
  ['in place and shorter', '', false],
  ['by rename', '1,1,tap,bb\n2,1,tap,aa\n', true],
])('a file saved over %s is read again whole', (_, rows, byRename) => {
  const { folder, news } = follow({ 'inputs.csv': `${HEADER}1,1,tap,aa\n` });
  news();
  folder.write(byRename ? 'new' : 'inputs.csv', HEADER + rows);
  if (byRename) renameSync(folder.path('new'), folder.path('inputs.csv'));
  expect(news()).toEqual([
    '*',
    ...rows
      .split('\n')
      .filter(Boolean)
      .map((row, index) => `${index + 2}:${row.slice(-2)}`),
  ]);
});

test('a file that is gone or empty in the middle of a save replaces nothing', () => {
  const { folder, news } = follow({ 'inputs.csv': `${HEADER}1,1,tap,up\n` });
  news();
  rmSync(folder.path('inputs.csv'));
  expect(news()).toEqual([]);
  folder.write('inputs.csv', '');
  expect(news()).toEqual([]);
  folder.write('inputs.csv', `${HEADER}1,1,tap,down\n`);
  expect(news()).toEqual(['*', '2:down']);
});

test('a flush takes a last line without a newline, or a save, at once', () => {
  const { folder, follower } = follow({ 'inputs.csv': `${HEADER}1,1,tap,up` });
  expect([follower.flush(0), follower.flush(0)]).toMatchObject([{ entries: [{ value: 'up' }] }, undefined]);
  folder.write('inputs.csv', `${HEADER}1,1,tap,down`);
  expect(follower.flush(0)).toMatchObject({ replaced: true, entries: [{ value: 'down' }] });
});
