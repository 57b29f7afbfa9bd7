import { expect, test } from 'vitest';
import { gameIn, openBuilt, PHONE } from '../../../support/browser.js';
import { until } from '../../../support/folder.js';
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
