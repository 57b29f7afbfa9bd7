import { expect, test } from 'vitest';
import { DirectNetwork, measurePaths, quantile } from '../../../support/direct.js';
import { straight } from '../../../support/games.js';
import { brawl, simulateMatch } from '../../../support/network.js';

const rom = brawl({ framerate: 60 });

/** A match that has started, with a peer for each of these options. */
function started(options, room = {}) {
  const network = new DirectNetwork(rom, { players: options.length, ...room });
  for (const each of options) network.run(0.5).join({ latency: 0.1, ...each });
  network.run(3);
  return { network, peers: network.peers, matches: network.peers.map(({ match }) => match) };
}

const delayOf = (match) => match.inputTick - match.present;
const tapsIn = (rows) => [...rows].filter(({ event }) => event === 'tap');

test('with a far relay and near players, a row undoes no tick, or 2 with no input delay', () => {
  const [relayed, direct, undelayed] = [{ isDirect: false }, { isDirect: true }, { isDirect: true, delay: 0 }].map(
    (run) => measurePaths({ ...run, seconds: 10 }),
  );
  expect(quantile(relayed.lateness, 0.5)).toBeGreaterThanOrEqual(8);
  expect([relayed.delay, direct.delay, direct.lateness.length]).toEqual([4, 2, direct.made]);
  expect([direct.rollbacks, quantile(undelayed.lateness, 0.5)]).toEqual([[], 2]);
  // The same row, when it comes again in the log, causes no second rollback.
  expect(undelayed.rollbacks.length).toBeLessThanOrEqual(undelayed.made);
});

test('the next packet makes up for one that is lost or overtaken', () => {
  const { lateness, made } = measurePaths({ isDirect: true, seconds: 20, loss: 0.1, jitter: 0.02 });
  expect([lateness.length, quantile(lateness, 0.99) <= 3]).toEqual([made, true]);
});

test('the delay follows the path: to the relay when the channel closes, and back when a new one opens', () => {
  const { network, matches } = started([{}, {}]);
  const paths = () => matches.map((match) => `${match.direct.path} ${delayOf(match)}`);
  expect(paths()).toEqual(['direct 2', 'direct 2']);
  network.channels[0].isOpen = false;
  network.run(1.5);
  expect(paths()).toEqual(['relay 4', 'relay 4']);
  network.run(11);
  expect(paths()).toEqual(['direct 2', 'direct 2']);
});

test('a late signal from an earlier call does not reach the new channel', () => {
  const { network, peers, matches } = started([{}, {}]);
  const [, , offer] = peers[0].sent.find(([type]) => type === 'signal');
  network.cut([peers[1]], 0).run(3);
  const channel = network.channels.at(-1);
  matches[1].direct.hearSignal(1, offer);
  expect([channel.peer, channel.other, matches[1].direct.path]).toEqual([peers[1], network.channels.at(-2), 'direct']);
});

test('a direct path that is slower than the relay adds no input delay', () => {
  const { network, matches } = started([{ latency: 0.01 }, { latency: 0.01 }]);
  const before = delayOf(matches[0]);
  network.conditions.latency = 0.2;
  network.run(5);
  expect([before, delayOf(matches[0])]).toEqual([1, 1]);
});

test('no channel is opened for a spectator or a peer that wants none, and the slowest path sets the delay', () => {
  const { network, peers, matches } = started([{ isDirect: false }, {}, {}, { isDirect: false }]);
  network.join({ hello: { spectate: true } });
  network.run(45);
  expect(network.channels.map(({ peer }) => peer.match.seat)).toEqual([2, 3]);
  expect([matches[1].direct.path, delayOf(matches[1])]).toEqual(['mixed', 4]);
  expect(peers[1].sent.filter(([type, seat]) => type === 'signal' && seat === 1)).toHaveLength(3);
});

test("the relay passes on no spectator's signal", () => {
  const { network, matches } = started([{}, {}]);
  const contexts = [];
  network.join({ isDirect: false, hello: { spectate: true }, direct: (context) => void contexts.push(context) });
  network.run(1);
  contexts[0].signal(1, '1 knock');
  network.run(1);
  expect([matches[0].ending, network.channels.length]).toEqual([undefined, 2]);
});

test('a removed player has no channel to speak for the next holder of their seat', () => {
  const { network, matches } = started([{}, {}]);
  matches[0].freeSeat(2);
  network.run(1).join({ isDirect: false });
  network.run(5);
  expect([network.peers[2].match.seat, network.channels.some(({ isOpen }) => isOpen)]).toEqual([2, false]);
});

