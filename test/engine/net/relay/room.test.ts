import { expect, test } from 'vitest';
import { LIMITS } from '../../../../engine/net/protocol.js';
import { brawl, Network } from '../../../support/network.js';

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
  // Each tick takes the newcomer 10 ms, so catching up takes about 3 s.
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

test('after a restart of the relay, a match ends with that reason, and a lobby comes back under its link', () => {
  const [playing, ...players] = gather(2);
  playing.restartRelay().run(2);
  const lost = { ok: false, code: 'unknown-room', reason: 'the relay has restarted, and this room was lost.' };
  expect(players.map(({ match }) => match.ending)).toEqual([lost, lost]);
  const stranger = playing.join();
  playing.run(1);
  expect(stranger.match.ending.reason).toMatch(/no room with this link.*The relay started 3 s ago/);
  const [waiting, host] = gather(1, 2);
  waiting.restartRelay().run(2).join();
  expect(waiting.run(1) && host.match.started).toBe(true);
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

test('a draining relay closes its lobbies and refuses new rooms, but a match goes on and can be rejoined', () => {
  const [network, host, friend] = gather(2);
  const open = (room) => network.join({ hello: { room, create: network.spec } });
  const lobby = open('lobby');
  network.run(1).relay.drain();
  const refused = open('new');
  network.cut([friend], 1).run(3);
  expect([lobby.match.ending.reason, refused.match.ending.code]).toEqual(['the relay is shutting down.', 'busy']);
  expect([statuses(host), network.relay.rooms]).toEqual([['here', 'here'], 1]);
});
