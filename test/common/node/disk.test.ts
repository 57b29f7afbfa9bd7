import * as fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { copyTree, createNumberedFile, isSameFile, replaceFile } from '../../../common/node/disk.js';
import { withLock } from '../../../common/node/lock.js';
import { Folder } from '../../support/folder.js';

// A test cannot mount a disk or be Windows, so single calls answer as they do there.
vi.mock('node:fs', { spy: true });
afterEach(() => {
  vi.resetAllMocks();
  vi.unstubAllGlobals();
});

const failure = (code) => Object.assign(new Error(code), { code, syscall: 'any' });

test('a folder that cannot be made on a read-only disk is reported as that', () => {
  const path = new Folder().path('slots/game/1.csv');
  fs.mkdirSync.mockImplementation((_, options) => {
    throw failure(options?.recursive ? 'ENOENT' : 'EROFS');
  });
  for (const write of [replaceFile, createNumberedFile, withLock])
    expect(() => write(path, '')).toThrow('1.csv: cannot write it: the disk is read-only.');
});

test('on Windows, a file that cannot be replaced is open in another program, unless it is read-only', () => {
  const folder = new Folder({ 'run.csv': 'old' });
  vi.stubGlobal('process', { ...process, platform: 'win32' });
  const refuse = () => {
    throw failure('EPERM');
  };
  fs.renameSync.mockImplementation(refuse);
  expect(() => replaceFile(folder.path('run.csv'), 'new')).toThrow('another program has it open');
  fs.accessSync.mockImplementation(refuse);
  expect(() => replaceFile(folder.path('run.csv'), 'new')).toThrow('permission was denied');
  expect([folder.list('.'), folder.read('run.csv')]).toEqual([['run.csv'], 'old']);
});

test('two files whose numbers differ only beyond 53 bits are not the same file', () => {
  fs.statSync.mockImplementation((path, options) => {
    const ino = 2n ** 60n + BigInt(path.length);
    return { dev: 1, ino: options?.bigint ? ino : Number(ino) };
  });
  expect([isSameFile('a', 'bb'), isSameFile('a', 'b')]).toEqual([false, true]);
});

test('a tree is copied whole, between folders with accents', () => {
  const folder = new Folder({ 'José/a.txt': 'a', 'José/é/b.txt': 'b' });
  copyTree(folder.path('José'), folder.path('café/vendor'));
  expect(['a.txt', 'é/b.txt'].map((name) => folder.read(`café/vendor/${name}`))).toEqual(['a', 'b']);
});
