import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { render } from '../engine/core/draw.js';
import { gamePage } from '../engine/tools/build/html.js';
import { formatReplay } from '../inputs/csv/writer.js';
import { openPage } from './support/browser.js';
import { ROOT } from './support/folder.js';
import { straight } from './support/games.js';
import { loadRecipe, machineOn, RECIPES, recipeFolder } from './support/recipes.js';
import { typeErrors } from './support/typecheck.js';

const NAMES = Object.keys(RECIPES);
const TICKS = 90;

/** A recipe's ROM, and a replay that presses its actions in turn, each for longer than the last. */
async function runOf(name) {
  const { rom } = await loadRecipe(RECIPES[name]);
  const rows = Array.from({ length: 8 }, (_, turn) => {
    const row = { player: 1 + (turn % rom.players), value: rom.actions[turn % rom.actions.length] };
    return [
      { ...row, tick: 10 * turn, event: 'press' },
      { ...row, tick: 11 * turn + 2, event: 'release' },
    ];
  }).flat();
  return {
    rom,
    replay: {
      format: 3,
      game: rom.name,
      version: 1,
      seed: 'recipe',
      settings: {},
      rows,
      hashes: new Map(),
      ticks: TICKS,
    },
  };
}

test('there is a recipe for each library, and it compiles as in a new project', async () => {
  const packages = Object.values(RECIPES).map((source) => /from '(?!rcade)(.*)'/.exec(source)[1]);
  expect(packages.sort().join(' ')).toBe(
    '@dimforge/rapier2d-compat @tweenjs/tween.js bitecs matter-js miniplex planck rot-js simplex-noise',
  );
  const paths = { rcade: [join(ROOT, 'dist/engine/index.d.ts')] };
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: 'preserve',
    noEmit: true,
    skipLibCheck: true,
    paths,
  };
  expect(await typeErrors(recipeFolder({ 'tsconfig.json': JSON.stringify({ compilerOptions }) }))).toBe('');
});

describe.each(NAMES)('%s', (name) => {
  test('matches its straight run when it is restored on every tick, and shows what the player does', async () => {
    const { rom, replay } = await runOf(name);
    const [plain, restored] = [machineOn(rom, replay), machineOn(rom, replay)];
    for (let tick = 0; tick < TICKS; tick++) {
      plain.ram.tick();
      const snapshot = restored.world.save();
      restored.ram.tick();
      restored.ram.tick();
      restored.world.restoresInPlace = tick % 3 > 0;
      restored.world.load(snapshot);
      restored.ram.tick();
      expect(restored.ram.hash(), `tick ${tick}`).toBe(plain.ram.hash());
    }
    const untouched = straight(rom, [], TICKS, { seed: replay.seed });
    expect(render.ram(restored.ram)).toEqual(render.ram(plain.ram));
    expect(render.ram(restored.ram)).not.toEqual(render.ram(untouched));
  });

  test('gives the same hash in Node and from a built page in Chromium and Firefox', async (context) => {
    const { rom, replay } = await runOf(name);
    const folder = recipeFolder();
    folder.write('game.html', await gamePage(folder.path(name), rom.name));
    const hash = straight(rom, replay.rows, TICKS, { seed: replay.seed }).hash();
    const pages = await Promise.all(['chromium', 'firefox'].map((browser) => openPage(context, { browser })));
    const results = pages.map(async (page) => {
      await page.goto(pathToFileURL(folder.path('game.html')).href);
      return [await page.evaluate(watchAndSave, formatReplay(replay)), ...page.problems];
    });
    const saved = [expect.stringContaining(`\n${TICKS},,hash,${hash}\n`)];
    expect(await Promise.all(results)).toEqual([saved, saved]);
  });
});

/** Runs in a built page. It drops a replay that has no hashes, watches it to its end, and returns what "save replay" gives. */
async function watchAndSave(csv) {
  const buttonFor = (label) => [...document.querySelectorAll('button')].find((it) => it.textContent.startsWith(label));
  const textOf = (selector) => document.querySelector(selector)?.textContent;
  async function waitFor(condition) {
    for (const deadline = Date.now() + 60_000; !condition(); await new Promise((done) => setTimeout(done, 30)))
      if (Date.now() > deadline) throw new Error(`Gave up waiting. The page says: ${textOf('.rcade')}`);
  }
  await waitFor(() => textOf('.status'));
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([csv], 'run.csv'));
  document.body.dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
  await waitFor(() => textOf('.ending').includes('The replay has ended.'));
  const file = new Promise((resolve) => Object.assign(URL, { createObjectURL: resolve }));
  HTMLAnchorElement.prototype.click = () => {};
  document.querySelector('button[aria-label=menu]').click();
  await waitFor(() => buttonFor('save replay'));
  buttonFor('save replay').click();
  return (await file).text();
}

test.each(NAMES)('%s passes rcade check', async (name) => {
  const { status, stdout, stderr } = await recipeFolder().rcade(`check ${name} --runs 1 --ticks 40 --budget 0`);
  expect([stderr, stdout, status]).toEqual(['', expect.stringMatching(/^ok /), 0]);
});
