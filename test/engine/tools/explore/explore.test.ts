import { RAM, ROM, render } from 'rcade';
import { describe, expect, test } from 'vitest';
import { readReplay } from '../../../../engine/loader/open-replay.js';
import { explore } from '../../../../engine/tools/explore/explore.js';
import { wordsIn } from '../../../../engine/tools/explore/random-player.js';
import { verifyReplay } from '../../../../engine/tools/verify.js';
import { playAtRandom } from '../../../bench/explore-random-play.js';
import { Folder } from '../../../support/folder.js';
import { HEADER, romOf } from '../../../support/games.js';
import { cartridge } from '../../../support/whole-program.js';
import { adventure, channel, maze, safe } from './planted-faults.js';

const run = (rom, options) => explore(rom, { out: new Folder().path('out'), ...options });

/** The RAM at the end of a finding's replay. */
async function endOf(rom, { replay }) {
  const { ram, problems } = await verifyReplay(rom, readReplay(replay, rom), 'replay');
  expect(problems).toEqual([]);
  return ram;
}

describe('with no hints it finds a fault that random play misses in the same budget', () => {
  const find = async (rom, budget, isAtFault) => {
    const words = wordsIn(String(rom.custom));
    expect(playAtRandom(rom, { goals: { fault: (ram) => isAtFault(ram.objects) } }, { budget, words })).toBeUndefined();
    const { ok, searched, findings } = await run(rom, { budget });
    expect([ok, searched, findings.length]).toEqual([false, budget, 1]);
    return findings[0];
  };

  test('a crash in draw, behind a key in a maze', async () => {
    const finding = await find(maze, 80_000, ({ hasKey, hero }) => hasKey && hero.x === 9);
    expect(finding).toMatchObject({ kind: 'crash', message: expect.stringMatching(/failed in draw.*openDoor/) });
    const ram = await endOf(maze, finding);
    expect(() => render.ram(ram)).toThrow(`tick ${finding.tick}`);
  });

  test('a NaN behind a code of eight clicks, reported where it begins', async () => {
    const finding = await find(safe, 40_000, ({ entered }) => entered === 8);
    expect(finding).toMatchObject({ kind: 'broken', name: 'objects.gold is NaN' });
    expect(finding.tick).toBeLessThan(20);
    expect((await endOf(safe, finding)).objects.gold).toBeNaN();
  });

  test('a value that cannot be restored, behind six words from the second seat', async () => {
    const finding = await find(adventure, 40_000, ({ room }) => room === 6);
    expect(finding).toMatchObject({ kind: 'crash', tick: 6, message: expect.stringContaining('objects.bag.map') });
    expect(
      readReplay(finding.replay, adventure)
        .rows.map(({ value }) => value.trim())
        .join(' '),
    ).toBe('north climb xyzzy swim dig plugh');
  });

  test('a crash in custom, at the end of a channel that is steered by a stick', async () => {
    const finding = await find(channel, 60_000, ({ ship }) => ship.x > 149);
    await expect(endOf(channel, finding)).rejects.toThrow(`failed in custom on tick ${finding.tick}: off the map`);
  });
});

test('the cells and the search for NaN see module variables, and a table that never changes makes none', async () => {
  const folder = new Folder({
    'game.ts': cartridge({
      top: `const CODE = ['up', 'left', 'right', 'up', 'down', 'left', 'down', 'right', 'right', 'up', 'left', 'left'];
        const TABLE = Array.from({ length: 100 }, (_, id) => ({ id }));
        const vault = { gold: 1 };
        let entered = 0;`,
      tick: `if (!Object.values(a).includes(true)) return;
        entered = a[CODE[entered]] && Object.values(a).filter(Boolean).length === 1 ? entered + 1 : 0;
        if (entered === CODE.length) vault.gold = TABLE[0].id / 0;`,
    }),
  });
  const { findings, cells } = await run(folder.path('game.ts'), { budget: 10_000, jobs: 1 });
  expect(findings).toMatchObject([{ kind: 'broken', name: 'modules["game.ts"].vault.gold is NaN' }]);
  expect(cells).toBeLessThan(100);
});

