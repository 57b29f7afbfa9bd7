import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.js';
import { linkPackage, typeErrors } from '../support/typecheck.js';

function errorsOf(source) {
  const folder = new Folder({ 'game.ts': source });
  linkPackage(folder);
  return typeErrors(folder);
}

test('objects, actions and settings are inferred, and mistakes with them do not compile', async () => {
  expect(await errorsOf(readFileSync(new URL('inference.ts', import.meta.url)))).toBe('');
});

test('keybinds that widened to string are an error that says to add as const', async () => {
  const source = `import { ROM } from 'rcade';
    const keybinds = { a: 'left' };
    ROM.init({ name: 'x', screen: { width: 1, height: 1 }, keybinds, startup: () => ({}), custom() {} });`;
  expect(await errorsOf(source)).toMatch(/^game.ts\(3,.*Add `as const` after the keybinds/);
});
