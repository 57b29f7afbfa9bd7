import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { folderWithPage, gameIn, openBuilt, openPage, PHONE } from '../../../support/browser.js';
import { until } from '../../../support/folder.js';

/** A game that echoes everything that it is given. */
const PROBE = `import { ROM } from 'rcade';
export default ROM.init({
  name: 'probe',
  screen: { width: 160, height: 80 },
  keybinds: { ctrl: 'fire', right: 'right', space: 'jump', 'wheel-down': 'zoom', 'pad-a': 'jump', 'pad-rt': 'fire' },
  id: 'view',
  saveData: { jumps: 0 },
  sounds: { beep: 'step=100 a4' },
  startup: () => ({ typed: '', zooms: 0 }),
  custom(ram) {
    ram.objects.typed += ram.typed;
    ram.objects.zooms += Number(ram.actions.zoom);
    ram.saveData.jumps += Number(ram.actions.jump);
    if (ram.objects.typed.endsWith('!')) ram.end();
    const held = ['fire', 'right', 'jump'].filter((action) => ram.held[action]);
    ram.echo = JSON.stringify({ held, ...ram.objects, ...ram.saveData, stick: ram.sticks.right });
  },
});
`;

/** Waits until the probe's echo has these values. */
function echoes(scope, expected) {
  const state = async () => JSON.parse((await scope.locator('.echo').textContent()) || '{}');
  return expect.poll(state, { timeout: 30_000, interval: 15 }).toMatchObject(expected);
}

async function compose(page, drafts, result) {
  const devtools = await page.context().newCDPSession(page);
  for (const text of drafts)
    await devtools.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await devtools.send('Input.insertText', { text: result });
}

describe('on a desktop', () => {
  test('keys work under Ctrl and Command, dead keys type, and the wheel and the menu do their parts', async (context) => {
    const { page } = await openBuilt(context, PROBE);
    await page.runs(2);
    for (const key of ['Control', 'ArrowRight']) await page.keyboard.down(key);
    await echoes(page, { held: ['fire', 'right'] });
    await page.keyboard.up('Control');
    // macOS would send no keyup for the arrow.
    await page.keyboard.press('Meta');
    await echoes(page, { held: [] });
    await page.keyboard.type('x');

    await compose(page, ['^'], '²');
    await compose(page, ['´'], 'é');
    await page.mouse.move(400, 300);
    await page.mouse.wheel(0, 120);
    await echoes(page, { typed: 'x^2é', zooms: 1 });

    await page.keyboard.press('Escape');
    await page.shows(/paused/);
    await page.keyboard.type('bcx');
    await page.keyboard.press('Enter');
    await page.runs(1);
    await page.keyboard.type('z');
    await echoes(page, { typed: 'x^2éz' });
    expect(page.problems).toEqual([]);
  });

  test('a pad alone starts the audio, and its trigger and right stick work', async (context) => {
    const before = () => {
      window.pads = [];
      navigator.getGamepads = () => pads;
      window.AudioContext = class extends AudioContext {
        constructor(options) {
          super(options);
          window.hasAudio = true;
        }
      };
    };
    const { page } = await openBuilt(context, PROBE, { before });
    await page.runs(2);
    const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: false, value: at === 7 ? 0.8 : 0 }));
    const pad = { index: 0, id: 'pad', mapping: 'standard', connected: true, axes: [0, 0, 0, -1], buttons };
    await page.evaluate((it) => void pads.push(it), pad);
    await echoes(page, { held: ['fire'], stick: { x: 0, y: -1 } });
    expect(await page.evaluate('window.hasAudio')).toBe(true);
  });

  test('with no controls there is only the game, which keeps its progress and can be played again', async (context) => {
    const { page, folder } = await openBuilt(context, PROBE, { flags: '--controls none' });
    await page.runs(2);
    for (const key of ['Space', 'F2', 'F7', 'Escape']) await page.keyboard.press(key);
    await page.runs(10);
    expect(await page.getByRole('button').count()).toBe(0);
    await page.goto(`${folder.url}&room=abcd`);
    await page.shows(/cannot play online/);
    await echoes(page, { jumps: 1, typed: '' });
    await page.keyboard.type(' !');
    await page.getByRole('button', { name: 'start a new game' }).click();
    await echoes(page, { jumps: 2, typed: '' });
    expect(page.problems).toEqual([]);
  });
});

