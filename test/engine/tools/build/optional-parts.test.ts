import { expect, test } from 'vitest';
import { OPTIONAL_PARTS, unusedParts } from '../../../../engine/tools/build/optional-parts.js';
import { Folder, ROOT } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

const modulesOf = (parts) => parts.flatMap(({ standIns }) => Object.keys(standIns));

test('every export that a page may replace exists', async () => {
  for (const [module, exports] of OPTIONAL_PARTS.flatMap(({ standIns }) => Object.entries(standIns))) {
    const real = await import(`${ROOT}/engine/${module}.ts`);
    expect(Object.keys(real), module).toEqual(expect.arrayContaining(Object.keys(exports)));
  }
});

test.each([
  ['// scale, fonts and RAM in a comment', [], []],
  ["ram.echo = render.measureText('a', render.fonts.plain).width;", [], ['render/text/fonts', 'render/text/latin']],
  ['ram.objects.dot.effects = { angle: 1 };', [], ['render/sprites/resample']],
  ['', ['pause'], ['history/history', 'state/copy/copier', 'state/hash/hash', 'state/hash/hasher']],
])('a cartridge with %j and the controls %j keeps %j', async (extra, controls, kept) => {
  const folder = new Folder({ 'game.ts': walkerSource({ extra }) });
  const unused = await unusedParts(folder.path('game.ts'), controls);
  expect(modulesOf(OPTIONAL_PARTS.filter((part) => !unused.includes(part)))).toEqual(kept);
});
