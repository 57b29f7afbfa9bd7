// A checkpoint opens anywhere: in a new process, in a minified page and under Vite.
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import seedrandom from 'seedrandom';
import { build, createServer, preview } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { RAM } from '../engine/index.js';
import { load } from '../engine/loader/load.js';
import { scriptOf } from '../engine/tools/build/script.js';
import { pngOf } from './support/art.js';
import { openPage } from './support/browser.js';
import { Folder, ROOT, until } from './support/folder.js';
import { straightAndInLegs } from './support/processes.js';
import { randomProgram } from './support/random-program.js';
import { RECIPES } from './support/recipes.js';
import { linkPackage } from './support/typecheck.js';
import { cartridge } from './support/whole-program.js';

const SEED = process.env.RCADE_FUZZ ?? '1';

/** Each compiles many games, and loads them in five processes. */
const SLOW = { timeout: 300_000 };

/** Three random ticks, and then the last one. */
const legsUpTo = (last) => (name) => {
  const random = seedrandom(SEED + name);
  return [...Array.from({ length: 3 }, () => Math.floor(random() * last)).sort((a, b) => a - b), last];
};

test('random programs that move to a new process on random ticks match their straight runs', SLOW, async () => {
  const sources = Array.from({ length: process.env.RCADE_FUZZ ? 100 : 12 }, (_, index) => [
    `random${index}.js`,
    cartridge({
      top: randomProgram(`${SEED} ${index}`),
      startup: 'const seen = []; return { seen, step: start(seen) };',
      tick: 'g.step(ram.ticks);',
    }),
  ]);
  const { straight, moved } = await straightAndInLegs(Object.fromEntries(sources), legsUpTo(24));
  expect(moved).toEqual(straight);
});

test('the library examples that move to a new process on random ticks match their straight runs', SLOW, async () => {
  const { straight, moved } = await straightAndInLegs(RECIPES, legsUpTo(90));
  expect(moved).toEqual(straight);
});

const FILES = {
  'src/game.ts': `import { ease, ROM, Tasks, tween, wait as pause } from 'rcade';
    import Matter from 'matter-js';
    import { createNoise2D } from 'simplex-noise';
    import hero from './hero.png';
    import * as foes from './foes/index.js';
    import tally from './tally.js';

    enum Way { Left = 1, Right = 2 }
    let count = 0;
    const engine = Matter.Engine.create();

    function* patrol(foe: foes.Goblin, log: number[]) {
      for (const [key, size] of new Map([[1, 2], [3, 4]]))
        for (let count = 0; count < 3; count++)
          try {
            yield* tween(foe, { x: size * count }, 2, ease.outBack);
            if (count === 1) break;
          } finally {
            log.push(key + foe.hit(), (yield* pause(Way.Right)) ?? 0);
          }
    }

    export default ROM.init({
      name: 'travels',
      screen: { width: 8, height: 8 },
      startup(ram) {
        const game = { log: [] as number[], hero, kind: foes.KINDS[1], foe: new foes.Goblin(), noise: createNoise2D(), tasks: new Tasks(), seen: [] as unknown[] };
        game.tasks.start(patrol(game.foe, game.log));
        game.tasks.every(3, () => game.log.push(Way.Left));
        game.tasks.every(4, () => game.log.push(Way.Right));
        setInterval(() => Matter.Composite.add(engine.world, Matter.Bodies.circle(Math.random(), 0, 2)), 100);
        return game;
      },
      custom({ objects: game }) {
        game.tasks.step();
        Matter.Engine.update(engine, 16);
        const last = engine.world.bodies.at(-1);
        game.seen.push(count++, tally(), game.noise(count / 3, 0), game.kind.hp++, game.hero === hero, game.kind === foes.KINDS[1], last?.id, last?.position.y);
      },
    });`,
  'src/foes/index.ts': `let count = 100;
    export const KINDS = [{ name: 'bat', hp: 1 }, { name: 'rat', hp: 5 }];
    export class Goblin { static made = 0; x = Goblin.made++; #hp = 1; hit = (): number => this.#hp++ + count--; }`,
  'src/tally.ts': 'let count = 0; export default function () { return (count += 7); }',
  'src/hero.png': pngOf(2, 2, () => [255, 0, 0, 255]),
};

/** Gives a page a function that opens a checkpoint, plays on to a tick, and returns a new one. */
const pageScript = (game) => `import { RAM } from 'rcade'; import rom from ${JSON.stringify(game)};
  window.playOn = (bytes, tick) => {
    const ram = RAM.init(rom, { checkpoint: Uint8Array.from(bytes) });
    ram.seek(tick);
    return [...ram.checkpoint()];
  };`;

/** Passes one run back and forth between Node and a page, and expects it to end as the straight run does. */
async function expectToTravel(folder, page) {
  const fresh = async (options) => RAM.init((await load(folder.path('src/game.ts'))).rom, options);
  let ram = await fresh();
  for (let tick = 3; tick < 30; tick += 6) {
    ram.seek(tick);
    const given = [[...ram.checkpoint()], tick + 3];
    const bytes = await page.evaluate(([bytes, tick]) => window.playOn(bytes, tick), given);
    ram = await fresh({ checkpoint: Uint8Array.from(bytes) });
  }
  const straight = await fresh();
  for (const it of [ram, straight]) it.seek(40);
  expect([ram.objects.log, ram.objects.seen, ram.hash()]).toEqual([
    straight.objects.log,
    straight.objects.seen,
    straight.hash(),
  ]);
  expect(page.problems).toEqual([]);
}

function project(files = {}) {
  const folder = new Folder({ ...FILES, ...files });
  linkPackage(folder);
  for (const name of ['simplex-noise', 'matter-js'])
    symlinkSync(join(ROOT, 'node_modules', name), folder.path(`node_modules/${name}`), 'junction');
  return folder;
}

describe('a run goes back and forth between Node and', () => {
  test.for(['chromium', 'firefox'])('a minified page in %s', async (browser, context) => {
    const folder = project({ 'index.html': '<meta charset="utf-8"><script src="page.js"></script>' });
    const game = folder.path('src/game.ts');
    folder.write('page.js', await scriptOf(pageScript(game), game));
    expect(readFileSync(folder.path('page.js'), 'utf8')).not.toContain('function patrol');
    const page = await openPage(context, { browser });
    await page.goto(pathToFileURL(folder.path('index.html')).href);
    await expectToTravel(folder, page);
  });

  test('a Vite app, in development and built', async (context) => {
    const folder = project({
      'vite.config.js': "import rcade from 'rcade/vite';\nexport default { plugins: [rcade()] };",
      'index.html': '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
      'main.js': pageScript('./src/game.ts'),
    });
    const page = await openPage(context);
    const [options, local] = [
      { root: folder.root, logLevel: 'silent' },
      { host: '127.0.0.1', port: 0 },
    ];
    const server = await (await createServer({ ...options, server: local })).listen();
    await build(options);
    const site = await preview({ ...options, preview: local });
    for (const host of [server, site]) onTestFinished(() => host.close());
    for (const host of [server, site]) {
      await page.goto(host.resolvedUrls.local[0]);
      await until(
        () => page.evaluate(() => 'playOn' in window).catch(() => false),
        () => `the game: ${page.problems}`,
      );
      await expectToTravel(folder, page);
    }
  });
});