describe('on a phone', () => {
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

  test('both ways up, the buttons are large, carry their actions, and cover neither the picture nor the echo', async (context) => {
    const { page } = await openBuilt(context, 'diggers', {
      options: { ...PHONE, viewport: { width: 390, height: 844 } },
    });
    await page.getByRole('button', { name: 'use' }).tap();
    await page.shows(/./, '.echo');
    for (const viewport of [
      { width: 390, height: 844 },
      { width: 844, height: 390 },
    ]) {
      await page.setViewportSize(viewport);
      await page.runs(2);
      const boxesOf = async (selector) =>
        Promise.all((await page.locator(selector).all()).map((it) => it.boundingBox()));
      const [controls, game] = [await boxesOf('.key, .arm'), await boxesOf('canvas, .echo')];
      const isOnScreen = ({ x, y, width, height }) =>
        x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height;
      expect(controls.filter((box) => Math.min(box.width, box.height) >= 48)).toHaveLength(8);
      expect(controls.filter((box) => game.some((part) => overlap(box, part)))).toEqual([]);
      expect([[...controls, ...game].every(isOnScreen), game[0].width >= 320]).toEqual([true, true]);
    }
    expect(await page.locator('.key').allTextContents()).toEqual(['use', 'next', 'previous', 'retry']);
    await page.choose('help');
    const [help] = await page.shows(/.*retry.*/, '.help');
    expect(help).not.toMatch(/space|tab|f1/);
  });

  test('a stick appears for a game that reads one, a composed word is typed once, and one tap gives fullscreen', async (context) => {
    const { page } = await openBuilt(context, PROBE, { options: { ...PHONE, viewport: { width: 390, height: 700 } } });
    const { x, y, width, height } = await page.locator('.stick').boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const touchPoints = [{ x: x + width - 5, y: y + height / 2 }];
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await echoes(page, { stick: { x: 1, y: 0 } });
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.getByRole('button', { name: 'type' }).tap();
    await compose(page, ['s', 'si', 'sin'], 'sin');
    await page.keyboard.insertText('(');
    await echoes(page, { typed: 'sin(', stick: { x: 0, y: 0 } });
    for (const name of ['menu', 'fullscreen']) await page.getByRole('button', { name }).tap();
    expect(await until(() => page.evaluate('document.fullscreenElement?.className'))).toBe('rcade');
  });
});

test('in a sandboxed frame it waits for a click, shares the keyboard with the site, and claims to save nothing', async (context) => {
  const [page, folder] = await Promise.all([openPage(context), folderWithPage('snake')]);
  const iframe = '<iframe sandbox="allow-scripts" src="game.html" width="640" height="360" style="border: 0"></iframe>';
  folder.write('site.html', `<body style="height: 3000px">${iframe}<input>`);
  await page.goto(pathToFileURL(folder.path('site.html')).href);
  const frame = page.frames()[1];
  const game = gameIn(frame, page, page.problems);
  await game.shows(/Progress is not being saved. This page may not use the browser's storage/);
  await game.shows(/^tick 0 .*paused/);
  await frame.getByText('Click to play').click();
  await page.keyboard.press('Space');
  await game.runs(15);
  expect([await page.evaluate('scrollY'), (await frame.locator('canvas').boundingBox()).height]).toEqual([0, 44 * 8]);

  await page.keyboard.press('F5');
  await game.shows(/Slot 1 lasts only until this page is closed/);
  await page.keyboard.press('F9');
  await game.shows(/Loaded slot 1/);
  await game.choose('save replay');
  await game.shows(/If no download has started/, '.download');
  expect(await frame.getByLabel('snake.csv').inputValue()).toMatch(/press,start\n.*,end,\n$/s);
  await game.choose('close');

  await page.keyboard.press('Tab');
  expect(await frame.locator(':focus').getAttribute('aria-label')).toBe('menu');
  await page.keyboard.press('Tab');
  await frame.getByText('Click to play').waitFor();
  await game.shows(/paused/);
  expect(await page.evaluate('document.activeElement.localName')).toBe('input');
});
