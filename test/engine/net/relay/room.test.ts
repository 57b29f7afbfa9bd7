import { expect, test } from 'vitest';
import { UserError } from '../../../../common/errors.js';
import { LIMITS } from '../../../../engine/net/protocol.js';
import { MemoryStore } from '../../../../engine/net/relay/journal.js';
import { brawl, FAILURES, Network, TOKEN } from '../../../support/network.js';

/** Unnamed players in a room. If they fill it, the match has been running for about two seconds. */
function gather(count, players = count) {
  const network = new Network(brawl({ framerate: 15 }), { players });
  const peers = Array.from({ length: count }, () => network.run(0.3).join());
  return [network.run(2.5), ...peers];
}

const seatRows = ({ match }) =>
  [...match.run.ram.inputs]
    .filter(({ event }) => event === 'join' || event === 'leave')
    .map(({ player, event }) => `${player} ${event}`);
const statuses = ({ match }) => match.lobby.seats.map((seat) => seat?.status);

test('a newcomer with the same name cannot take the seat of a player who is cut off for 10 s', () => {
  const [network, host, friend] = gather(2);
  const newcomer = network.cut([friend], 10).run(7).join();
  network.run(1);
  expect([statuses(host), newcomer.match.foundSeatsFull]).toEqual([['here', 'reconnecting'], true]);
  network.run(4);
  expect([friend.match.seat, newcomer.match.seat, statuses(host)]).toEqual([2, 0, ['here', 'here']]);
  expect(seatRows(host)).toEqual(['2 join', '2 leave', '2 join']);
});

test.each([false, true])('a lost socket gets the whole grace period (silent: %s)', (silently) => {
  const [network, host, friend] = gather(2);
  network.cut([friend], 20, silently).run(4.5);
  expect(seatRows(host)).toEqual(['2 join']);
  network.run(1.2);
  expect(seatRows(host)).toEqual(['2 join', '2 leave']);
});

test.each([1, 20])('when both players are cut off for %i s, neither leaves', (seconds) => {
  const [network, host, friend] = gather(2);
  network.cut([host], seconds).cut([friend], seconds + 1);
  network.run(seconds + 7);
  expect([seatRows(host), statuses(friend)]).toEqual([['2 join'], ['here', 'here']]);
});

test.each([0, 3])('a duplicated tab wins the seat, and its original is told (offline for %i s)', (offline) => {
  const [network, host, original] = gather(2);
  if (offline) network.cut([original], offline);
  const copy = network.duplicate(original);
  network.run(8);
  expect([original.match.ending.code, copy.match.ending, copy.match.seat]).toEqual(['replaced', undefined, 2]);
  expect([copy.sent.filter(([type]) => type === 'hello').length, seatRows(host)]).toEqual([1, ['2 join']]);
});

test('a late joiner is present only once their game has caught up', () => {
  const [network, host] = gather(1, 2);
  host.match.requestStart();
  network.run(20);
  const { custom } = brawl();
  host.tamper = FAILURES.empty;
  // There is no checkpoint, and each tick takes the newcomer 10 ms, so catching up takes about 3 s.
  const slow = brawl({
    framerate: 15,
    custom(ram) {
      network.time += 0.01;
      custom(ram);
    },
  });
  const late = network.join({ rom: slow });
  network.run(1.5);
  expect([statuses(host), seatRows(host)]).toEqual([['here', 'arriving'], []]);
  while (!late.match.live) network.run(0.001);
  const caughtUpOn = late.match.run.ram.ticks;
  network.run(1);
  const [join] = [...host.match.run.ram.inputs];
  expect([join.event, Math.abs(join.tick - caughtUpOn) < 8, caughtUpOn > 300]).toEqual(['join', true, true]);
});

test('a lobby waits many minutes for its creator, and nobody can start it without them', () => {
  const [network, host] = gather(1, 2);
  host.cut(false);
  host.asleepUntil = network.time + 600;
  const friend = network.run(590).join();
  network.run(1);
  friend.match.requestStart();
  network.run(1);
  expect([statuses(friend), friend.match.seat, friend.match.started]).toEqual([['reconnecting', 'here'], 2, false]);
  network.run(10);
  expect([host.match.seat, host.match.started, friend.match.started]).toEqual([1, true, true]);
});

