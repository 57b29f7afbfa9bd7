import { toBase64url } from '@exodus/bytes/base64.js';
import { RAM } from 'rcade';
import { expect, test, vi } from 'vitest';
import { SeededRng } from '../../../../engine/core/rng.js';
import { LIMITS } from '../../../../engine/net/protocol.js';
import { RowList } from '../../../../engine/net/relay/row-list.js';
import { OnlineSession } from '../../../../engine/play/online-session.js';
import { machineFor } from '../../../../engine/replay/start.js';
import { straight } from '../../../support/games.js';
import { brawl, FAILURES, Network } from '../../../support/network.js';

const fidget = (network, chance) => (peer) =>
  peer.match.live && network.rng.next() < chance && peer.act(network.rng.pick(['press', 'release']), 'left');

/** A match with three seats that these players have been playing for ten seconds. */
function playing(count, fields = {}) {
  const network = new Network(brawl({ framerate: 15, ...fields }), { players: 3 });
  const peers = Array.from({ length: count }, () => network.run(0.3).join());
  network.run(0.5);
  peers[0].match.requestStart();
  return [network.run(10, fidget(network, 0.02)), ...peers];
}

function secondsToArrive(network, { match }) {
  const start = network.time;
  while (!match.live && network.time - start < 20) network.run(0.05);
  return network.time - start;
}

const firstTickOf = ({ match }) => match.run.machine.timeline.firstTick;
const storedSize = ({ store }) => store.read('room').join().length;

/** Plays on, and checks that nobody has been stopped, and that these peers have the hash of the straight run. */
function expectAgreement(network, ...peers) {
  network.run(3, fidget(network, 0.02)).run(1.5);
  const tick = 15 * Math.floor(Math.min(...peers.map(({ match }) => match.confirmed)) / 15);
  const hash = straight(network.rom, network.store.rows, tick, { seed: network.spec.seed }).hash();
  expect(peers.map(({ match }) => [match.ending, match.run.hashes.get(tick)])).toEqual(
    peers.map(() => [undefined, hash]),
  );
}

test('a player joins a ten-hour match within 2 s, and the room stays as small as in its first hour', () => {
  // Few ticks and long turns keep the ten hours quick.
  const network = new Network(brawl({ framerate: 0.25 }), { players: 3 });
  const players = [network.join({ latency: 0 }), network.run(0.3).join({ latency: 0 })];
  network.run(0.5);
  players[0].match.requestStart();
  network.run(2).step = 1;
  const drop = vi.spyOn(RowList.prototype, 'dropBefore');
  const hours = Array.from({ length: 10 }, () => {
    const most = { stored: 0, rowsInMemory: 0 };
    for (let minute = 0; minute < 60; minute++) {
      most.stored = Math.max(most.stored, storedSize(network.run(60, fidget(network, 0.5))));
      const [rows = { length: 0, first: 0 }] = drop.mock.contexts;
      most.rowsInMemory = Math.max(most.rowsInMemory, rows.length - rows.first);
    }
    for (const { sent } of players) sent.length = 0;
    return most;
  });
  drop.mockRestore();
  expect(network.store.rows.length).toBeGreaterThan(30_000);
  for (const size of ['stored', 'rowsInMemory'])
    expect(Math.max(...hours.map((hour) => hour[size])), size).toBeLessThan(1.25 * hours[0][size]);
  network.step = 1 / 120;
  for (const peer of players) peer.latency = 0.05;
  const late = network.run(20).join({ latency: 0.05 });
  expect(secondsToArrive(network, late)).toBeLessThan(2);
  expect([late.match.seat, late.match.present - firstTickOf(late) < 4, firstTickOf(late) > 9000]).toEqual([
    3,
    true,
    true,
  ]);
  network.run(20);
  const hashOf = ({ match }) => match.run.hashes.get(late.match.confirmed - 1);
  expect([hashOf(late), late.match.ending]).toEqual([hashOf(players[0]).toString(), undefined]);
}, 300_000);

test('a late joiner, a spectator and a reloaded tab begin from checkpoints, and their recordings play back', () => {
  const [network, first, second] = playing(2);
  const late = network.join();
  const spectator = network.run(6).join({ hello: { spectate: true } });
  const reloaded = network.run(6).duplicate(second);
  expectAgreement(network, first, late, spectator, reloaded);
  expect([late, spectator, reloaded].map((peer) => Math.round(firstTickOf(peer) / 15))).toEqual([9, 15, 21]);
  expect(JSON.parse(network.store.read('room')[0])).toMatchObject({ base: { tick: firstTickOf(reloaded) } });
  for (const { match } of [late, spectator, reloaded]) {
    const replay = match.run.replay(match.confirmed);
    const [tick, hash] = [...replay.hashes].at(-1);
    const { ram } = machineFor(network.rom, replay);
    ram.seek(tick);
    expect(ram.hash()).toBe(hash);
  }
});

/** A checkpoint that opens, and is of the right game and tick, but in which nobody has pressed anything. */
const forged = (network) => (message) => {
  if (message[0] !== 'piece') return message;
  return message.with(4, toBase64url(straight(network.rom, [], message[1], { seed: network.spec.seed }).checkpoint()));
};
const failures = [...Object.entries(FAILURES).map(([name, tamper]) => [name, () => tamper]), ['forged', forged]];

/** Also says that every checkpoint is true. */
const insisting = (tamper) => (message) => (message[0] === 'checked' ? message.with(2, true) : tamper(message));

