import { describe, expect, test } from 'vitest';
import { Machine } from '../../../../engine/core/machine.js';
import { RAM, UserError } from '../../../../engine/index.js';
import { load } from '../../../../engine/loader/load.js';
import { Folder } from '../../../support/folder.js';
import { freshRom } from '../../../support/moved.js';
import { cartridge } from '../../../support/whole-program.js';

const IMPORTS = "import { Tasks, unmatched, until, wait } from 'rcade';";
const sourceOf = (parts) => cartridge({ ...parts, top: IMPORTS + (parts.top ?? '') });

async function checkpointOf(parts) {
  const ram = RAM.init(await freshRom(sourceOf(parts)));
  ram.seek(3);
  return ram.checkpoint();
}

/** Plays three ticks, patches the game, and returns what the next tick shows. */
async function patched(parts, patch) {
  const ram = RAM.init(await freshRom(sourceOf({ ...parts, ...patch })), { checkpoint: await checkpointOf(parts) });
  ram.tick();
  return JSON.parse(ram.echo);
}

async function refusalOf(parts, patch) {
  const error = await patched(parts, patch).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  return /cannot open it: (.*) Its author can/.exec(error.message)[1];
}

const migrating = (code) => `version: 2, migrate(ram, from, lost) { const g = ram.objects; ${code} },`;

describe('what ticks never changed takes its new value', () => {
  test('in a table, beside what they did change', async () => {
    const shop = {
      top: `const KINDS = { corn: { price: 3, sold: 0 } }, stock = new Map([['a', 1], ['b', 1]]), rates = [1, 1], soil = Float64Array.of(1, 1); let tax = 1, day = 0;`,
      startup: 'return { kind: KINDS.corn };',
      tick: `g.kind.sold++; day++; if (a.up) tax++; rates[0]++; soil[0] += 0.5; stock.set('a', 9); return [g.kind, KINDS.corn === g.kind, [...stock], rates, [...soil], tax, day];`,
    };
    const top = `const KINDS = { rye: {}, corn: { price: 5, sold: 0, tall: true } }, stock = new Map([['a', 2], ['b', 2], ['c', 2]]), rates = [2, 2], soil = Float64Array.of(0.1, 0.1); let tax = 2, day = 9;`;
    const stock = [
      ['a', 9],
      ['b', 2],
      ['c', 2],
    ];
    expect(await patched(shop, { top })).toEqual([
      { price: 5, sold: 4, tall: true },
      true,
      stock,
      [5, 2],
      [3, 0.1],
      2,
      4,
    ]);
  });

  test.each([
    ['gains an entry in front', `[{ id: 'new' }, { id: 'a', n: 1 }, { id: 'b', n: 7 }]`, { id: 'b', n: 7 }],
    ['is put in another order', `[{ id: 'b', n: 2 }, { id: 'a', n: 1 }]`, { id: 'b', n: 2 }],
    ['has a text corrected', `[{ id: 'a', n: 1 }, { id: 'B', n: 2 }]`, { id: 'B', n: 2 }],
  ])('in a list that %s', async (_, list, expected) => {
    const game = {
      top: `const LEVELS = [{ id: 'a', n: 1 }, { id: 'b', n: 2 }];`,
      startup: 'return { at: LEVELS[1] };',
      tick: 'return g.at;',
    };
    expect(await patched(game, { top: `const LEVELS = ${list};` })).toEqual(expected);
  });

  test('but a save keeps its own entry when the game starts from another', async () => {
    const table = 'const ARMS = { axe: { cut: 1 }, bow: { cut: 2 } };';
    const game = {
      top: `${table} const FIRST = ARMS.axe; let next = ARMS.axe;`,
      startup: 'return { arm: FIRST };',
      tick: 'if (a.up) next = ARMS.bow; return g.arm === ARMS.axe;',
    };
    expect(await patched(game, { top: `${table} const FIRST = ARMS.bow; let next = ARMS.bow;` })).toBe(true);
  });
});

