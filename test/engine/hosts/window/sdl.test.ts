import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDesktop } from '../../../support/desktop.js';
import { CLI, Folder, ROOT, until } from '../../../support/folder.js';
import { walkerSource } from '../../../support/games.js';

test("a finger does no harm, and SDL's virtual pad gives buttons by position, sticks and triggers", async (context) => {
  const fields = "keybinds: { 'pad-a': 'bottom', 'pad-b': 'east', 'pad-rt': 'trigger', 'wheel-up': 'wheel' },";
  const folder = new Folder({ 'game.ts': walkerSource({ fields, extra: 'ram.sticks.right; return;' }) });
  const desktop = await openDesktop(context, folder);
  const preload = ['-r', join(ROOT, 'test/support/sdl-devices.cjs')];
  const game = folder.spawn(process.execPath, [...preload, CLI, ...'run game.ts --record run.csv'.split(' ')]);
  const id = await desktop.focused('walker');
  const rows = () => folder.read('run.csv').match(/(?<=^\d+,1,)(press|release|stick),.*/gm) ?? [];
  const act = (...call) => game.child.stdin.write(`${JSON.stringify(call)}\n`);
  const expectRow = async (row, step) => {
    await step;
    await until(
      () => rows().includes(row),
      () => `${row} after ${rows()} ${game.stderr}`,
    );
  };
  act('finger');
  act('plug');
  await expectRow('press,bottom', act('button', 0, 1));
  await expectRow('release,bottom', act('button', 0, 0));
  await expectRow('press,trigger', act('axis', 5, 32767));
  await expectRow('release,trigger', act('axis', 5, -32768));
  await expectRow('stick,right 0 -32', act('axis', 3, -32768));
  // The game must have closed this pad before the next gets its mapping, or SDL would remap a pad that is gone.
  await expectRow('stick,right 0 0', act('unplug'));
  act('plug', true);
  await expectRow('press,east', act('button', 0, 1));
  await expectRow('release,east', act('unplug'));
  await expectRow('release,wheel', desktop.xdotool('mousemove', '--window', id, 50, 50, 'click', 4));
  desktop.xdotool('key', 'q');
  expect([(await game.done).status, rows().length]).toEqual([0, 10]);
});

test('a pad opens the menu by holding a Start that the game uses, and rebinds a button; the mouse resumes', async (context) => {
  const folder = new Folder({ 'game.ts': walkerSource({ fields: "keybinds: { 'pad-start': 'right' }," }) });
  const desktop = await openDesktop(context, folder);
  const preload = ['-r', join(ROOT, 'test/support/sdl-devices.cjs')];
  const game = folder.spawn(process.execPath, [...preload, CLI, ...'run game.ts --record run.csv'.split(' ')]);
  const id = await desktop.focused('walker');
  const act = (...call) => game.child.stdin.write(`${JSON.stringify(call)}\n`);
  const [A, Y, START, DOWN] = [0, 3, 6, 12];
  /** The top left corner of the entry under the cursor. */
  const cursor = () => {
    const { width, height, at } = desktop.look(id);
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (at(x, y) === 0xffd45e) return [x, y];
  };
  act('plug');
  act('button', START, 1);
  const [x, y] = await until(cursor);
  act('button', START, 0);
  for (const button of [DOWN, A, DOWN, A, A, Y, START]) act('tap', button);
  await until(() => !cursor());
  act('tap', Y);
  await until(() => folder.keyRows('run.csv').length === 4);
  act('tap', START);
  await until(cursor);
  desktop.xdotool('mousemove', '--window', id, x + 5, y + 5, 'click', 1);
  await until(() => !cursor());
  desktop.xdotool('key', 'q');
  expect((await game.done).status).toBe(0);
  expect(folder.keyRows('run.csv')).toEqual(['press right', 'release right', 'press right', 'release right']);
});

test('a binding whose install script has not run is told apart from a missing one, with the remedy', async () => {
  const folder = new Folder({
    'node_modules/@kmamal/sdl/package.json': '{}',
    'node_modules/@kmamal/sdl/index.js': "require('./dist/sdl.node');",
  });
  for (const part of ['package.json', 'dist/bin', 'dist/games', 'games/snake'])
    cpSync(join(ROOT, part), folder.path(part), { recursive: true });
  const { stderr } = await folder.spawn(process.execPath, 'dist/bin/rcade.cjs run snake --display window'.split(' '))
    .done;
  expect(stderr).toContain(
    'its install script has not run. In a project, run "npm install-scripts approve @kmamal/sdl"',
  );
  expect(JSON.parse(folder.read('package.json')).allowScripts).toMatchObject({ '@kmamal/sdl': true });
});
