import { expect, test } from 'vitest';
import { folderWithPage, openBuilt, PHONE } from '../../../support/browser.js';
import { until } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

/** W scores, A saves and D loads. */
const game = (points = 1) =>
  walkerSource({
    top: 'let score = 0;',
    fields: "id: 'saves',",
    extra: `if (ram.actions.up) score += ${points};
      if (ram.actions.left) ram.saveGame('one');
      if (ram.actions.right) ram.loadGame('one');
      ram.echo = 'score ' + score + ' slots ' + ram.savedGames.length;`,
  });

async function press(page, key, echo) {
  await page.keyboard.press(key);
  await page.shows(new RegExp(`^${echo}`), '.echo');
}

test('a page offers to continue, also after a patch and after a visit in which nothing was played', async (context) => {
  const { page, folder } = await openBuilt(context, game(), {
    options: { ...PHONE, viewport: { width: 360, height: 640 } },
  });
  await page.runs(1);
  await press(page, 'w', 'score 1');
  await page.reload();
  await page.runs(5);
  folder.write('game.html', (await folderWithPage(game(10))).read('game.html'));
  await page.reload();
  await page.getByRole('button', { name: 'continue where you left off' }).tap();
  await page.shows(/^score 1 /, '.echo');
  await press(page, 'w', 'score 11');
  expect(page.problems).toEqual([]);
});

test.for(['', '--controls none'])('a saved game outlasts a reload %s', async (flags, context) => {
  const { page } = await openBuilt(context, game(), { flags });
  await page.runs(1);
  await press(page, 'w', 'score 1 slots 0');
  await press(page, 'a', 'score 1 slots 1');
  await until(() => page.evaluate("localStorage['rcade:id:saves:games']"));
  await page.reload();
  await page.shows(/^score 0 slots 1/, '.echo');
  await press(page, 'd', 'score 1 slots 1');
  await press(page, 'w', 'score 2 slots 1');
  expect(page.problems).toEqual([]);
});

test('a large world that is still being saved when the page is reloaded is kept', async (context) => {
  const source = game()
    .replace('let score = 0;', 'let score = 0, sand;')
    .replace('if (ram.actions.up)', 'sand ??= Array.from({ length: 30_000 }, (_, id) => ({ id })); $&');
  const { page } = await openBuilt(context, source, { flags: '--controls none' });
  await page.runs(1);
  await press(page, 'w', 'score 1 slots 0');
  const reloadOnSave = () => {
    const echo = document.querySelector('.echo');
    const observer = new MutationObserver(() => echo.textContent.endsWith('slots 1') && location.reload());
    observer.observe(echo, { childList: true, characterData: true, subtree: true });
  };
  await page.evaluate(reloadOnSave);
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('a')]);
  await page.shows(/^score 0 slots 1/, '.echo');
  await press(page, 'd', 'score 1 slots 1');
  expect(page.problems).toEqual([]);
});

test("the menu's export has the saved games, which rcade verify checks", async (context) => {
  const { page, folder } = await openBuilt(context, game());
  await page.runs(1);
  await press(page, 'a', 'score 0 slots 1');
  await page.choose('progress');
  await page.save('export', folder.path('players/walker-progress.json'));
  const { lines } = await folder.rcade('verify players --game game.ts --json');
  expect(lines).toMatchObject([{ ok: true, file: expect.stringMatching(/progress.json#one$/) }]);
});

test('Embers continues in the middle of its first cutscene', async (context) => {
  const { page, folder } = await openBuilt(context, 'embers');
  await page.runs(1);
  await page.keyboard.press('Space');
  await until(() => page.evaluate("localStorage['rcade:id:rcade-embers:games']"));
  await page.reload();
  await page.runs(5);
  await page.keyboard.press('Space');
  await page.shows(/^tick [2-9]\d\d/);
  await page.getByRole('button', { name: 'continue where you left off' }).waitFor({ state: 'hidden' });
  await page.save('save replay', folder.path('on.csv'));
  const { json } = await folder.rcade('verify on.csv --json --state');
  expect(json).toMatchObject({ ok: true, objects: { isCutscene: true, speech: { speaker: 'kettle' } } });
  expect(folder.read('on.csv')).toContain(',checkpoint,start 1/');
});
