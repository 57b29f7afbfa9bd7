import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RAM } from '../../../engine/index.js';
import { bundle } from '../../../engine/loader/bundle.js';
import { bundlePage } from '../../../engine/loader/bundle-page.js';
import { cartridgeOf, load, takeNewWarnings } from '../../../engine/loader/load.js';
import { explain } from '../../../engine/loader/places.js';
import { Folder, ROOT } from '../../support/folder.js';

const cartridge = (top, fields) => `import { ROM } from 'rcade';
${top}
export default ROM.init({ name: 'game', screen: { width: 8, height: 8 }, ${fields} });`;

/** The script of a page that exports the cartridge's RAM after one tick. */
async function pageScript(entry) {
  const contents = `import rom from ${JSON.stringify(entry)}; import { RAM } from 'rcade'; export const ram = RAM.init(rom); ram.tick();`;
  const options = { stdin: { contents, resolveDir: ROOT }, platform: 'browser', minify: true };
  return (await bundlePage(entry, { ...options, alias: { rcade: join(ROOT, 'engine/index.ts') } })).outputFiles[0].text;
}

test('a page names module variables as Node does, so that their fingerprints agree online', async () => {
  const folder = new Folder({
    'node_modules/ids/index.js': 'var last = 0; exports.next = function () { return ++last; };',
    'bats.ts': 'let count = 0; export const KINDS = { bat: { hp: 1 } }; export const add = () => count++;',
    'game.ts': cartridge(
      `import { next } from 'ids'; import { add, KINDS } from './bats.js'; let count = 0; export const explore = {};`,
      'custom(ram) { count += next() + add(); KINDS.bat.hp++; ram.objects.kind = KINDS.bat; }',
    ),
  });
  const ram = RAM.init((await load(folder.path('game.ts'))).rom);
  ram.tick();
  const script = await pageScript(folder.path('game.ts'));
  const page = await import(`data:text/javascript;base64,${Buffer.from(script).toString('base64')}`);
  const [inNode, inPage] = [ram, page.ram].map((it) => it.constructor.partsOf(it).world);
  const shown = (world) => [JSON.stringify(world.inspect().modules), world.fingerprint()];
  expect(inNode.inspect().modules).toMatchObject({ 'bats.ts': { count: 1 }, 'game.ts': { count: 1 } });
  expect(shown(inPage)).toEqual(shown(inNode));
});

test('a page has the names and the hash that Node has, and none of the hints for explore', async () => {
  const folder = new Folder({
    'other.ts': 'export class Goblin {}\nexport function hint() { return "only a hint"; }',
    'game.ts': cartridge(
      `import { Goblin as Other, hint } from './other.js';
      class Goblin { #hp = 1; static title = this.name; *walk() { yield this.#hp; } }
      function idle() {} function render() {} class Tasks {} const run = () => {};
      export const explore = { goals: Object.fromEntries([1].map((n) => [n, () => hint()])) };`,
      `startup() {
        function local() {} const arrow = () => {}, own = function inner() {}; class Near {}
        const all = [Goblin, Other, idle, render, Tasks, run, local, arrow, own, Near, new Goblin().walk];
        return { names: [Goblin.title, ...all.map(({ name }) => name)].join(), foe: new Goblin(), arrow };
      }, custom() {}`,
    ),
  });
  const loaded = await load(folder.path('game.ts'));
  const ram = RAM.init(loaded.rom);
  ram.tick();
  // The bundler has always renamed what clashes with another module or with the first release's exports.
  expect(ram.objects.names).toBe('Goblin2,Goblin2,Goblin,idle,render2,Tasks,run,local,arrow,inner,Near,walk');
  expect(cartridgeOf(loaded.rom).explore.goals[1]()).toBe('only a hint');

  const script = await pageScript(folder.path('game.ts'));
  expect(script).not.toContain('only a hint');
  const page = await import(`data:text/javascript;base64,${Buffer.from(script).toString('base64')}`);
  expect([page.ram.objects.names, page.ram.hash()]).toEqual([ram.objects.names, ram.hash()]);
});

test("an error in a generator and a refusal name the author's lines, also after a comment has moved them", async () => {
  const source = cartridge(
    'function* script(): Generator<number> {\n  let n: number = 0;\n  yield [() => n++].length;\n  throw new Error("boom");\n}',
    'startup: (ram) => ({ it: script(), kind: ram.seed === "1" && class {} }),\ncustom(ram) { ram.objects.it.next(); }',
  );
  const folder = new Folder();
  for (const [comment, shift] of [
    ['', 0],
    ['// a comment\n', 1],
  ]) {
    folder.write('game.ts', comment + source);
    const { rom } = await load(folder.path('game.ts'));
    const failure = await Promise.resolve()
      .then(() => RAM.init(rom).seek(2))
      .catch(explain);
    expect(failure).toMatch(new RegExp(`game.ts:${5 + shift}: .*boom\n  called from .*game.ts:${8 + shift}$`));
    expect(() => RAM.init(rom, { seed: 1 })).toThrow(`objects.kind is a class that was made at game.ts:${7 + shift}`);
  }
});

