import { describe, expect, test } from 'vitest';
import { finish } from '../../../../common/steps.js';
import { Machine } from '../../../../engine/core/machine.js';
import { Referee } from '../../../../engine/net/client/referee.js';
import { OnlineSession } from '../../../../engine/play/online-session.js';
import { HashedRun } from '../../../../engine/replay/hashed-run.js';
import { straight } from '../../../support/games.js';
import { brawl, Network, simulateMatch } from '../../../support/network.js';

describe('simulated matches of 2 to 8, through stalls, drift, drops, reconnects, restarts and checkpoints', () => {
  const seeds = Array.from({ length: 30 }, (_, seed) => seed);
  const troubles = [];
  const simulate = (seed) => {
    const { faults, met } = simulateMatch(seed);
    troubles[seed] = met;
    return faults;
  };

  test.each(seeds)('match %i ends at the hash of the straight run', (seed) => expect(simulate(seed)).toEqual([]));

  test('they meet every kind of trouble', () => {
    for (const seed of seeds) if (!troubles[seed]) simulate(seed);
    expect(Object.keys(troubles[0]).filter((kind) => troubles.every((met) => met[kind] === 0))).toEqual([]);
  });
});

/** A match that has been running for about two seconds. */
function running(links, { rom = brawl(), ...room } = {}) {
  const network = new Network(rom, { players: links.length, ...room });
  const peers = links.map((link) => network.run(0.3).join(link));
  network.run(2.5);
  return [network, ...peers];
}

const ramOf = ({ match }) => match.run.ram;
const eventsOf = (peer, event) =>
  [...ramOf(peer).inputs].filter((row) => row.event === event).map(({ player, tick }) => `${player}@${tick}`);

function expectAgreement(network) {
  const rams = network.finish();
  const hash = straight(network.rom, [...rams[0].inputs], rams[0].ticks, { seed: network.spec.seed }).hash();
  expect(network.peers.map(({ match }) => [match.ending, match.run.ram.hash()])).toEqual(
    network.peers.map(() => [{ ok: true }, hash]),
  );
}

test('a 1 s falter pauses nobody, and the jump happens on the tick it was pressed, for everyone', () => {
  const [network, steady, faltering] = running([{}, {}], { ticks: 400 });
  faltering.stalledUntil = network.time + 1;
  const pressed = faltering.match.inputTick;
  faltering.act('tap', 'up');
  for (let tenth = 0; tenth < 15; tenth++) {
    const before = network.peers.map((peer) => ramOf(peer).ticks);
    network.run(0.1);
    expect(Math.min(...network.peers.map((peer, index) => ramOf(peer).ticks - before[index]))).toBeGreaterThanOrEqual(
      5,
    );
  }
  expect([steady, faltering].map((peer) => ramOf(peer).objects.presses)).toEqual([[`2@${pressed}`], [`2@${pressed}`]]);
  expectAgreement(network);
});

test('rows that arrive together cost one rollback', () => {
  const [network, listener, talker] = running([{}, {}]);
  listener.stalledUntil = network.time + 1;
  network.run(0.9, (peer) => peer === talker && peer.match.present % 5 === 0 && peer.act('tap', 'up')).run(0.5);
  expect([ramOf(listener).debug.rollbacks, ramOf(listener).objects.presses.length > 8]).toEqual([1, true]);
});

test('a row that is too late is moved forward, in order, and the sender moves its own copy', () => {
  const [network, other, late] = running([{}, {}], { ticks: 500, maxLate: 1 });
  late.stalledUntil = network.time + 2;
  const pressed = late.match.inputTick;
  late.act('press', 'left');
  network.run(0.2);
  late.act('release', 'left');
  expectAgreement(network);
  const rows = [...ramOf(late).inputs].filter(({ value }) => value === 'left');
  expect([rows.map(({ event }) => event), eventsOf(other, 'press')]).toEqual([
    ['press', 'release'],
    eventsOf(late, 'press'),
  ]);
  expect(rows[0].tick - pressed).toBeGreaterThan(50);
});

test('a hash is sent only for a confirmed tick, so one taken before a rollback is never final', () => {
  const [network, honest, faltering] = running([{}, {}], { ticks: 600 });
  faltering.stalledUntil = network.time + 2.5;
  faltering.act('tap', 'up');
  expectAgreement(network);
  const sent = honest.sent.filter(([type]) => type === 'hash');
  const oracle = (tick) => {
    const ram = straight(network.rom, [...ramOf(honest).inputs], tick, { seed: network.spec.seed });
    return finish(new Referee(new HashedRun(new Machine(ram))).checksumAt(tick));
  };
  expect(sent.length).toBeGreaterThanOrEqual(10);
  expect(sent.filter(([, tick, hash]) => hash !== oracle(tick))).toEqual([]);
});