describe('the new code takes over', () => {
  test('in classes, whose private members may have changed', async () => {
    const game = {
      top: 'class Cat { #lives = 9; #old = 0; hit() { return --this.#lives; } }',
      startup: 'return new Cat();',
      tick: 'return g.hit();',
    };
    expect(
      await patched(game, { top: 'class Dog {} class Cat { #lives = 1; hit() { return this.#lives -= 2; } }' }),
    ).toBe(4);
    expect(
      await patched(game, { top: 'class Cat { #new = 5; #old; #lives; hit() { return this.#lives * this.#new; } }' }),
    ).toBe(30);
  });

  const listeners = (...bodies) => ({
    top: 'function on(list, f) { list.push(f); }',
    startup: `const g = { all: [], x: 0, y: 0 }; let n = 0; ${bodies.map((body) => `on(g.all, () => ${body});`).join('')} return g;`,
    tick: 'return g.all.map((f) => f());',
  });

  test.each([
    ['are swapped', ['g.y += 10', 'g.x += 1'], [4, 40]],
    ['are swapped and given new numbers', ['g.y += 20', 'g.x += 2'], [5, 50]],
    ['get another one in front', ['n++', 'g.x += 1', 'g.y += 20'], [4, 50]],
    ['have one rewritten', ['g.x += 1', 'g.all.length'], [4, 2]],
  ])('in nameless closures that %s', async (_, bodies, expected) => {
    expect(await patched(listeners('g.x += 1', 'g.y += 10'), listeners(...bodies))).toEqual(expected);
  });

  test('in a closure that has moved into another function', async () => {
    const game = { startup: 'let n = 0; const count = () => ++n; return { count };', tick: 'return g.count();' };
    const patch = {
      top: 'function make() { let n = 0; const count = () => ++n; return count; }',
      startup: 'return { count: make() };',
    };
    expect(await patched(game, patch)).toBe(4);
  });

  test('in a task whose yields are still the same', async () => {
    const game = {
      top: `function* scene(g) { for (const word of ['a', 'b']) { yield* wait(3); g.said = word; } }`,
      startup: 'const g = { tasks: new Tasks() }; g.tasks.start(scene(g)); return g;',
      tick: 'g.tasks.step(); return g.said ?? null;',
    };
    const top = `function* other() { yield; } function* scene(g) { const unused = other(); g.log = unused; for (const word of ['a', 'b']) { yield* wait(5); const loud = word + '!'; g.said = loud; } }`;
    expect(await patched(game, { top })).toBe('a!');
  });

  test('when it has moved to other files', async () => {
    const parts = 'let n = 0; export class Cat { lives = 9; } export function* count() { for (;;) yield n++; }';
    const game = (top) =>
      cartridge({
        top,
        startup: 'return [new Cat(), count()];',
        tick: 'return [g[0] instanceof Cat, g[1].next().value];',
      });
    const folder = new Folder({
      'old.ts': game(parts),
      'new.ts': game("import { Cat, count } from './lib/parts.js';"),
      'lib/parts.ts': parts,
    });
    const before = RAM.init((await load(folder.path('old.ts'))).rom);
    before.seek(3);
    const ram = RAM.init((await load(folder.path('new.ts'))).rom, { checkpoint: before.checkpoint() });
    ram.tick();
    expect(ram.echo).toBe('[true,3]');
  });

  test('when a variable is gone, and nothing can have taken its place', async () => {
    expect(
      await patched(
        { top: 'let n = 0, debug = 0;', tick: 'debug++; return ++n;' },
        { top: 'let n = 0;', tick: 'return ++n;' },
      ),
    ).toBe(4);
  });

  test('with its timers, at another frame rate', async () => {
    const game = { startup: 'const g = { n: 0 }; setTimeout(() => g.n++, 100); return g;', tick: 'return g.n;' };
    expect(await patched(game, { fields: 'framerate: 10,' })).toBe(0);
  });
});

