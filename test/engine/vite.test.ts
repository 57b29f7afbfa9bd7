import { symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { RAM } from '../../engine/index.js';
import { load } from '../../engine/loader/load.js';
import { pngOf } from '../support/art.js';
import { openPage } from '../support/browser.js';
import { Folder, outsideNpm, ROOT, until } from '../support/folder.js';
import { linkPackage } from '../support/typecheck.js';

const picture = (width) => pngOf(width, 2, () => [255, 0, 0, 255]);

const GAME = `import { ROM, Tasks, wait } from 'rcade';
import counter from 'counter';
import { createNoise2D } from 'simplex-noise';
import hero from './hero.png';

class Goblin { #hp = 1; hit = (): number => this.#hp++; } let hits = Math.random(); const next = counter(); export const hooks = { onTick() {} };

export default ROM.init({
  name: 'game',
  screen: { width: 8, height: 8 },
  players: 1,
  startup(ram) {
    const game = { sum: hero.width, names: '', next: counter(), noise: createNoise2D(), foe: new Goblin(), tasks: new Tasks() };
    function* script() {
      for (const size of new Set([1, 2, 3])) {
        yield* wait(3);
        game.sum += Math.sin(ram.ticks) ** size + game.next() + hits++ + next() + game.foe.hit() + game.noise(size / 3, 0);
        game.names = [Goblin.name, script.name, game.foe.hit.name].join();
      }
    }
    game.tasks.start(script());
    return ram.seed === 'refused' ? { ...game, kind: class {} } : game;
  },
  custom: (ram) => [ram.objects.tasks.step(), hooks.onTick()],
});`;

/** Plays to tick 20 by way of a rewind, which must restore the closures and the task. */
const PLAY = `const ram = RAM.init(rom); ram.seek(20); ram.rollback(5); ram.seek(20);`;

/** A project outside the checkout, whose game uses a picture, a CommonJS package and an ES one. */
function project(files) {
  const folder = new Folder({
    'vite.config.js':
      "import rcade from 'rcade/vite';\nexport default { plugins: [rcade({ exclude: /site\\.js$/ })] };",
    'node_modules/counter/package.json': '{ "name": "counter", "main": "index.js" }',
    'node_modules/counter/index.js': 'module.exports = function () { var n = 0; return function () { return n++; }; };',
    'game.ts': GAME,
    'hero.png': picture(2),
    ...files,
  });
  linkPackage(folder);
  for (const name of ['simplex-noise', 'vitest'])
    symlinkSync(join(ROOT, 'node_modules', name), folder.path(`node_modules/${name}`), 'junction');
  return folder;
}

async function straightHash(folder) {
  const ram = RAM.init((await load(folder.path('game.ts'))).rom, { history: false });
  ram.seek(20);
  expect(ram.objects.names).toBe('Goblin,script,hit');
  return ram.hash();
}

test('a Vite app mounts two games, in development and built, and they give the hash that Node gives', async (context) => {
  const folder = project({
    'index.html':
      '<link rel="icon" href="data:,"><p id="a"></p><p id="b"></p><script type="module" src="./main.js"></script>',
    'site.js': "export { default as logo } from './hero.png';",
    'main.js': `import { RAM } from 'rcade'; import { mount } from 'rcade/browser';
      import rom, { hooks } from './game.ts'; import { logo } from './site.js';
      let calls = 0; hooks.onTick = () => calls++;
      ${PLAY}
      RAM.init(rom).seek(20); const site = { sawEveryCall: calls >= 40, hasRealClock: Date.now() > 1e12 };
      let refusal; try { RAM.init(rom, { seed: 'refused' }); } catch (error) { refusal = error.message; }
      window.result = { hash: ram.hash(), logo: typeof logo, refusal, site };
      window.games = ['a', 'b'].map((id) => mount(rom, document.getElementById(id)));`,
  });
  const page = await openPage(context);
  const options = { root: folder.root, logLevel: 'silent' };
  const local = { host: '127.0.0.1', port: 0 };
  async function expectGames(place = 'game.ts:22') {
    const expected = {
      hash: await straightHash(folder),
      logo: 'string',
      site: { sawEveryCall: true, hasRealClock: true },
      refusal: expect.stringContaining(`at ${place} while`),
    };
    const state = () =>
      page.evaluate(() => window.games?.every(({ ram }) => ram.ticks > 12) && window.result).catch(() => undefined);
    await until(
      async () => (await state())?.hash === expected.hash,
      () => `two running games: ${page.problems}`,
    );
    expect([await state(), page.problems]).toEqual([expected, []]);
  }

  const server = await (await createServer({ ...options, server: local })).listen();
  onTestFinished(() => server.close());
  await page.goto(server.resolvedUrls.local[0]);
  await expectGames();
  folder.write('hero.png', picture(3));
  await expectGames();

  await build(options);
  const site = await preview({ ...options, preview: local });
  onTestFinished(() => site.close());
  await page.goto(site.resolvedUrls.local[0]);
  await expectGames('game.ts');
});

test('a test under vitest imports its cartridge, gets the same hash, and can still mock a module', async () => {
  const folder = project({ 'other.js': 'export const answer = () => 1;' });
  folder.write(
    'game.test.ts',
    `import { RAM } from 'rcade'; import { expect, test, vi } from 'vitest';
    import rom from './game.js'; import { answer } from './other.js';
    vi.mock('./other.js', () => ({ answer: () => 42 }));
    test('plays', () => {
      ${PLAY}
      expect([ram.hash(), answer()]).toEqual(['${await straightHash(folder)}', 42]);
      expect(() => RAM.init(rom, { seed: 'refused' })).toThrow('game.ts:22');
    });`,
  );
  const vitest = join(dirname(createRequire(import.meta.url).resolve('vitest/package.json')), 'vitest.mjs');
  const { status, stdout, stderr } = await folder.spawn(process.execPath, [vitest, 'run'], {
    env: outsideNpm(folder.env),
  }).done;
  expect([status, stdout + stderr]).toEqual([0, expect.stringContaining('1 passed')]);
});

test("a module that the site loads first has portable maths, and is refused if it reads the host's clock", async (context) => {
  const game = (name) => `import { ROM } from 'rcade'; import { value } from './${name}.js';
    export default ROM.init({ name: 'early', screen: { width: 8, height: 8 }, data: { value }, custom() {} });`;
  const folder = project({
    'index.html': '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
    'sines.js': 'export const value = Array.from({ length: 200 }, (_, n) => Math.sin(n) ** n);',
    'now.js': 'export const value = Date.now();',
    'level.js': "export { value } from './now.js';",
    'good.js': game('sines'),
    'bad.js': game('level'),
    'main.js': `import './sines.js'; import { value } from './level.js'; import rom from './good.js';
      import('./bad.js').catch(({ message }) => { window.result = [rom.data.value, value > 1e12, message]; });`,
  });
  const [page, options] = [await openPage(context), { root: folder.root, logLevel: 'silent' }];
  const local = { host: '127.0.0.1', port: 0 };
  await build(options);
  const server = await (await createServer({ ...options, server: local })).listen();
  const site = await preview({ ...options, preview: local });
  onTestFinished(() => Promise.all([server.close(), site.close()]));
  const { value } = (await load(folder.path('good.js'))).rom.data;
  for (const { resolvedUrls } of [server, site]) {
    await page.goto(resolvedUrls.local[0]);
    const result = await (await page.waitForFunction(() => window.result)).jsonValue();
    expect(result).toEqual([
      value,
      true,
      expect.stringContaining('bad.js imports now.js, which the site loaded first'),
    ]);
  }
});
