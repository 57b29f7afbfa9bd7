import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MAX_PROGRESS_FILE } from '../../../../engine/play/menu/progress-page.js';
import { gameIn, openBuilt, openPage, PHONE } from '../../../support/browser.js';
import { Folder, until } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

const GAME = walkerSource({
  extra: 'ram.saveData.ups += Number(ram.actions.up); ram.echo = "ups " + ram.saveData.ups;',
  fields: `id: 'walker-id', saveData: { ups: 0 }, sounds: { beep: 'a4' },
    options: { darkSky: true, language: ['English', '<b>Français'] },
    draw(scene) { scene.background = scene.options.darkSky ? 2 : 1; },`,
});

const focused = (page, name) =>
  until(() =>
    page.evaluate((it) => document.activeElement.closest('.menu :is(label, button)')?.textContent.startsWith(it), name),
  );
const redOfSky = (page) =>
  page.evaluate("document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data[0]");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the keyboard works the menu, the focus follows it, and two tabs keep each other's options", async (context) => {
  const { page, folder, saved } = await openBuilt(context, GAME);
  const other = await page.context().newPage();
  Object.assign(other, gameIn(other, other));
  await other.goto(folder.url);
  await other.choose('options');

  await page.bringToFront();
  await page.runs(1);
  // The second of these is a repeat, which must not close the menu again.
  await page.keyboard.down('Escape');
  await focused(page, 'resume');
  await page.keyboard.down('Escape');
  await page.keyboard.up('Escape');
  await press(page, 'Tab', 'Enter');
  await focused(page, 'music');
  await press(page, 'ArrowLeft', 'ArrowLeft', 'ArrowDown', 'ArrowDown', 'Space', 'ArrowDown', 'ArrowRight');
  await page.shows(/language <b>Français/, '.menu');
  await press(page, 'ArrowDown', 'Enter', 'Enter');
  await page.shows(/Press a key/, '.menu');
  await press(page, 'Tab');
  await page.shows(/up tab/, '.menu');

  await other.bringToFront();
  await other.getByRole('slider', { name: 'sounds' }).fill('3');
  await other.choose('back');
  await other.choose('mute');
  await other.getByRole('button', { name: 'mute', pressed: true }).waitFor();

  await page.bringToFront();
  await page.reload();
  await page.runs(1);
  await press(page, 'w', 'Tab');
  await page.shows(/ups 1/, '.echo');
  expect([(await saved()).ok, folder.keyRows('saved.csv')]).toEqual([true, ['press up', 'release up']]);
  await page.choose('options');
  const levels = ['music', 'sounds'].map((name) => page.getByRole('slider', { name }).inputValue());
  expect([await Promise.all(levels), await redOfSky(page), page.problems]).toEqual([['8', '3'], 0xf2, []]);
  await page.choose('back');
  await page.getByRole('button', { name: 'mute', pressed: true }).waitFor();
});