test('what only counts time makes no cells', async () => {
  const clocks = romOf({
    startup: () => ({ age: 0, seconds: 0, left: 1e6, slow: 0, now: 0, pressedAt: 0, readyAt: 0 }),
    custom({ objects: game, ticks, actions }) {
      Object.assign(game, { age: game.age + 1, seconds: game.seconds + 1 / 60, left: game.left - 1, now: ticks });
      if (ticks % 20 === 0) game.slow++;
      if (actions.up) game.pressedAt = ticks;
      if (actions.down) game.readyAt = game.age + 30;
    },
  });
  expect(await run(clocks, { budget: 20_000 })).toMatchObject({ ok: true, cells: 0 });
});

test('a fault that only time brings is found too', async () => {
  const rom = romOf({
    custom(ram) {
      if (ram.ticks === 3000) throw new Error('too late');
    },
  });
  const { findings } = await run(rom, { budget: 60_000 });
  expect(findings).toMatchObject([{ kind: 'crash', tick: 3000 }]);
  expect(readReplay(findings[0].replay, rom).rows).toEqual([]);
});

const walk = ROM.init({
  name: 'walk',
  screen: { width: 8, height: 1 },
  settings: { speed: 1 },
  startup: () => ({ x: 0, target: Number.NaN }),
  custom(ram) {
    ram.objects.x += ram.settings.speed * (ram.held.right - ram.held.left);
  },
  draw: (scene, ram) => scene.rect(0, 0, ram.objects.x / 10, 1),
});
const cell = ({ objects }) => objects.x >> 3;
const far = ({ objects }) => objects.x >= 80;

test('it reports each goal and broken rule once, with a short replay, and a missed goal as not found', async () => {
  const hints = {
    cell,
    goals: { far, half: (ram) => ram.objects.x === 0.5 },
    always: { inside: (ram) => ram.objects.x > -5 },
  };
  const { ok, findings } = await run(walk, { budget: 5000, hints });
  const named = Object.fromEntries(findings.map((finding) => [finding.name, finding]));
  expect([ok, findings.length]).toEqual([false, 3]);
  expect(named).toMatchObject({
    far: { kind: 'goal', tick: 80 },
    inside: { kind: 'broken', tick: 5 },
    half: { kind: 'unreached', tick: null, replay: null, message: expect.stringContaining('not found in 5,000 ticks') },
  });
  expect(readReplay(named.far.replay, walk).rows).toEqual([{ tick: 0, player: 1, event: 'press', value: 'right' }]);
  expect((await endOf(walk, named.inside)).objects.x).toBe(-5);
});

test('with no limit it stops once every goal is reached, and the replay has the seed and the settings', async () => {
  const { ok, searched, findings } = await run(walk, {
    seed: 7,
    settings: { speed: 2 },
    hints: { cell, goals: { far } },
  });
  expect([ok, searched < 20_000, findings[0].tick]).toEqual([true, true, 40]);
  expect(readReplay(findings[0].replay, walk)).toMatchObject({ seed: '7', settings: { speed: 2 } });
});

test('it starts from a given run, and shortens it by a way that the run does not take', async () => {
  const rom = romOf({
    startup: () => ({ x: 0, isOpen: false }),
    custom({ objects: game, held, typed }) {
      game.isOpen ||= typed === ['open', 'sesame'].join('-');
      if (game.isOpen && held.right) game.x += held.up ? 3 : 1;
    },
  });
  const folder = new Folder({ 'slow.csv': `${HEADER}0,,seed,abc\n0,1,text,open-sesame\n0,1,press,right\n300,,end,\n` });
  const hints = {
    cell: ({ objects }) => [objects.isOpen, objects.x >> 4],
    goals: { far: (ram) => ram.objects.x >= 300 },
  };
  const options = { from: folder.path('slow.csv'), hints };
  expect((await run(rom, { hints, budget: 3000 })).findings).toMatchObject([{ kind: 'unreached' }]);
  expect((await run(rom, options)).findings).toMatchObject([{ kind: 'goal', tick: 300 }]);
  const [quick] = (await run(rom, { ...options, shorten: true, budget: 20_000 })).findings;
  expect(quick.tick).toBeLessThan(150);
  expect(await endOf(rom, quick)).toMatchObject({ seed: 'abc', ticks: quick.tick });
});