test('a peer who spreads the checksums of a large world over frames agrees with one who makes them at once', () => {
  const rom = brawl({
    startup: () => ({ sum: 0, presses: [], sand: Array.from({ length: 6000 }, (_, id) => ({ id })) }),
  });
  const network = new Network(rom, { players: 2, ticks: 400 });
  let looks = 0;
  // Each look at this clock takes a fifth of a millisecond, and the next turn begins on time.
  const peers = [network.join({ now: () => network.time + 0.0002 * ++looks }), network.join()];
  network.run(8, (peer) => {
    looks = 0;
    if (network.rng.next() < 0.05) peer.act('tap', 'up');
  });
  const [slow, quick] = peers.map(({ sent }) => sent.filter(([kind]) => kind === 'hash'));
  expect([slow.length, slow]).toEqual([7, quick]);
  expect(peers[0].match.run.hashes).toEqual(peers[1].match.run.hashes);
});

test.each([
  ['has time to spare', 0.0002, [0.05, 1]],
  ['never has time to spare', 0.002, [1, 1.5]],
])('a player who %s spreads a checkpoint over frames, and a newcomer begins from it', (_, look, [soonest, latest]) => {
  const rom = brawl({
    startup: () => ({ sum: 0, presses: [], sand: Array.from({ length: 20_000 }, (_, id) => ({ id })) }),
  });
  const network = new Network(rom, { players: 1, ticks: 600 });
  let looks = 0;
  const player = network.join({ now: () => network.time + Math.min(look * looks++, network.step) });
  const run = (seconds) => network.run(seconds, () => (looks = 0));
  run(6);
  const [newcomer, since] = [network.join({ hello: { spectate: true } }), network.time];
  while (!player.sent.some(([kind]) => kind === 'piece') && network.time < 9) run(0.01);
  expect(network.time - since).toBeGreaterThan(soonest);
  expect(network.time - since).toBeLessThan(latest);
  run(3);
  expect(player.sent.filter(([kind]) => kind === 'checked').map(([, , isValid]) => isValid)).toEqual([true]);
  expect(newcomer.match.run.machine.timeline.firstTick).toBeGreaterThan(0);
  expect(new Set(network.finish().map((ram) => ram.hash())).size).toBe(1);
});

test('a rollback that falls due while the game is still catching up is not lost', () => {
  let network: Network | undefined;
  const { custom } = brawl();
  const slow = brawl({
    custom(ram) {
      if (network) network.time += 0.002;
      custom(ram);
    },
  });
  const [started, behind, talker] = running([{ rom: slow }, {}], { ticks: 600 });
  behind.stalledUntil = started.time + 2;
  talker.act('tap', 'up');
  started.run(1.95);
  network = started;
  while (ramOf(behind).debug.rollbacks === 0) started.run(0.001);
  expect(ramOf(behind).ticks).toBeLessThan(behind.match.present - 60);
  behind.match.act({ tick: behind.match.confirmed, event: 'tap', value: 'up' });
  talker.act('tap', 'up');
  started.run(1);
  network = undefined;
  expectAgreement(started);
  expect(ramOf(behind).objects.presses).toHaveLength(3);
});

test('when one of three falls silent, the other two agree on the tick it left, and it can return to its seat', () => {
  const [network, first, second, third] = running([{}, { latency: 0.1 }, { hello: { name: 'third' } }], {
    ticks: 1200,
  });
  third.cut(true);
  network.run(5.8);
  expect([eventsOf(first, 'leave').length, eventsOf(first, 'leave')]).toEqual([1, eventsOf(second, 'leave')]);
  const stranger = network.join();
  network.run(4);
  third.act('tap', 'up');
  expectAgreement(network);
  expect([third.match.seat, stranger.match.seat, ramOf(first).objects.presses[0][0]]).toEqual([3, 0, '3']);
});

test('with one clock 5% slow, both sides see similar rollback depths, and neither runs backwards or jumps', () => {
  const [network, ...peers] = running([
    { latency: 0.1, delay: 0 },
    { latency: 0.1, delay: 0, rate: 0.95 },
  ]);
  const [steps, last] = [new Set(), new Map()];
  network.run(60, (peer) => {
    steps.add(peer.match.present - (last.get(peer) ?? peer.match.present));
    last.set(peer, peer.match.present);
    if (network.rng.next() < 0.03) peer.act('tap', 'up');
  });
  const [first, second] = peers.map((peer) => ramOf(peer).debug.rollbackDepth.mean);
  expect([Math.abs(first / second - 1) < 0.2, first > 10, [...steps].sort()]).toEqual([true, true, [0, 1]]);
});

