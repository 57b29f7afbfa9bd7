import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openBuilt } from '../../../support/browser.js';
import { ROOT, until } from '../../../support/folder.js';

const GAME = `import { ROM } from 'rcade';
import { uniqueId } from 'NODE_MODULES/lodash-es/lodash.js';
const KINDS = { bat: { phase: Math.random() } }, enemies = [];
let score = 0;
export default ROM.init({
  name: 'globals',
  screen: { width: 64, height: 32 },
  custom(ram) {
    if (Math.random() < 0.2) enemies.push({ kind: KINDS.bat, x: 64, id: uniqueId() });
    for (const enemy of enemies) enemy.x -= 1 + Math.sin(ram.ticks / 9 + enemy.kind.phase) ** 2;
    setTimeout(() => score++, 100);
    ram.objects = { score, enemies, bats: enemies.filter(({ kind }) => kind === KINDS.bat).length };
  },
  draw(scene, ram) {
    globalThis.wentBack ||= ram.ticks < globalThis.shown;
    globalThis.shown = ram.ticks;
    scene.text(score, 1, 1);
  },
});`.replace('NODE_MODULES', join(ROOT, 'node_modules').replaceAll('\\', '/'));

test('a built page rewinds its module variables, and Node verifies its replay', async (context) => {
  const { page, saved } = await openBuilt(context, GAME);
  const passes = (tick) => until(() => page.evaluate((least) => globalThis.shown > least, tick));
  await passes(90);
  await page.keyboard.down('Backspace');
  await until(() => page.evaluate(() => globalThis.wentBack));
  await page.keyboard.up('Backspace');
  await page.keyboard.press('w');
  await passes(190);
  expect([await saved(), page.problems]).toEqual([expect.objectContaining({ ok: true }), []]);
});
