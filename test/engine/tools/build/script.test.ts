import { parseRegExpLiteral, visitRegExpAST } from '@eslint-community/regexpp';
import { parse } from 'acorn';
import { full } from 'acorn-walk';
import { expect, test } from 'vitest';
import { drop, folderWithPage, openBuilt } from '../../../support/browser.js';
import { walkerSource } from '../../../support/games.js';

const WITH_A_CLASS = walkerSource({
  top: 'class Tally { static step; static { Tally.step = 2; } #count = 0; add() { return (this.#count += Tally.step); } }',
  extra: 'ram.objects.total = (ram.objects.tally ??= new Tally()).add();',
});

/** Safari 15.6 has all the syntax of ES2022 but static blocks and lookbehind. */
function tooNewIn(script) {
  const found = [];
  full(parse(script, { ecmaVersion: 2022, sourceType: 'module' }), (node) => {
    if (node.type === 'StaticBlock') found.push('static {}');
    if (node.regex) found.push(...lookbehindsIn(node.value));
    // This is what the bundler makes of a literal that it cannot translate.
    const [source, flags] = node.callee?.name === 'RegExp' ? node.arguments.map(({ value }) => value) : [];
    if (typeof source === 'string') found.push(...lookbehindsIn(new RegExp(source, flags)));
  });
  return found;
}

function lookbehindsIn(regExp) {
  const found = [];
  visitRegExpAST(parseRegExpLiteral(regExp, { ecmaVersion: 2022 }), {
    onAssertionEnter: ({ kind, raw }) => kind === 'lookbehind' && found.push(raw),
  });
  return found;
}

test('the check knows syntax from text', () => {
  const script = 'class A { static {} }; /(?<=a)b/; new RegExp("(?<!c)d"); "static {} (?<=e)"; /[(?<=f)]/';
  expect(tooNewIn(script)).toEqual(['static {}', '(?<=a)', '(?<!c)']);
});

test.each([
  ['embers', '--relay ws://127.0.0.1:1'],
  ['plot', '--controls none'],
])('the page of %s %s has no syntax that Safari 15.6 lacks', async (game, flags) => {
  const html = (await folderWithPage(game, flags)).read('game.html');
  expect(tooNewIn(/<script[^>]*>(.*?)<\/script>/s.exec(html)[1])).toEqual([]);
});

test('private members stay private in a page, since a WeakMap in their place is slower', async () => {
  const source = walkerSource({
    top: 'class Tally { #count = 0; add() { return ++this.#count + 0.4321; } }',
    extra: 'ram.objects.total = (ram.objects.tally ??= new Tally()).add();',
  });
  const folder = await folderWithPage(source);
  expect(folder.read('game.html')).toMatch(/return\+\+this\.#\w+\+\.4321/);
  expect(folder.read('game.html')).not.toContain('read from private field');
});

test('a translated class rewinds to the same run, and no lookbehind is made while the page runs', async (context) => {
  const before = () => {
    window.made = [];
    window.RegExp = new Proxy(RegExp, {
      construct: (target, values) => window.made[window.made.push(new target(...values)) - 1],
    });
  };
  const { page, folder, saved } = await openBuilt(context, WITH_A_CLASS, { before });
  expect(tooNewIn(/<script[^>]*>(.*?)<\/script>/s.exec(folder.read('game.html'))[1])).toEqual([]);
  await page.runs(30);
  await page.keyboard.press('r', { delay: 100 });
  await page.runs(60);
  const { ok, ticks, objects } = await saved();
  expect([ok, objects.total]).toEqual([true, 2 * ticks]);
  await drop(page, 'old.csv', '"timestamp","text"\n# a comment\n0,"\\"w\\""\n');
  await page.shows(/replay has ended/, '.ending');
  const made = await page.evaluate(() => window.made.map(String));
  expect(made.length).toBeGreaterThan(2);
  expect(made.flatMap(lookbehindsIn)).toEqual([]);
});
