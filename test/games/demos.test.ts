import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { bundledGames } from '../../engine/loader/find.js';
import { loadCartridge } from '../../engine/node.js';
import { scriptOf } from '../../engine/tools/build/script.js';
import { openPage } from '../support/browser.js';
import { Folder, ROOT } from '../support/folder.js';
import { hasProgram, need } from '../support/needs.js';
import { readReplay } from '../support/sitting.js';

const GAMES = [...bundledGames()].map(([name, entry]) => ({ name, entry, demo: join(dirname(entry), 'demo.csv') }));

test('every bundled game has a demo that verifies', async () => {
  const { lines } = await new Folder().rcade(['verify', join(ROOT, 'games'), '--json']);
  expect(lines.map(({ game, ok, matched }) => [game, ok, matched > 10])).toEqual(
    GAMES.map(({ name }) => [name, true, true]),
  );
});

/** The bits of every function of `math`, over the whole range of doubles. */
const MATH = `ROM.init({ name: 'math', screen: { width: 1, height: 1 }, custom() {}, startup: ({ rng }) => {
  const number = (wide) => (rng.next() - 0.5) * math.pow(2, wide ? rng.int(-1074, 1023) : rng.int(-6, 10));
  return Object.values(math).map((f) => Float64Array.from({ length: 4000 }, (_, i) => f(number(i % 4 === 0), number(i % 4 === 0))));
} })`;
const MATH_HASH = 'h7f681169c0677fe2';

/** The slowest engine takes too long over the whole of the longest demo. */
const MAX_TICKS = 9000;

/** One script that prints the hash of the math table and of each demo's end, and what it should print. */
async function crossEngineScript() {
  const replays = await Promise.all(
    GAMES.map(async ({ name, demo }) => {
      const replay = await readReplay(readFileSync(demo, 'utf8'), await loadCartridge(name));
      return { ...replay, ticks: name === 'embers' ? MAX_TICKS : replay.ticks };
    }),
  );
  const contents = `import { math, RAM, ROM } from 'rcade';
    ${GAMES.map(({ entry }, index) => `import rom${index} from ${JSON.stringify(entry)};`).join('\n')}
    const play = (rom, { seed, settings, version, rows, ticks }) => {
      const ram = RAM.init(rom, { seed, settings, version });
      ram.inputs.insert(rows);
      ram.seek(ticks);
      ram.seek(ticks - 100);
      ram.seek(ticks);
      return ram.hash();
    };
    const hashes = [RAM.init(${MATH}).hash(), ${replays.map((replay, index) => `play(rom${index}, ${JSON.stringify(replay)})`)}];
    globalThis.result = hashes.join();
    if (typeof document === 'undefined') (globalThis.print ?? console.log)(result);`;
  return {
    // The one game with generators in its RAM needs the compile step.
    script: await scriptOf(contents, bundledGames().get('embers')),
    expected: [MATH_HASH, ...replays.map(({ hashes, ticks }) => hashes.get(ticks))].join(),
  };
}

test.for([
  ['this Node', process.execPath],
  ['a current Node', process.env.RCADE_CURRENT_NODE ?? 'RCADE_CURRENT_NODE'],
  ['SpiderMonkey', 'gjs'],
  ['JavaScriptCore', 'jsc'],
])('minified, math and every demo give the pinned hashes in %s', async ([, program], context) => {
  need(context, { [program]: hasProgram(program) });
  const { script, expected } = await crossEngineScript();
  const { stdout, stderr } = await new Folder({ 'script.js': script }).spawn(program, ['script.js']).done;
  expect(stdout.trim(), stderr).toBe(expected);
});

test('minified, math and every demo give the pinned hashes in Chromium', async (context) => {
  const page = await openPage(context);
  const { script, expected } = await crossEngineScript();
  await page.addScriptTag({ content: script });
  expect(await page.evaluate('result')).toBe(expected);
});