test('a finding that its replay does not show is never reported as real', async () => {
  let calls = 0;
  const rom = romOf({
    startup: () => ({ won: false }),
    custom(ram) {
      ram.objects.won = ++calls === 2000;
    },
  });
  const { findings } = await run(rom, { budget: 3000, hints: { goals: { won: (ram) => ram.objects.won } } });
  expect(findings).toMatchObject([
    { kind: 'broken', name: 'determinism', message: expect.stringContaining('rcade check') },
    { kind: 'unreached', name: 'won' },
  ]);
});

test('a game that ends at once, or cannot be saved at all, is searched to the end of the budget', async () => {
  expect(await run(romOf({ custom: (ram) => ram.end() }), { budget: 1500 })).toMatchObject({
    ok: true,
    searched: 1500,
  });
  const endsInStartup = romOf({ startup: (ram) => ({ x: ram.end() }) });
  expect(await run(endsInStartup, { budget: 1500, hints: { cell } })).toMatchObject({ ok: true });
  const { findings } = await run(romOf({ startup: () => ({ seen: new WeakSet() }) }), { budget: 1500 });
  expect(findings).toMatchObject([{ kind: 'crash', tick: 0, message: expect.stringContaining('objects.seen') }]);
});

test('the report is one page that holds its pictures, in which names stay text, and no other file is replaced', async () => {
  const folder = new Folder({ 'report.html': 'mine' });
  const options = { out: folder.root, budget: 3000, hints: { cell, goals: { '<b>far</b>': far } } };
  const [first, second] = [await explore(walk, options), await explore(walk, options)];
  const page = folder.read(first.report);
  expect(folder.read('report.html')).toBe('mine');
  expect([first, second].map(({ findings }) => findings[0].replay)).toEqual(
    ['goal-b-far-b.csv', 'goal-b-far-b-2.csv'].map((name) => folder.path(name)),
  );
  expect(page).not.toMatch(/<b>far|<script|https?:/);
  expect(page.match(/<article[^>]*><img/g)).toHaveLength(1);
  expect(page.match(/<figure><img/g).length).toBeGreaterThan(2);
  expect(page).toMatch(/<polyline points="(\d+,\d+ ){2,}/);
});

test.each([
  [{ hints: { goal: {} } }, 'explore has no field "goal". Did you mean "goals"?'],
  [{ hints: { goals: [far] } }, 'explore.goals must be an object of named functions, but it is an array.'],
  [{ hints: { always: { alive: true } } }, 'explore.always.alive must be a function'],
  [{ hints: { goals: { won: (ram) => ram.objects.boss.dead } } }, 'the hint "won" failed on tick'],
  [{ hints: { cell: (ram) => ram.end() } }, 'the hint "cell" failed on tick 0'],
  [{ shorten: true }, 'walk has no goal to find a shorter way to'],
  [{ bugdet: 5 }, 'explore has no option "bugdet". Did you mean "budget"?'],
  [{ budget: 0.5 }, 'budget must be a whole number of ticks above 0, not 0.5.'],
  [{ from: 'a.csv', settings: { speed: 2 } }, 'takes its settings from that replay'],
])('%j is refused clearly', async (options, message) => {
  await expect(run(walk, { budget: 1000, ...options })).rejects.toThrow(message);
});

test('only a ROM or a path can be explored', async () => {
  await expect(run(RAM.init(walk))).rejects.toThrow('explore takes the path of a cartridge, or a ROM, not an object.');
});