test.each(failures)('when the first checkpoint is %s, another player supplies one', (_, tamperIn) => {
  const [network, failing, honest] = playing(2);
  failing.tamper = insisting(tamperIn(network));
  const late = network.join();
  expect(secondsToArrive(network, late)).toBeLessThan(3);
  expectAgreement(network, failing, honest, late);
  expect(honest.sent.filter(([type]) => type === 'piece')).toHaveLength(1);
  expect([firstTickOf(late) > 0, network.store.drops]).toEqual([true, 1]);
});

test.each(failures)('when every checkpoint is %s, the room keeps its log, and a newcomer plays that', (_, tamperIn) => {
  const [network, ...players] = playing(2);
  for (const peer of players) peer.tamper = tamperIn(network);
  const late = network.join();
  expect(secondsToArrive(network, late)).toBeLessThan(5.5);
  expectAgreement(network, ...players, late);
  expect([firstTickOf(late), network.store.drops]).toEqual([0, 0]);
});

test("a lone player's word does not drop the log, even with a spectator's beside it", () => {
  const [network, liar] = playing(1);
  liar.tamper = insisting(forged(network));
  const accomplice = network.join({ hello: { spectate: true } });
  accomplice.tamper = liar.tamper;
  const late = network.run(2).restartRelay().run(1).join();
  expectAgreement(network.run(5), liar, late);
  expect([firstTickOf(late), network.store.drops]).toEqual([0, 0]);
});

test('a lone player who reloads, after a restart of the relay too, begins from their own checkpoint', () => {
  const [network, lone] = playing(1);
  network.step = 0.1;
  network.run(310, fidget(network, 0.1)).cut([lone], Infinity).restartRelay();
  const reloaded = network.duplicate(lone);
  expectAgreement(network, reloaded);
  expect(Math.round(firstTickOf(reloaded) / 150)).toBe(30);
});

test.each([
  ['can write more than the longest log', undefined, 2],
  ['whose checkpoints do not open keeps the log until it is full', FAILURES.damaged, 0],
])('a lone player %s', (_, tamper, drops) => {
  const [network, lone] = playing(1, { saveData: { note: '' } });
  [lone.tamper, network.step] = [tamper, 0.25];
  const value = JSON.stringify({ note: 'x'.repeat(60_000) });
  for (let written = 0; written < 1.1 * LIMITS.log; written += value.length) network.run(1).peers[0].act('save', value);
  expect([lone.match.ending === undefined, network.store.drops]).toEqual([drops > 0, drops]);
});

test('the log is kept for a player who is cut off for a while, whose run then has no gap', () => {
  const [network, first, second] = playing(2);
  const late = network.cut([second], 20).run(8).join();
  expect(network.run(8).store.drops).toBe(0);
  expectAgreement(network.run(6), first, second, late);
  expect([firstTickOf(second), network.store.drops]).toEqual([0, 1]);
});

test('a player who slept for longer than the kept log comes back, and the keys follow what they hold now', () => {
  const [network, first, sleeper] = playing(2);
  const session = new OnlineSession(sleeper.match, { now: () => network.time, link: '', notify() {} });
  const run = (seconds) => network.run(seconds, (peer) => peer === sleeper && session.update());
  session.hear({ type: 'key', key: 'left', down: true });
  run(1).cut([sleeper], 70).step = 0.1;
  sleeper.asleepUntil = network.time + 70;
  network.run(3);
  first.act('tap', 'up');
  const late = network.run(61).join();
  network.run(6).restartRelay();
  run(6);
  expect([sleeper.match.seat, firstTickOf(sleeper) > 70 * 15, session.run]).toEqual([2, true, sleeper.match.run]);
  expect(first.match.run.ram.player(2)).toMatchObject({ present: true, held: { left: true } });
  expectAgreement(network, first, sleeper, late);
});

test('a reloaded tab lets go of the keys that its checkpoint holds down', () => {
  const [network, first, second] = playing(2);
  second.act('press', 'left');
  const reloaded = network.run(3).duplicate(second);
  while (!reloaded.match.run) network.run(0.001);
  const session = new OnlineSession(reloaded.match, { now: () => network.time, link: '', notify() {} });
  expect(first.match.run.ram.player(2).held.left).toBe(true);
  network.run(2, (peer) => peer === reloaded && session.update());
  expect([firstTickOf(reloaded) > 0, first.match.run.ram.player(2).held.left]).toEqual([true, false]);
});

test.each([
  ['of many pieces is used', 200_000, true],
  ['over the limit is not sent, and the log is used', 3_100_000, false],
])('a checkpoint %s', (_, size, isUsed) => {
  const rng = new SeededRng('noise');
  const noise = Uint32Array.from({ length: size / 4 }, () => 2 ** 32 * rng.next());
  const [network, first] = playing(1, { startup: () => ({ sum: 0, presses: [], noise: noise.slice() }) });
  expect(RAM.init(network.rom).checkpoint().length).toBeGreaterThan(size);
  const late = network.join();
  expect(secondsToArrive(network, late)).toBeLessThan(2);
  expectAgreement(network, first, late);
  expect(firstTickOf(late) > 0).toBe(isUsed);
});

test('a peer who is to stop on a past tick plays the log, or is told that it is gone', () => {
  const [network] = playing(2);
  const early = network.join({ ticks: 30, hello: { spectate: true } });
  network.run(3).join();
  const late = network.run(2).join({ ticks: 30, hello: { spectate: true } });
  network.run(1);
  expect([early.match.ending, early.match.run.ram.ticks]).toEqual([{ ok: true }, 30]);
  expect(late.match.ending).toEqual({ ok: false, reason: 'the match is past tick 30, on which you wanted to stop.' });
});
