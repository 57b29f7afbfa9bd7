import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { finish } from '../../../../common/steps.js';
import { Machine } from '../../../../engine/core/machine.js';
import { instantiate } from '../../../../engine/loader/load.js';
import { Referee } from '../../../../engine/net/client/referee.js';
import { HashedRun } from '../../../../engine/replay/hashed-run.js';
import { brawl, Network } from '../../../support/network.js';
import { loadRecipe } from '../../../support/recipes.js';
import { cartridge } from '../../../support/whole-program.js';

/** Two players with their own modules play through lag, and only the first one draws. `odd` is true for the second. */
async function play({ top, fields = '', ...parts }) {
  const source = cartridge({
    ...parts,
    top: `const odd = globalThis.isOddPeer; ${top}`,
    fields: `players: 2, ${fields}`,
  });
  const { bundle } = await loadRecipe(source);
  const roms = [];
  for (const isOddPeer of [false, true]) {
    Object.assign(globalThis, { isOddPeer });
    roms.push((await instantiate(bundle)).rom);
  }
  const network = new Network(roms[0], { players: 2, ticks: 400 });
  const peers = roms.map((rom) => network.run(0.3).join({ rom, latency: 0.15 }));
  network.run(5, (peer) => {
    if (peer.match.live && peer.match.present % 20 === 0) peer.act('tap', 'up');
    if (peer === peers[0] && peer.match.run) render.ram(peer.match.run.ram);
  });
  const rams = network.finish();
  return {
    endings: peers.map(({ match }) => match.ending.code ?? 'ok'),
    echoes: rams.map(({ echo }) => echo),
    peers,
    roms,
  };
}

test.each([
  ['a top-level variable', { top: 'let n = 0;', tick: 'if (odd) n++;' }],
  ["a module's object", { top: 'const all = [{ n: 0 }];', tick: 'all[0].n += odd ? 1 : 2;' }],
  ['a closure', { top: '', startup: 'let n = 0; return { up: () => odd && n++ };', tick: 'g.up();' }],
  [
    'a task',
    { top: 'function* run() { for (let n = 0; ; n += odd) yield; }', startup: 'return run();', tick: 'g.next();' },
  ],
  ['a private member', { top: 'class A { #n = 0; up() { this.#n += odd; } } const it = new A();', tick: 'it.up();' }],
  ['a variable that draw changes', { top: 'let n = 0;', tick: 'if (a.up) n += 10;', fields: 'draw() { n++; },' }],
  [
    'what draw leads to',
    { top: 'const o = { n: 0 }; let seen;', tick: 'o.m = seen;', fields: 'draw() { seen = 1; },' },
  ],
])('players whose games differ only in %s are told so', async (_, parts) => {
  expect((await play(parts)).endings).toEqual(['desync', 'desync']);
});

test.each([
  [
    'a tick that cannot be repeated',
    { top: '', tick: 'if (ram.ticks === 70 && odd) g.n += globalThis.drain.pop() ?? 0;' },
  ],
  ['draw', { top: '', tick: '', fields: 'draw(scene, ram) { if (ram.ticks > 110) ram.objects.n = 7; },' }],
])('after a desync by %s, each player has a checkpoint of what their game was on that tick', async (_, parts) => {
  Object.assign(globalThis, { drain: Array(1000).fill(7) });
  const { peers, roms } = await play({ startup: 'return { n: 0 };', ...parts });
  Object.assign(globalThis, { drain: [] });
  const rams = peers.map(({ match }, at) => RAM.init(roms[at], { checkpoint: match.evidence() }));
  const { tick } = peers[0].match.ending;
  expect(rams.map(({ ticks }) => ticks)).toEqual([tick, tick]);
  expect(rams[0].hash()).not.toBe(rams[1].hash());
});

test('a score in a module is the same for both, and what draw keeps raises no alarm', async () => {
  const { endings, echoes } = await play({
    top: `let score = 0; const scratch = { x: 0 }, cache = new Map();
      const square = (n) => cache.get(n) ?? cache.set(n, n * n).get(n);`,
    tick: 'if (ram.any.up) score += scratch.x = square(2); return score;',
    fields: 'draw(scene, ram) { scene.text(scratch.x = square(ram.ticks), 0, 0); },',
  });
  expect([endings, echoes[0]]).toEqual([['ok', 'ok'], echoes[1]]);
  expect(Number(echoes[0])).toBeGreaterThan(20);
});

test("a stranger's checkpoint of an older version is refused, and is not migrated", () => {
  let migrations = 0;
  const old = RAM.init(brawl()).checkpoint();
  const referee = new Referee(new HashedRun(Machine.start(brawl({ version: 2, migrate: () => migrations++ }))));
  expect([finish(referee.accepts(old, 0, finish(referee.checksumAt(0)))), migrations]).toEqual([false, 0]);
  expect(finish(referee.accepts(finish(referee.checkpointAt(0)), 0, finish(referee.checksumAt(0))))).toBe(true);
});