test("in a lobby, a lost guest's seat is held for a minute, and then goes to whoever is waiting", () => {
  const [network, host, guest] = gather(2, 3);
  network.cut([guest], 1000).run(2).join();
  const waiting = network.run(0.3).join();
  network.run(LIMITS.absence - 5);
  expect([waiting.match.seat, host.match.started]).toEqual([0, false]);
  network.run(5);
  expect([waiting.match.seat, host.match.started]).toEqual([2, true]);
});

test('after a restart of the relay, a match goes on with the same seats, and a lobby keeps its link', () => {
  const [playing, host, friend] = gather(2);
  // The friend is back first, and must not get seat 1.
  playing.restartRelay(3).cut([host], 4).run(7);
  expect([host.match.seat, friend.match.seat, statuses(host), seatRows(host)]).toEqual([
    1,
    2,
    ['here', 'here'],
    ['2 join'],
  ]);
  const [waiting, creator] = gather(1, 2);
  const guest = waiting.restartRelay().cut([creator], 5).run(1).join();
  expect([waiting.run(7) && creator.match.started, guest.match.seat]).toEqual([true, 2]);
});

test('a row that was forwarded but not stored is taken back after a restart, and its sender sends it again', () => {
  const [network, host, friend] = gather(2);
  network.store.interval = 100;
  friend.act('tap', 'up');
  const presses = ({ match }) => match.run.ram.objects.presses;
  const [early] = presses(network.run(1).peers[0]);
  expect(host.match.confirmed).toBe(Number(early.slice(2)));
  network.store.interval = 0;
  network.restartRelay().cut([friend], 2).run(1);
  expect(presses(host)).toEqual([]);
  network.run(3);
  expect([presses(host), presses(host).length]).toEqual([presses(friend), 1]);
});

test('a relay that has lost its store says so, and one that cannot write confirms nothing more', () => {
  const [emptied, player] = gather(2);
  emptied.store = new MemoryStore();
  emptied.restartRelay().run(2);
  expect(player.match.ending).toEqual({
    ok: false,
    code: 'unknown-room',
    reason: 'the relay no longer has this room.',
  });
  const [full, host] = gather(2);
  full.store.append = () => {
    throw new UserError('the disk is full.');
  };
  const tick = host.match.inputTick;
  host.act('tap', 'up');
  full.run(2);
  expect([host.match.ending.reason, host.match.confirmed <= tick]).toEqual(['the relay cannot store it.', true]);
});

test('a stored room holds neither its token nor a secret, and expires', () => {
  const [network, host, friend] = gather(2);
  const stored = network.store.read('room').join();
  expect([TOKEN, host.hello.secret, friend.hello.secret, 'brawl'].filter((it) => stored.includes(it))).toEqual([
    'brawl',
  ]);
  network.restartRelay().peers = [];
  network.time += LIMITS.stored + 1;
  const late = network.join({ hello: { create: undefined } });
  expect(network.run(1) && late.match.ending.code).toBe('unknown-room');
});

test('the seat of a player who has left goes back to them, or else to a newcomer, who plays in step', () => {
  const [network, host, friend] = gather(2);
  friend.match.stop({ ok: true });
  const back = network.run(1).join({ hello: { secret: friend.hello.secret } });
  const waiting = network.run(1).join();
  network.run(1);
  expect([back.match.seat, waiting.match.seat]).toEqual([2, 0]);
  back.act('tap', 'up');
  network.run(0.1);
  back.match.stop({ ok: true });
  network.run(4);
  waiting.act('tap', 'up');
  network.run(3);
  expect([waiting.match.seat, waiting.match.ending, seatRows(host).length]).toEqual([2, undefined, 5]);
  expect(host.match.run.ram.objects.presses).toHaveLength(2);
});

