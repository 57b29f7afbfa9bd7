import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wavHeader, wavSamples } from '../../../../engine/audio/wav.js';
import { openDesktop } from '../../../support/desktop.js';
import { Folder, ROOT, until } from '../../../support/folder.js';
import { installPackage } from '../../../support/installed.js';
import { amplitudeAt, channelOf, sineSamples } from '../../../support/tones.js';

const GAME = `import { ROM, render } from 'rcade';
import { clamp } from 'lodash-es';
import hum from './hum.wav';
await Promise.resolve();
export default ROM.init({
  name: 'hops',
  title: 'Hop Scotch',
  id: 'hops-for-a-test',
  icon: render.makeSprite('#'),
  screen: { width: 32, height: 16 },
  keybinds: { space: 'hop', c: 'crash', e: 'end' },
  saveData: { hops: 0 },
  sounds: { hum },
  startup(ram) {
    ram.music = 'hum';
  },
  custom(ram) {
    if (ram.ticks === 1) console.log('began with', ram.saveData.hops);
    if (ram.actions.hop) ram.saveData.hops = clamp(ram.saveData.hops + 1, 0, 99);
    if (ram.actions.crash) throw new Error('tripped');
    if (ram.actions.end) ram.end();
  },
  draw: (scene) => scene.rect(0, 0, 32, 16, { color: 3 }),
});`;
const RED = 0xe0434c;

function project(others) {
  const { samples } = sineSamples(440, 1, 8000);
  const hum = Buffer.concat([wavHeader(samples.length, 8000), wavSamples(samples)]);
  const folder = new Folder({ 'game.ts': GAME, 'hum.wav': hum });
  installPackage(folder, ['lodash-es', ...others]);
  const build = (flags) =>
    folder.spawn(process.execPath, `node_modules/rcade/dist/bin/rcade.cjs build game.ts --desktop ${flags}`.split(' '))
      .done;
  return { folder, build };
}

/** The program on a machine of its own: its project and its copy of rcade are gone, and there is no Node on the path. */
async function shipped(context, flags = '') {
  const machine = new Folder();
  const desktop = await openDesktop(context, machine);
  const { folder, build } = project(['@kmamal/sdl']);
  expect(await build(`--out out ${flags}`.trim())).toMatchObject({ status: 0, stderr: '' });
  renameSync(folder.path('out'), machine.path('my games'));
  rmSync(folder.root, { recursive: true });
  const env = { DISPLAY: machine.env.DISPLAY, HOME: machine.path('home'), PATH: '', SDL_AUDIODRIVER: 'dummy' };
  async function launch(more = {}) {
    const run = machine.spawn(machine.path('my games/hops'), [], { env: { ...env, ...more } });
    await until(
      () => run.stdout.includes('began'),
      () => run.stderr,
    );
    return Object.assign(run, { window: await desktop.focused('Hop Scotch') });
  }
  const saved = () => machine.read('home/.local/share/rcade/saves/hops.json');
  const middleOf = (window) => {
    const { width, height, at } = desktop.look(window);
    return at(width >> 1, height >> 2);
  };
  return { machine, desktop, launch, saved, middleOf };
}

test('the program plays with no Node, has sound, pads, fullscreen and a menu, and keeps its saves', async (context) => {
  const { machine, desktop, launch, saved, middleOf } = await shipped(context);
  machine.write('inputs.csv', 'tick,player,event,value\n0,1,tap,crash\n');
  const first = await launch({ SDL_AUDIODRIVER: 'disk', SDL_DISKAUDIOFILE: machine.path('audio.raw') });
  const libraries = readFileSync(`/proc/${first.child.pid}/maps`, 'utf8').match(/\/.*(sdl\.node|libSDL2).*/g);
  expect(libraries.filter((path) => !path.startsWith(machine.root))).toEqual([]);
  expect(String(desktop.run('xprop', '-id', first.window, '_NET_WM_ICON'))).toMatch(/128 x 128/);
  desktop.xdotool('key', 'q', 'space', 'F11');
  await until(() => saved() === '{"hops":1}' && desktop.look(first.window).width === 1024);
  await until(() => middleOf(first.window) === RED);
  await until(() => {
    const latest = new Uint8Array(machine.bytes('audio.raw').subarray(-16_384));
    return amplitudeAt(channelOf(new Float32Array(latest.buffer)), 440) > 0.05;
  });
  desktop.xdotool('key', 'Escape', 'Up', 'Return');
  expect((await first.done).status).toBe(0);

  // NODE_OPTIONS applies to worker threads too.
  const devices = JSON.stringify(join(ROOT, 'test/support/sdl-devices.cjs'));
  machine.write('pad.cjs', `if (require('node:worker_threads').isMainThread) require(${devices});`);
  const second = await launch({ NODE_OPTIONS: '--require ./pad.cjs' });
  expect(second.stdout).toBe('began with 1\n');
  second.child.stdin.write('["plug"]\n["tap", 3]\n["tap", 0]\n');
  await until(() => saved() === '{"hops":2}');
  expect(await machine.spawn(machine.path('my games/hops'), [], { env: { HOME: machine.root } }).done).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Hop Scotch needs a window, but there is no display/),
  });
  const licences = machine.read('my games/LICENSES.txt').match(/(?<=^== )\S+/gm);
  expect(licences).toEqual(expect.arrayContaining(['rcade', 'lodash-es', 'seedrandom', '@kmamal/sdl', 'Node.js']));
});

test('with no controls there is no menu or pause, and a crash or an end is shown and offers a new game', async (context) => {
  const { machine, desktop, launch, saved, middleOf } = await shipped(context, '--controls none');
  const run = await launch();
  desktop.xdotool('key', 'p', 'Escape', 'space');
  await until(() => saved() === '{"hops":1}');
  desktop.xdotool('key', 'e', 'sleep', '0.5', 'key', 'Return');
  await until(() => run.stdout === 'began with 0\nbegan with 1\n');

  desktop.xdotool('key', 'c');
  await until(() => /tripped/.test(run.stderr));
  const { width, at } = await until(async () => {
    const window = await desktop.focused('Hop Scotch');
    return middleOf(window) !== RED && desktop.look(window);
  });
  const text = Array.from({ length: 20 * width }, (_, index) => at(index % width, Math.floor(index / width)));
  expect(new Set(text)).toEqual(new Set([0, 0xe8e8e8]));
  expect(machine.read(machine.list('home/.local/share/rcade/exports')[0])).toMatch(/press,crash/);
  desktop.xdotool('sleep', '1.2', 'key', 'Return');
  await until(() => run.stdout.split('began').length === 4);
});

test('the build says what to install if the binding is missing, and replaces no file of the author', async () => {
  const { folder, build } = project([]);
  expect(await build('--out out')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/npm install @kmamal\/sdl/),
  });
  folder.write('out/LICENSES.txt', 'mine');
  expect((await build('--out out')).stderr).toMatch(/LICENSES.txt already exists/);
  expect((await build('--out other --relay ws://localhost')).stderr).toMatch(
    /--desktop.* cannot be used with .*--relay/,
  );
  expect(folder.list('out')).toEqual(['out/LICENSES.txt']);
});
