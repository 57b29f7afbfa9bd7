import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Match } from '../../../../engine/net/client/match.js';
import { specFor } from '../../../../engine/net/link.js';
import { LIMITS, PROTOCOL } from '../../../../engine/net/protocol.js';
import { MemoryStore } from '../../../../engine/net/relay/journal.js';
import { Relay } from '../../../../engine/net/relay/relay.js';
import { fuzz } from '../../../support/fuzz.js';
import { brawl, helloOf, TOKEN } from '../../../support/network.js';

const SPEC = specFor(brawl(), { seed: '0', players: 2 });

/** A relay, and a function that connects a hand-driven peer to it. */
function startRelay(options = {}) {
  const clock = { time: 0 };
  const relay = new Relay({ now: () => clock.time, store: new MemoryStore(), ...options });
  let clients = 0;
  const connect = (more = {}) => {
    const client = { heard: [], backlog: 0, closed: false };
    const handler = relay.connect(
      Object.assign(client, {
        send: (text) => client.heard.push(JSON.parse(text)),
        close: () => Object.assign(client, { closed: true }),
      }),
    );
    client.raw = handler.hear;
    client.hangUp = handler.closed;
    client.say = (...message) => handler.hear(JSON.stringify(message));
    client.of = (type) => client.heard.filter(([it]) => it === type).flatMap(([, ...rest]) => rest);
    client.refusals = () => client.heard.filter(([type]) => type === 'refused').map(([, reason]) => reason);
    if (more)
      client.say('hello', {
        ...helloOf({ secret: `${clients++}`.padStart(32), create: SPEC }),
        protocol: PROTOCOL,
        game: 'brawl',
        have: 0,
        ...more,
      });
    return client;
  };
  const pass = (seconds, each = () => {}) => {
    for (const end = clock.time + seconds; clock.time < end; clock.time += 0.25) {
      each();
      relay.update();
    }
  };
  return { relay, connect, pass };
}

test.each([
  [{ token: 'x'.repeat(32) }, /no room with this link and token/, 'wrong-token'],
  [{ token: `${TOKEN}t` }, /no room with this link and token/, 'wrong-token'],
  [{ room: 'other', create: undefined }, /no room with this link and token/, 'unknown-room'],
  // Pages of other protocols reject a refusal that has a code they do not know, or any code at all.
  [{ protocol: 1, instance: undefined }, /this copy of the game is too old.*Reload the page/],
  [{ protocol: PROTOCOL - 1 }, /this copy of the game is too old/],
  [{ protocol: PROTOCOL + 1, room: 7 }, /the relay is too old/],
  [{ game: 'duel' }, /the cartridge differs: this room plays "brawl", and you have "duel"/, 'mismatch'],
  [{ digest: 'edited' }, /^this game has been updated\. Ask the host to reload the page/, 'digest'],
  [{ settings: { lives: 5 } }, /the settings differ: the room has "lives" at 3, and you at 5/, 'mismatch'],
  [{ room: 'weak', token: 'short' }, /malformed/, 'invalid'],
])('%j is refused with its reason, and takes no seat', (hello, reason, ...code) => {
  const { connect } = startRelay();
  const host = connect();
  expect(connect(hello)).toMatchObject({ closed: true, heard: [['refused', expect.stringMatching(reason), ...code]] });
  expect(host.of('start')).toEqual([]);
});

test.each([
  ['what is not JSON', (peer) => peer.raw('{')],
  ["a row for another's seat", (peer) => peer.say('rows', [1, 1, 'tap', 'up'])],
  ['a leave row', (peer) => peer.say('rows', [1, 'leave', ''])],
  ['a reseed row', (peer) => peer.say('rows', [1, 'reseed', 'x'])],
  ['an action that the game lacks', (peer) => peer.say('rows', [1, 'tap', 'win'])],
  ['a row far in the future', (peer) => peer.say('rows', [99_999, 'tap', 'up'])],
  ['a hash of the future', (peer) => peer.say('hash', 99_999, 'h0000000000000000')],
  ['a flood', (peer) => Array.from({ length: LIMITS.burst }, () => peer.say('ping', 0, 0))],
])('a peer that sends %s is dropped, and its room and the next go on', (_, offend) => {
  const { connect } = startRelay();
  const [host, offender, next] = [connect(), connect(), connect({ room: 'next' })];
  connect({ room: 'next' });
  offend(offender);
  for (const peer of [offender, host, next]) {
    peer.say('rows', [3, 'tap', 'left']);
    peer.say('ping', 0, 0);
  }
  expect([offender.closed, offender.refusals().length, host.closed]).toEqual([true, 1, false]);
  expect(host.of('rows')).toEqual([
    [0, 2, 'join', ''],
    [0, 2, 'leave', ''],
    [3, 1, 'tap', 'left'],
  ]);
  expect(next.of('rows')).toEqual([
    [0, 2, 'join', ''],
    [3, 1, 'tap', 'left'],
  ]);
});