test('save data takes only the relay, and so does a long text, without upsetting the rows after it', () => {
  const packets = [];
  const { network, peers, matches } = started([{}, { forge: (packet) => packets.push(packet) && [packet] }]);
  peers[1].act('save', '{}');
  peers[1].act('text', 'x'.repeat(200));
  peers[1].act('tap', 'up');
  peers[1].act('tap', 'up');
  network.run(0.06);
  expect(tapsIn(matches[0].run.ram.inputs)).toHaveLength(2);
  network.run(1);
  expect([tapsIn(matches[0].run.ram.inputs).length, matches[0].direct.path]).toEqual([2, 'direct']);
  expect(new Set(packets.flatMap(([, , rows]) => rows.map(([, , event]) => event)))).toEqual(new Set(['tap']));
});

const sixteen = (row) => Array.from({ length: 16 }, (_, order) => row(order));
const withRows = (rowsOf) => (packet, match) => [[packet[0], packet[1], rowsOf(match, packet)]];
const LIES = {
  'rows that it never made': withRows(({ present }) => sixteen((order) => [present, order, 'tap', 'up'])),
  'rows in the past': withRows(({ present }) => sixteen((order) => [Math.max(0, present - 25), order, 'tap', 'up'])),
  'rows long ago and far ahead': withRows(({ present }) => [0, present + 1e6].map((tick) => [tick, 0, 'tap', 'up'])),
  'other values': withRows((_, [, , rows]) => rows.map(([tick, order]) => [tick, order, 'tap', 'up'])),
  'no rows': withRows(() => []),
  'an action that the game lacks': withRows(({ present }) => [[present, 0, 'tap', 'fly']]),
  'a save row': withRows(({ present }) => [[present, 0, 'save', '{}']]),
  'a flood': (packet) => Array(200).fill(packet),
  nonsense: () => [{}],
};

test.each(Object.keys(LIES))('a peer that sends %s directly changes no result, and causes little work', (lie) => {
  const { network, peers, matches } = started([{}, {}], { ticks: 900 });
  const { ram, machine } = matches[0].run;
  let [ticksRun, mostTaps, finalTaps] = [0, 0, 0];
  machine.timeline.tickListeners.push(() => ticksRun++);
  peers[1].forge = LIES[lie];
  network.run(12, (peer) => {
    if (network.rng.next() < 0.02) peer.act('text', 'true');
    const taps = tapsIn(ram.inputs);
    mostTaps = Math.max(mostTaps, taps.length);
    finalTaps += taps.filter(({ tick }) => tick < machine.timeline.finalTicks).length;
  });
  const hashes = network.finish().map((it) => it.hash());
  const sent = peers.flatMap(({ sent, match }) =>
    sent
      .flatMap(([type, ...rows]) => (type === 'rows' ? rows : []))
      .map(([tick, event, value]) => ({ tick, player: match.seat, event, value })),
  );
  const hash = straight(rom, [{ tick: 0, player: 2, event: 'join' }, ...sent], 900, { seed: network.spec.seed }).hash();
  expect([hashes, matches.map(({ ending }) => ending), finalTaps]).toEqual([
    [hash, hash],
    [{ ok: true }, { ok: true }],
    0,
  ]);
  expect(mostTaps > 0).toBe(['rows that it never made', 'rows in the past', 'other values'].includes(lie));
  expect(mostTaps).toBeLessThanOrEqual(128);
  expect(ticksRun).toBeLessThan(2 * 900);
});

test('a flood or a malformed packet closes the channel for good', () => {
  const { network, peers, matches } = started([{}, {}, {}]);
  [peers[1].forge, peers[2].forge] = [LIES['a flood'], LIES.nonsense];
  network.run(20);
  const own = network.channels.filter(({ peer }) => peer === peers[0]);
  expect([matches[0].direct.path, own.map(({ isOpen }) => isOpen)]).toEqual(['relay', [false, false]]);
});

test('random matches with lossy channels, liars and every other trouble end as the straight run does', () => {
  class Unruly extends DirectNetwork {
    conditions = { latency: 0.01, jitter: 0.05, loss: 0.02 };
    join(options) {
      const forge = this.rng.pick([undefined, undefined, LIES['rows that it never made'], LIES['other values']]);
      return super.join({ ...options, forge });
    }
  }
  for (let seed = 0; seed < 3; seed++) {
    const { faults, network } = simulateMatch(seed, Unruly);
    expect([faults, network.channels.length > 1]).toEqual([[], true]);
  }
});
