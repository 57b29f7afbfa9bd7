import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FolderStore } from '../../../../../engine/hosts/node/online/folder-store.js';
import { LIMITS } from '../../../../../engine/net/protocol.js';
import { Folder } from '../../../../support/folder.js';

test('a line that was cut short by a crash is left out, and does not spoil the next', () => {
  const folder = new Folder();
  const store = new FolderStore(folder.path('rooms'));
  store.replace('../room', 'first é');
  folder.append(folder.list('rooms')[0], 'seco');
  expect(store.read('../room')).toEqual(['first é']);
  store.append('../room', 'third');
  expect([store.read('../room'), store.read('other')]).toEqual([['first é', 'third'], []]);
});

test('expired rooms are deleted, and no other file is', () => {
  const folder = new Folder({ 'rooms/notes.jsonl': 'mine' });
  const store = new FolderStore(folder.path('rooms'));
  store.replace('old', 'line');
  const longAgo = Date.now() / 1000 - LIMITS.stored - 1;
  for (const name of folder.list('rooms')) utimesSync(folder.path(name), longAgo, longAgo);
  store.replace('new', 'line');
  store.deleteExpired();
  expect([store.read('old'), store.read('new'), folder.read('rooms/notes.jsonl')]).toEqual([[], ['line'], 'mine']);
  expect(() => new FolderStore(folder.path('rooms/notes.jsonl/below'))).toThrow(/below: cannot write it/);
});
