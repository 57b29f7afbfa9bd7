import { expect, test } from 'vitest';
import { folderWithPage, openPage, PHONE } from '../../../support/browser.js';

/** It reads the sticks only after its first `zoomIn`, as a game does after its introduction. */
const GAME = `import { ROM } from 'rcade';
export default ROM.init({
  name: 'late',
  screen: { width: 128, height: 72 },
  keybinds: { left: 'left', right: 'right', 'pad-a': 'zoomIn', 'pad-b': 'dash' },
  startup: () => ({ playing: false, typed: '' }),
  custom(ram) {
    const { objects, pointer } = ram;
    objects.playing ||= ram.actions.zoomIn;
    if (!objects.playing) return;
    const [{ x, y }] = [ram.sticks.left, ram.sticks.right];
    objects.typed += ram.typed;
    ram.echo = \`at \${pointer.x},\${pointer.y} tilt \${Math.round(x)},\${Math.round(y)} \${JSON.stringify(objects.typed)}\`;
  },
  draw() {},
});`;

async function openIn(context, style, viewport) {
  const [page, folder] = await Promise.all([openPage(context, { ...PHONE, viewport }), folderWithPage(GAME)]);
  await page.goto(folder.url);
  await page.addStyleTag({ content: `body{${style}}` });
  await page.runs(5);
  return page;
}

const boxesOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()));

test.for([
  [320, 568, 240],
  [568, 320, 190],
  [384, 240, 240],
  [260, 260, 190],
])('in %i by %i the picture is large, and the controls fit and stay put', async ([width, height, least], context) => {
  const page = await openIn(context, `width:${width}px;height:${height}px`, { width: 600, height: 600 });
  const before = await boxesOf(page, '.thumb .key');
  await page.getByRole('button', { name: 'zoom in' }).tap();
  await page.locator('.right .stick').waitFor();
  for (const { left, top, right, bottom } of await boxesOf(page, '.thumb > *'))
    expect(Math.min(left, top, width - right, height - bottom)).toBeGreaterThanOrEqual(0);
  expect((await boxesOf(page, 'canvas'))[0].width).toBeGreaterThanOrEqual(least);
  expect((await boxesOf(page, '.thumb .key')).slice(0, 2)).toEqual(before);
});

test.for(['rotate(90deg)', 'rotate(-30deg) scale(0.8, 0.6)', 'scaleX(-1) skewY(10deg)'])(
  'under %s the pointer and a stick are where the player sees them',
  async (transform, context) => {
    const style = `width:400px;height:500px;margin:150px;transform:${transform}`;
    const page = await openIn(context, style, { width: 800, height: 800 });
    await page.getByRole('button', { name: 'zoom in' }).tap();
    await page.getByRole('button', { name: 'enter' }).tap();
    /** The browser itself says where a point of an element is, by placing a mark with the element's own transform. */
    const moveTo = async (selector, x, y) => {
      const mark = await page.$eval(
        selector,
        (element, [x, y]) => {
          const mark = document.createElement('div');
          const { offsetLeft, offsetTop, style } = element;
          mark.style.cssText = `position:absolute;left:${offsetLeft}px;top:${offsetTop}px;transform:${style.transform} translate(${x}px,${y}px)`;
          element.after(mark);
          return mark.getBoundingClientRect().toJSON();
        },
        [x, y],
      );
      await page.mouse.move(mark.x, mark.y);
    };
    await moveTo('canvas', 5.5, 5.5);
    await page.shows(/at 5,5 tilt 0,0 "\\n"/, '.echo');
    await moveTo('.left .stick', 130, 72);
    await page.mouse.down();
    await page.shows(/tilt 1,0/, '.echo');
    expect(page.problems).toEqual([]);
  },
);