test('a spectator can write no row and end no match, and there is a limit to them', () => {
  const { connect } = startRelay();
  const [host, , writer, liar] = [connect(), connect(), connect(), connect()];
  writer.say('rows', [1, 'tap', 'up']);
  liar.say('hash', 0, 'h1111111111111111');
  host.say('hash', 0, 'h0000000000000000');
  liar.say('hash', 0, 'h1111111111111111');
  expect([writer.closed, host.of('rows').length, host.of('desync'), liar.of('desync')]).toEqual([true, 1, [], [0]]);
  const more = Array.from({ length: LIMITS.spectators }, () => connect());
  expect(more.flatMap((peer) => peer.refusals())).toEqual(['the room is full, with 32 spectators.']);
});

test('a peer that does not read is sent no more rows, is told of no confirmed tick, and is dropped', () => {
  const { connect, pass } = startRelay();
  const [host, slow] = [connect(), connect()];
  slow.backlog = LIMITS.backlog + 1;
  pass(LIMITS.stuck + 1, () => {
    host.say('rows', [0, 'tap', 'up']);
    for (const peer of [host, slow]) peer.say('ping', 0, 9999);
  });
  const confirmed = (peer) => peer.heard.filter(([type]) => type === 'pong').at(-1)[3];
  expect([slow.of('rows').length, confirmed(slow), slow.closed, confirmed(host) > 500, host.closed]).toEqual([
    1,
    0,
    true,
    true,
    false,
  ]);
});

test('a room goes when its peers have said goodbye, or a minute after they were lost, and a mute connection is dropped', () => {
  const { relay, connect, pass } = startRelay();
  const mute = connect(null);
  connect({ room: 'lost' }).say('start');
  connect().say('bye');
  const rooms = [1, 30, 40].map((seconds) => pass(seconds) ?? relay.rooms);
  expect([rooms, mute.closed]).toEqual([[1, 1, 0], true]);
});

test("there is a limit to rooms and to a room's log, and a host's own relay has only its one room", () => {
  const { connect, pass } = startRelay();
  const talker = connect({ create: { ...SPEC, seats: 1 } });
  const rows = Array(LIMITS.rows).fill([0, 'text', '\0'.repeat(LIMITS.text)]);
  for (let times = 0; times < 2000 && !talker.closed; times++) pass(0.25, () => talker.say('rows', ...rows));
  expect(talker.of('closed')[1]).toMatch(/the longest log/);
  const makers = Array.from({ length: LIMITS.rooms + 1 }, (_, room) => connect({ room: `${room}` }));
  expect(makers.flatMap((peer) => peer.refusals())).toEqual(['the relay is full, with 2000 rooms.']);
  const own = startRelay({ onlyToken: TOKEN });
  expect([{ room: 'a', token: 'x'.repeat(32) }, {}, { room: 'b' }].map((hello) => own.connect(hello).closed)).toEqual([
    true,
    false,
    true,
  ]);
});

test('opening and closing rooms cannot fill the store', () => {
  const store = new MemoryStore();
  const { relay, connect } = startRelay({ store });
  for (let room = 0; room <= 10_000; room++) {
    const peer = connect({ room: `${room}`, create: { ...SPEC, seed: 'x'.repeat(1000) } });
    peer.say('bye');
    peer.hangUp();
    relay.update();
  }
  expect([store.read('0'), store.read('1').join()]).toEqual([[], expect.stringMatching(/^.{100,250}$/)]);
});

test('no message crashes a relay or a peer', () => {
  const atoms = fc.oneof(
    fc.constantFrom(0, 1, -1, 2, 1.5, 1e300, null, '', 'tap', 'up', 'point', 'leave', '__proto__', 'h0000000000000000'),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const types = fc.constantFrom(
    ...'hello seek free waiting found rows ping hash start name arrived bye welcome lobby pong desync closed refused constructor'.split(
      ' ',
    ),
  );
  const messages = fc.tuple(
    types,
    fc.array(fc.oneof(atoms, fc.array(atoms, { minLength: 3, maxLength: 4 })), { maxLength: 4 }),
  );
  const rom = brawl();
  const property = (list) => {
    const { connect } = startRelay();
    const [host, guest] = [connect(), connect()];
    const match = new Match(rom, { now: () => 1, hello: helloOf() });
    for (const message of guest.heard) match.receive(JSON.stringify(message));
    for (const [type, rest] of list) {
      guest.say(type, ...rest);
      match.receive(JSON.stringify([type, ...rest]));
    }
    match.stop({ ok: true });
    match.finish();
    expect([host.closed, match.run.ram.ticks >= 0]).toEqual([false, true]);
  };
  fuzz(fc.property(fc.array(messages, { minLength: 1, maxLength: 3 }), property), 1500);
});