test('a method that shares its name with an array method may keep its callback', async () => {
  const top = 'class Stream { filter(test) { this.test = test; return this; } }';
  const fields =
    'startup() { let n = 0; return new Stream().filter(() => n++); }, custom(ram) { ram.objects.last = ram.objects.test(); }';
  const ram = RAM.init((await load(new Folder({ 'game.js': cartridge(top, fields) }).path('game.js'))).rom);
  ram.seek(5);
  ram.seek(2);
  expect(ram.objects.last).toBe(1);
});

test('a package is compiled once, kept on disk, and compiled again when it changes', async () => {
  const folder = new Folder({
    'node_modules/counter/index.js': 'module.exports = () => { let n = 0; return () => (n += 1); };',
    'game.js': cartridge("import counter from 'counter';", 'startup: () => ({ next: counter() }), custom() {}'),
  });
  const count = async () => RAM.init((await load(folder.path('game.js'))).rom).objects.next();
  expect(await count()).toBe(1);
  const entries = folder.list('node_modules/.cache/rcade');
  expect(entries).not.toEqual([]);
  folder.write('node_modules/counter/index.js', 'module.exports = () => { let n = 0; return () => (n += 20); };');
  expect(await count()).toBe(20);
  expect(folder.list('node_modules/.cache/rcade')).toEqual(entries);
  // The built command is another copy of the compiler, so it must leave this one's entry alone.
  expect((await folder.rcade('run game.js --display none --ticks 1')).status).toBe(0);
  expect(folder.list('node_modules/.cache/rcade')).toHaveLength(2 * entries.length);
});

test('a bundle can be sent to a worker with its source map', async () => {
  const sent = structuredClone(
    await bundle(new Folder({ 'game.js': cartridge('', 'startup: () => ({}), custom() {}') }).path('game.js')),
  );
  expect(JSON.parse(sent.map).sources).toContain('game.js');
});

test('each warning is handed out once, with a short path', () => {
  const [first, second] = ['a.png', 'b.png'].map((name) => `${join(process.cwd(), name)}: it has too many colours.`);
  expect(takeNewWarnings({ warnings: [first] })).toEqual(['a.png: it has too many colours.']);
  expect(takeNewWarnings({ warnings: [first, second] })).toEqual(['b.png: it has too many colours.']);
});

test("Node gets the same files of a package as a page does, and a cartridge may still import Node's modules", async () => {
  const folder = new Folder({
    'node_modules/both/package.json':
      '{ "exports": { "node": "./node.js", "default": "./web.js" }, "browser": { "fs": false } }',
    'node_modules/both/node.js': "module.exports = require('perf_hooks');",
    'node_modules/both/web.js': "require('fs'); module.exports = process.env.NODE_ENV;",
    'game.js': cartridge(
      "import both from 'both'; import { posix } from 'node:path';",
      'startup: () => [both, posix.sep], custom() {}',
    ),
  });
  expect(RAM.init((await load(folder.path('game.js'))).rom).objects).toEqual(['production', '/']);
});

test("a package's licence stays in a page", async () => {
  const folder = new Folder({
    'node_modules/kept/index.js': '/*! Kept licence\n  second line */ export const kept = 1;',
    'game.js': `import { ROM } from 'rcade'; import { kept } from 'kept';
      export default ROM.init({ name: 'kept', screen: { width: kept, height: 1 }, custom() {} });`,
  });
  expect((await folder.rcade('build game.js --out game.html')).stderr).toBe('');
  expect(folder.read('game.html')).toContain('Kept licence');
});

test.each([
  ['CommonJS', 'exports.roll = () => Math.random();'],
  ['ES', 'export const roll = () => Math.random();'],
])("the random numbers that a %s package takes while it loads do not change the game's", async (_, code) => {
  const rollAfter = async (opening) => {
    const folder = new Folder({
      'node_modules/dice/index.js': `${opening} ${code}`,
      'game.js': `import { ROM } from 'rcade'; import { roll } from 'dice';
        export default ROM.init({ name: 'dice', screen: { width: 1, height: 1 }, data: [roll(), roll()], custom() {} });`,
    });
    return (await load(folder.path('game.js'))).rom.data;
  };
  const rolls = await rollAfter('');
  expect([await rollAfter('globalThis.lastRoll = Math.random();'), new Set(rolls).size]).toEqual([rolls, 2]);
});
