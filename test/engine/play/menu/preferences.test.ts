import { expect, test } from 'vitest';
import { Preferences } from '../../../../engine/play/menu/preferences.js';
import { MemoryStore } from '../../../support/store.js';

const storeOf = (options) => new MemoryStore({ options });

test("two tabs keep each other's changes, and what a later release has stored", () => {
  const store = storeOf('{"later":[1]}');
  const [first, second] = [new Preferences(store), new Preferences(store)];
  first.set({ music: 3, muted: true });
  second.set({ sounds: 4 });
  first.set({ muted: undefined });
  expect(JSON.parse(store.items.options)).toEqual({ later: [1], music: 3, sounds: 4 });
});

test('a change that cannot be stored holds, is reported, and is stored with the next one', () => {
  const store = storeOf();
  store.isFull = true;
  const preferences = new Preferences(store);
  preferences.set({ music: 3 });
  preferences.reload();
  expect([preferences.levelOf('music'), preferences.problem]).toEqual([3, expect.stringMatching(/^The disk is full/)]);
  store.isFull = false;
  preferences.set({ sounds: 4 });
  expect([JSON.parse(store.items.options), preferences.problem]).toEqual([{ music: 3, sounds: 4 }, undefined]);
});

test('damage is reported until a change has mended it', () => {
  const preferences = new Preferences(storeOf('{"mus'));
  expect(preferences.problem).toContain('damaged');
  preferences.set({ music: 3 });
  expect(preferences.problem).toBeUndefined();
});
