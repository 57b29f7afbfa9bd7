import { expect, test } from 'vitest';
import { openDesktop } from '../../../support/desktop.js';
import { Folder, sleep, until } from '../../../support/folder.js';
import { POINTING, walkerSource } from '../../../support/games.js';

/** The box around the pixels of one colour. */
function boxOf({ width, height, at }, color) {
  const [xs, ys] = [new Set(), new Set()];
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (at(x, y) === color) xs.add(x) && ys.add(y);
  return { width: xs.size, height: ys.size };
}

test('Snake is played in a real window, which is the default, and its recording verifies', async (context) => {
  const folder = new Folder();
  const desktop = await openDesktop(context, folder);
  const game = folder.start('run snake --record run.csv --json --set speed=3');
  const id = await desktop.focused('snake');
  await until(() => boxOf(desktop.look(id), 0x7fd35b).width > 0);
  desktop.xdotool('key', 'space', 'keydown', 'Up');
  // Long enough for the key to repeat.
  await sleep(1200);
  desktop.xdotool('keyup', 'Up');
  await until(() => folder.keyRows('run.csv').length >= 4);
  desktop.xdotool('key', 'alt+F4');
  const played = await game.done;
  expect([played.status, played.stderr]).toEqual([0, expect.not.stringContaining('No window')]);
  expect(folder.keyRows('run.csv')).toEqual(['press start', 'release start', 'press up', 'release up']);
  const { json } = await folder.rcade('verify run.csv --json --state');
  expect([json.ok, json.hash, json.objects.round.heading]).toEqual([true, played.json.hash, 'up']);
});

test("on an AZERTY keyboard the key in W's place is up, and a key held when focus leaves is released", async (context) => {
  const folder = new Folder({ 'game.ts': walkerSource() });
  const desktop = await openDesktop(context, folder);
  desktop.run('setxkbmap', 'fr');
  folder.start('run game.ts --record run.csv --display window');
  const id = await desktop.focused('walker');
  desktop.xdotool('keydown', 'z');
  await until(() => folder.keyRows('run.csv').length === 1);
  desktop.xdotool('windowminimize', id);
  await until(() => folder.keyRows('run.csv').length === 2);
  expect(folder.keyRows('run.csv')).toEqual(['press up', 'release up']);
});

test('the picture keeps a whole scale when the window is resized or made fullscreen, with the echo under it', async (context) => {
  const folder = new Folder({ 'game.ts': walkerSource({ extra: "ram.echo = 'hello';" }) });
  const desktop = await openDesktop(context, folder);
  folder.start('run game.ts --display window');
  const id = await desktop.focused('walker');
  const showsScale = (width, scale) =>
    until(() => {
      const picture = desktop.look(id);
      return picture.width === width && boxOf(picture, 0x15141f).width === 16 * scale && picture;
    });
  desktop.xdotool('windowsize', id, 501, 400);
  const small = await showsScale(501, 31);
  expect([boxOf(small, 0xf2efe4), boxOf(small, 0x15141f).height]).toEqual([{ width: 31, height: 31 }, 6 * 31]);
  expect(boxOf(small, 0xe8e8e8).height).toBe(7);
  desktop.xdotool('key', 'F11');
  expect(boxOf(await showsScale(1024, 64), 0xf2efe4)).toEqual({ width: 64, height: 64 });
});

test('the mouse and typed text reach the game, and replay', async (context) => {
  const folder = new Folder({ 'game.ts': POINTING });
  const desktop = await openDesktop(context, folder);
  const game = folder.start('run game.ts --display window --record run.csv');
  const id = await desktop.focused('pointing');
  await until(() => folder.recordedThrough('run.csv') > 0);
  await until(() => boxOf(desktop.look(id), 0x15141f).width > 0);
  const picture = desktop.look(id);
  const scale = boxOf(picture, 0x15141f).width / 40;
  const top = Array.from({ length: 100 }).findIndex((_, y) => picture.at(picture.width >> 1, y) === 0x15141f);
  const left = (picture.width - 40 * scale) / 2;
  desktop.xdotool(
    'mousemove',
    '--window',
    id,
    Math.round(left + 7.5 * scale),
    Math.round(top + 6.5 * scale),
    'click',
    3,
    'type',
    'Hq=',
  );
  desktop.xdotool('key', 'BackSpace', 'Return');
  await until(() => folder.read('run.csv').includes('%{a}'));
  desktop.xdotool('key', 'Escape', 'Up', 'Return');
  await game.done;
  expect((await folder.rcade('verify run.csv --json --state')).json).toMatchObject({
    ok: true,
    objects: { text: 'Hq=\b\n', clicks: ['menu 7 6'] },
  });
});