describe('what the code no longer has is refused by its path, unless migrate replaces it:', () => {
  test('a class', async () => {
    const game = {
      top: 'class Dog { #tricks = 2; name = "Rex"; }',
      startup: 'return { pets: [new Dog()] };',
      tick: 'return g.pets;',
    };
    const patch = {
      top: 'class Pet { constructor(...facts) { this.facts = facts; } }',
      startup: 'return { pets: [new Pet()] };',
    };
    const refusal = 'objects.pets[0] is an instance of Dog, which is gone.';
    expect(await refusalOf(game, patch)).toBe(refusal);
    expect(await refusalOf(game, { ...patch, fields: migrating('') })).toBe(refusal);
    const fields = migrating(`g.pets = g.pets.map((old) => new Pet(unmatched(old), old.name, old['#tricks']));`);
    expect(await patched(game, { ...patch, fields })).toEqual([
      { facts: [{ kind: 'instance', name: 'Dog' }, 'Rex', 2] },
    ]);
  });

  test('a private member with a new name', async () => {
    const game = { top: 'class Cat { #hp = 1; }', startup: 'return { cat: new Cat() };', tick: '' };
    expect(await refusalOf(game, { top: 'class Cat { #health = 1; }' })).toBe(
      'objects.cat is an instance of Cat, which has other private members now.',
    );
  });

  test('an entry of a table', async () => {
    const game = {
      top: 'const KINDS = { bat: {}, rat: {} }; let boss;',
      tick: 'boss ??= KINDS.bat; return boss === KINDS.rat;',
    };
    const top = 'const KINDS = { rat: {} }; let boss;';
    expect(await refusalOf(game, { top })).toBe('modules["game.ts"].boss is the value KINDS.bat, which is gone.');
    expect(await patched(game, { top, fields: migrating('if (unmatched(boss)) boss = KINDS.rat;') })).toBe(true);
  });

  test('a closure that needs another variable', async () => {
    const game = { startup: 'let n = 0; return { next: () => ++n };', tick: 'return g.next();' };
    const startup = 'let n = 0; const by = 2; return { next: () => n += by };';
    expect(await refusalOf(game, { startup })).toBe(
      'objects.next is the function startup > next, which now needs the variable "by".',
    );
    expect(await patched(game, { startup, fields: migrating('const { n } = g.next; g.next = () => 10 * n;') })).toBe(
      30,
    );
  });

  const play = (body) => ({
    top: `function* scene(g) { const who = 'Ann'; ${body} }`,
    startup: 'const g = { tasks: new Tasks() }; g.scene = scene(g); g.tasks.start(g.scene); return g;',
    tick: 'g.tasks.step(); return g.said;',
  });

  test.each([
    ['gained a yield', 'yield; yield* wait(1); yield* wait(9);', 'has other yields now'],
    ['had its yields swapped', 'yield* wait(9); yield* wait(1);', 'has other yields now'],
    ['waits for something else', 'yield* wait(1); yield* until(() => g.go);', 'has other yields now'],
    ['gained a loop', 'yield* wait(1); for (g.n of [1, 2]) yield* wait(9);', 'has other code around its yield now'],
    ['needs another variable', 'const n = 1; yield* wait(1); yield* wait(9); g.n = n;', 'now needs the variable "n"'],
  ])('a task that %s', async (_, body, problem) => {
    const game = play('yield* wait(1); yield* wait(9);');
    expect(await refusalOf(game, play(body))).toBe(`objects.scene is a task of scene, which ${problem}.`);
    const fields = migrating('g.said = g.scene.who; delete g.scene; g.tasks.clear();');
    expect(await patched(game, { ...play(body), fields })).toBe('Ann');
  });

  test('a variable with a new name', async () => {
    const [game, patch] = ['score', 'points'].map((name) => ({ top: `let ${name} = 0;`, tick: `return ++${name};` }));
    expect(await refusalOf(game, patch)).toBe('it holds a value of score, which the game no longer has a place for.');
    expect(await patched(game, { ...patch, fields: migrating("points = lost.get('score');") })).toBe(4);
  });
});

test('a state that no checkpoint can name is refused when it is written', async () => {
  const rom = await freshRom(cartridge({ startup: 'class Local {} return { a: [new Local()] };', tick: '' }));
  expect(() => Machine.start(rom).ram.checkpoint()).toThrow(
    'objects.a[0] is a Local, a class which a checkpoint cannot name',
  );
});