test('the input delay follows the ping, unless it is given', () => {
  const [, ...peers] = running([{ latency: 0 }, { latency: 0.04 }, { latency: 0.3 }, { latency: 0.3, delay: 0.1 }]);
  expect(peers.map(({ match }) => match.inputTick - match.present)).toEqual([1, 3, 4, 6]);
});

test('a late joiner and a spectator of a game whose startup uses the RNG match the others, after its maker has gone', () => {
  const network = new Network(brawl(), { players: 3, ticks: 900 });
  const maker = network.join();
  const guest = network.run(0.5).join();
  network.run(0.5);
  guest.match.requestStart();
  expect(network.run(1).peers.map(({ match }) => match.started)).toEqual([false, false]);
  maker.match.requestStart();
  network.run(5, (peer) => network.rng.next() < 0.05 && peer.act('tap', 'up'));
  maker.match.stop({ ok: true });
  const seats = [network.run(1).join({ hello: { name: 'late' } }), network.join({ hello: { spectate: true } })];
  network.peers.shift();
  expectAgreement(network);
  expect(seats.map(({ match }) => [match.seat, match.run.ram.ticks])).toEqual([
    [3, 900],
    [0, 900],
  ]);
});

test('a second match in the same process stays in sync', () => {
  const rom = brawl();
  for (let times = 0; times < 2; times++) {
    const [network] = running([{}, { latency: 0.2 }], { rom, ticks: 400 });
    expectAgreement(network.run(2, (peer) => network.rng.next() < 0.05 && peer.act('tap', 'up')));
  }
});

test("a game's end counts only once it is confirmed, so a late row can undo it", () => {
  const rom = brawl({
    custom: (ram) => (ram.ticks === 400 || (ram.ticks === 200 && !ram.player(2).held.left)) && ram.end(),
  });
  const [network, first, saviour] = running([{}, {}], { rom });
  saviour.stalledUntil = network.time + 2;
  saviour.act('press', 'left');
  expect([ramOf(network.run(1.9).peers[0]).ended, first.match.ending]).toEqual([true, undefined]);
  expectAgreement(network);
  expect(ramOf(first).ticks).toBe(401);
});

test.each([
  [130, 1000, 180],
  [610, 620, 620],
])('a real desync on tick %i of %i is named to every player as tick %i', (from, ticks, named) => {
  const { custom } = brawl();
  const odd = brawl({ custom: (ram) => custom(ram) ?? (ram.ticks === from && ram.objects.sum++) });
  const [network] = running([{}, { rom: odd }], { ticks });
  network.finish();
  expect(network.peers.map(({ match }) => match.ending)).toEqual(
    Array(2).fill({
      ok: false,
      code: 'desync',
      tick: named,
      reason: expect.stringContaining(`desync: on tick ${named} `),
    }),
  );
});

test('a player making 10 inputs a second against another uses under 2 kB a second', () => {
  const [network, peer] = running([{}, {}]);
  const [before, acted] = [peer.bytes, new Map()];
  network.run(30, (it) => {
    const slot = Math.floor(it.match.present / 6);
    if (acted.get(it) !== slot) it.act(slot % 2 ? 'press' : 'release', 'left');
    acted.set(it, slot);
  });
  expect((peer.bytes - before) / 30).toBeLessThan(2000);
});

test('a session shows the lobby, then ping and rollbacks; every key map drives its own seat; and nothing rewinds', () => {
  const network = new Network(brawl({ keybinds: [{ a: 'left', w: 'up' }, { left: 'left' }] }), { players: 3 });
  network.join({ hello: { name: 'a\x1b[2Jb' } });
  network.run(0.5).join();
  const peer = network.run(0.5).peers[1];
  const { match } = peer;
  const session = new OnlineSession(match, { now: () => network.time, link: 'http://example.com/', notify() {} });
  const frameAfter = (seconds) => network.run(seconds, (it) => it === peer && session.update()) && session.frame(true);
  expect(frameAfter(0.1).panel.slice(2, 5)).toEqual(['  1  a\ufffd[2Jb', '  2  Player 2 (you)', '  3  ...']);
  network.peers[0].match.requestStart();
  frameAfter(2);
  for (const key of ['left', 'backspace', 'p']) session.hear({ type: 'key', key, down: true });
  expect(frameAfter(4).status).toMatch(/^tick 3\d\d {2}seat 2 {2}ping \d\d ms {2}rollback 0/);
  network.cut([peer], 6);
  frameAfter(8);
  expect([...match.run.ram.inputs].filter(({ player }) => player === 2).map(({ event }) => event)).toEqual([
    'join',
    'press',
    'leave',
    'join',
    'press',
  ]);
});