test('the menu button stays off the picture on a phone, whichever way it is held, and a finger works the menu', async (context) => {
  const { page } = await openBuilt(context, GAME, { options: PHONE });
  for (const [width, height] of [
    [320, 330],
    [640, 130],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await page.runs(5);
    const [button, picture] = await Promise.all(['.menu-button', 'canvas'].map((it) => page.locator(it).boundingBox()));
    expect(button.x >= picture.x + picture.width || button.y + button.height <= picture.y).toBe(true);
  }
  for (const name of ['menu', 'options', 'dark sky']) await page.getByRole('button', { name }).tap();
  await until(async () => (await redOfSky(page)) === 0xf2);
  await page.touchscreen.tap(5, 800);
  await page.runs(5);
});

/** Earns two points and exports them. It then erases, imports a wrong file and the right one, and brings back a copy. */
async function manageProgress(page, folder) {
  const earn = async (ups) => {
    await page.runs(2);
    await page.keyboard.press('w');
    await page.shows(new RegExp(`ups ${ups}`), '.echo');
  };
  const importFile = async (name) => {
    await page.choose('progress');
    const [picker] = await Promise.all([page.waitForEvent('filechooser'), page.choose('import')]);
    await picker.setFiles(folder.path(name));
  };
  for (const ups of [1, 2]) await earn(ups);
  await page.choose('progress');
  await page.save('export', folder.path('mine.json'));
  await earn(3);
  for (const label of ['progress', 'erase']) await page.choose(label);
  await focused(page, 'cancel');
  await page.choose('erase it');
  await page.shows(/ups 0/, '.echo');
  folder.write('large.json', '');
  truncateSync(folder.path('large.json'), MAX_PROGRESS_FILE + 1);
  await importFile('large.json');
  await page.shows(/large.json cannot be read, or is too large/);
  await importFile('game.ts');
  await page.shows(/game.ts: This is not a file of exported progress/);
  await importFile('mine.json');
  await page.shows(/ups 2/, '.echo');
  for (const label of ['progress', 'bring back a copy', '.*before it was replaced', 'bring it back'])
    await page.choose(label);
  await page.shows(/ups 3/, '.echo');
}

test('a page exports, erases, imports and brings back progress', async (context) => {
  const { page, folder, saved } = await openBuilt(context, GAME);
  await manageProgress(page, folder);
  expect([(await saved()).ok, await page.isVisible('.unsaved'), page.problems]).toEqual([true, false, []]);
  await page.reload();
  await page.shows(/ups 3/, '.echo');
});

test('so does the browser display', async (context) => {
  const [page, folder] = [await openPage(context), new Folder({ 'game.ts': GAME })];
  const game = folder.start('run game.ts --display browser --port 0 --json --record run.csv');
  await page.goto(await until(() => /http:[^"]+/.exec(game.stdout)?.[0]));
  await manageProgress(page, folder);
  expect(page.problems).toEqual([]);
  await page.choose('quit');
  await page.shows(/has stopped/, '.panel');
  expect([(await game.done).status, (await folder.rcade('verify run.csv')).status]).toEqual([0, 0]);
});

test('a page whose storage is full shows that the run is not saved, and the menu says why', async (context) => {
  const before = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }";
  const { page } = await openBuilt(context, GAME, { before });
  await page.runs(2);
  await page.keyboard.press('w');
  await page.locator('.unsaved').waitFor();
  await page.keyboard.press('Escape');
  expect(await page.shows(/not being saved. The browser's storage is full/, '.menu')).toBeTruthy();
});

test('a pad opens the menu and chooses the help, and its B closes that without reaching the game', async (context) => {
  const before = () => {
    const buttons = () => Array.from({ length: 16 }, (_, at) => ({ pressed: at === window.pressed }));
    navigator.getGamepads = () => [
      { index: 0, id: 'pad', mapping: 'standard', connected: true, axes: [], buttons: buttons() },
    ];
  };
  const source = walkerSource({ fields: "keybinds: { 'pad-b': 'right' }," });
  const { page, folder, saved } = await openBuilt(context, source, { before });
  const [A, B, START, DOWN] = [0, 1, 9, 13];
  const tap = async (button) => {
    for (const pressed of [button, -1])
      await page.evaluate(`window.pressed = ${pressed}, new Promise((polled) => requestAnimationFrame(polled))`);
  };
  await page.runs(1);
  for (const button of [START, DOWN, DOWN, A]) await tap(button);
  await page.shows(/menustartselect/, '.help');
  await tap(B);
  await page.runs(2);
  expect([(await saved()).ok, folder.keyRows('saved.csv')]).toEqual([true, []]);
});

test('with --controls none, the menu has only what --relay needs', async (context) => {
  const { page } = await openBuilt(context, GAME, { flags: '--controls none --relay ws://127.0.0.1:1' });
  await page.runs(1);
  await page.keyboard.press('Escape');
  await focused(page, 'resume');
  expect(await page.locator('.menu button').allTextContents()).toEqual([
    'resume',
    'play online',
    'quick match',
    'join with a code',
  ]);
});
