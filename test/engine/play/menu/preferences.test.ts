import { expect, test } from 'vitest';
import { UserError } from '../../../../common/errors.js';
import { Preferences } from '../../../../engine/play/menu/preferences.js';

function storeOf(json) {
  const store = { json, read: () => store.json, write: (text) => Object.assign(store, { json: text }) };
  return store;
}

test("two tabs keep each other's changes, and what a later release has stored", () => {
  const store = storeOf('{"later":[1]}');
  const [first, second] = [new Preferences(store), new Preferences(store)];
  first.set({ music: 3, muted: true });
  second.set({ sounds: 4 });
  first.set({ muted: undefined });
  expect(JSON.parse(store.json)).toEqual({ later: [1], music: 3, sounds: 4 });
});

test('a change that cannot be stored holds, is reported, and is stored with the next one', () => {
  const store = storeOf();
  const { write } = store;
  store.write = () => {
    throw new UserError('The disk is full.');
  };
  const preferences = new Preferences(store);
  preferences.set({ music: 3 });
  preferences.reload();
  expect([preferences.levelOf('music'), preferences.problem]).toEqual([3, expect.stringMatching(/^The disk is full/)]);
  store.write = write;
  preferences.set({ sounds: 4 });
  expect([JSON.parse(store.json), preferences.problem]).toEqual([{ music: 3, sounds: 4 }, undefined]);
});

test('damage is reported until a change has mended it', () => {
  const preferences = new Preferences(storeOf('{"mus'));
  expect(preferences.problem).toContain('damaged');
  preferences.set({ music: 3 });
  expect(preferences.problem).toBeUndefined();
});