test('only the host frees a seat: a player who is away may come back, and one who is removed may not', () => {
  const [network, host, away, rude] = gather(3);
  rude.match.freeSeat(1);
  network.cut([away], 4).run(2);
  host.match.freeSeat(2);
  host.match.freeSeat(3);
  network.run(1);
  expect([statuses(host), rude.match.ending.code]).toEqual([['here', undefined, undefined], 'removed']);
  const again = network.restartRelay().duplicate(rude);
  network.run(4);
  expect([away.match.seat, again.match.ending.code]).toEqual([2, 'removed']);
});

test('a host is told of a friend with a newer build, and a reload makes the lobby again under the same link', () => {
  const [network, host] = gather(1, 2);
  const friend = network.join({ hello: { digest: 'new' } });
  network.run(1);
  expect([friend.match.ending.code, host.match.lobby.outdated]).toEqual(['digest', true]);
  const reloaded = network.join({ hello: { ...host.hello, digest: 'new', instance: 'new' } });
  network.run(1).join({ hello: { digest: 'new' } });
  network.run(1);
  expect([reloaded.match.started, reloaded.match.lobby.outdated]).toEqual([true, false]);
});

/** Strangers in a match. The last of them has these options. */
function strangers(count, last) {
  const network = new Network(brawl({ framerate: 15 }), { players: count, ticks: 300 });
  const hello = { room: 'public-room', create: network.spec };
  return [network, Array.from({ length: count }, (_, at) => network.join({ hello, ...(at === count - 1 && last) }))];
}

test.each([
  [3, [undefined, undefined, 'removed']],
  [2, ['desync', 'desync']],
])('among %i strangers, false hashes end in %j', (count, codes) => {
  const { custom } = brawl();
  const rom = brawl({ framerate: 15, custom: (ram) => custom(ram) ?? (ram.ticks === 40 && ram.objects.sum++) });
  const [network, peers] = strangers(count, { rom, latency: 0 });
  network.finish();
  expect(peers.map(({ match }) => match.ending.code)).toEqual(codes);
});

test('a stranger who stalls holds back the confirmed tick by a second at most, and is then dropped', () => {
  const [network, [first, second, staller]] = strangers(3);
  // It keeps its connection alive, but promises nothing.
  Object.defineProperty(staller.match, 'present', { get: () => 0, set() {} });
  network.run(8);
  expect(first.match.present - first.match.confirmed).toBeLessThan(15 * 1.4);
  network.finish();
  expect([first, second, staller].map(({ match }) => match.ending.code)).toEqual([undefined, undefined, 'removed']);
});

test.each([
  [2, true],
  [1, false],
])('when %i of 3 matched strangers come, the match starts: %s', (count, started) => {
  const network = new Network(brawl({ framerate: 15 }), { players: 3 });
  const [{ match }] = Array.from({ length: count }, () => network.join({ hello: { room: 'public-room' } }));
  network.run(LIMITS.gathering + 1);
  expect([match.started, match.ending?.reason]).toEqual([
    started,
    started ? undefined : 'the other players did not come.',
  ]);
});

test('the link of a finished match says that it has closed', () => {
  const [network, ...players] = gather(2);
  for (const { match } of players) match.stop({ ok: true });
  const late = network.run(1).join();
  network.run(1);
  expect(late.match.ending).toMatchObject({
    code: 'ended',
    reason: expect.stringMatching(/closed.*players have left/),
  });
});

test('a reload during a short cut keeps trying, and gets its seat back', () => {
  const [network, , friend] = gather(2);
  network.cut([friend], 1000);
  const reloaded = network.duplicate(friend, { firstPatience: 60 });
  network.cut([reloaded], 3).run(5);
  expect([reloaded.match.ending, reloaded.match.seat, reloaded.match.live]).toEqual([undefined, 2, true]);
});

test('a draining relay refuses new rooms, but a match goes on and can be rejoined', () => {
  const [network, host, friend] = gather(2);
  const open = (room) => network.join({ hello: { room, create: network.spec } });
  network.relay.draining = true;
  const refused = open('new');
  network.cut([friend], 1).run(3);
  expect(refused.match.ending.code).toBe('busy');
  expect([statuses(host), network.relay.rooms]).toEqual([['here', 'here'], 1]);
});
