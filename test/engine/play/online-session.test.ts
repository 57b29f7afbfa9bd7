import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../engine/net/protocol.js';
import { OnlineSession } from '../../../engine/play/online-session.js';
import { brawl, Network } from '../../support/network.js';

/** The second player's session in a match that has begun. */
function playing(rom = brawl()) {
  const network = new Network(rom, { players: 2 });
  const host = network.join({ hello: { name: 'ada' } });
  const own = network.run(0.3).join();
  const { match } = own;
  network.run(2.5);
  const calls = [];
  const session = new OnlineSession(match, {
    now: () => network.time,
    link: 'http://example.com/',
    notify() {},
    toggleFullscreen: () => calls.push('fullscreen'),
    onQuit: () => calls.push('quit'),
  });
  const wait = (seconds, each) =>
    network.run(seconds, (peer) => {
      if (peer.match !== match) return;
      each?.();
      session.update();
    });
  const tap = (key) => [true, false].map((down) => session.hear({ type: 'key', key, down }));
  const rows = (event) => [...match.run.ram.inputs].filter((row) => row.player === 2 && row.event === event);
  wait(0.1);
  return { network, host, own, session, calls, wait, tap, rows, ram: match.run.ram };
}

test('a game that stays behind is still drawn, but not in the middle of a rollback', () => {
  const { session, ram, wait } = playing();
  const first = session.frame(true).screen;
  wait(0.05);
  const second = session.frame(false).screen;
  expect(second).not.toBe(first);
  ram.seek(ram.ticks - 3);
  expect(session.frame(false).screen).toBe(second);
});

test('Escape closes the help, and then opens the menu, from which the player can quit', () => {
  const { session, calls, tap } = playing();
  tap('f1');
  tap('escape');
  expect([session.frame(true).panel, calls]).toEqual([[], []]);
  tap('escape');
  expect(calls).toEqual([]);
  for (const key of ['up', 'enter']) tap(key);
  expect(calls).toEqual(['quit']);
});

test('the menu pauses nobody, releases the keys that were held, and sends nothing that is pressed in it', () => {
  const { session, tap, wait, ram, host } = playing();
  const [{ key }] = ram.rom.bindings;
  session.hear({ type: 'key', key, down: true });
  wait(0.2);
  const before = ram.ticks;
  for (const pressed of ['escape', 'down', 'enter', 'enter', 'down', 'enter', 'k', key]) tap(pressed);
  wait(1);
  const seen = [...host.match.run.ram.inputs].filter((row) => row.player === 2 && row.event !== 'join');
  expect(session.frame(true).menu.entries).toContainEqual(expect.objectContaining({ value: 'k' }));
  expect([seen.map(({ event }) => event), ram.ticks - before > 50]).toEqual([['press', 'release'], true]);
});

test('a button that is held while the pointer moves toggles its control once', () => {
  const { session, calls } = playing();
  for (const name of ['help', 'fullscreen'])
    for (const down of [true, true, false]) session.hear({ type: 'control', name, down });
  expect([session.frame(true).panel.length > 0, calls]).toEqual([true, ['fullscreen']]);
});

test('a move after a click in the same tick leaves the click where it was made', () => {
  const { session, wait, tap, ram } = playing(
    brawl({
      keybinds: { 'mouse-left': 'click' },
      startup: () => [],
      custom: ({ objects, players: [, { actions, pointer }] }) => actions.click && objects.push(pointer.x),
    }),
  );
  session.hear({ type: 'point', x: 3, y: 0 });
  tap('mouse-left');
  session.hear({ type: 'point', x: 7, y: 0 });
  wait(0.5);
  expect([ram.objects, ram.player(2).pointer.x]).toEqual([[3], 7]);
});

test('a stick that never stops moving makes 20 rows a second, and its last position arrives', () => {
  const { session, wait, rows, ram } = playing(brawl({ custom: (ram) => ram.sticks.right }));
  let moves = 0;
  wait(2, () => session.hear({ type: 'stick', pad: 0, side: 'right', x: (++moves % 31) + 1, y: 0 }));
  expect(rows('stick').length).toBeCloseTo(40, -0.7);
  session.hear({ type: 'stick', pad: 0, side: 'right', x: -16, y: 32 });
  wait(0.5);
  expect(ram.player(2).sticks.right).toEqual({ x: -0.5, y: 1 });
});

/** A session for a peer, and a function that runs the network and returns the session's frame. */
function watch(network, peer) {
  const notices = [];
  const session = new OnlineSession(peer.match, {
    now: () => network.time,
    link: 'http://example.com/',
    notify: (message) => notices.push(message),
  });
  const frameAfter = (seconds) => network.run(seconds, (it) => it === peer && session.update()) && session.frame(true);
  return { notices, frameAfter };
}

test('both players moving a stick without a pause stay far within the rate limit, and under 3 kB a second each', () => {
  const { network, host, own, session } = playing(brawl({ custom: (ram) => ram.sticks.right }));
  const other = new OnlineSession(host.match, { now: () => network.time, link: 'http://example.com/', notify() {} });
  const [bytes, messages] = [own.bytes, own.sent.length];
  network.run(10, (peer) => {
    const [x, y] = [Math.cos, Math.sin].map((wave) => Math.round(31 * wave(9 * network.time)));
    (peer === own ? session : other).hear({ type: 'stick', pad: 0, side: 'right', x, y });
    (peer === own ? session : other).update();
  });
  expect((own.bytes - bytes) / 10).toBeLessThan(3000);
  expect([(own.sent.length - messages) / 10 < LIMITS.rate / 5, own.match.ending]).toEqual([true, undefined]);
});

test('draw is given the names, and the status line says who is reconnecting and who is watching', () => {
  const drawn = [];
  const { network, host, session, wait } = playing(brawl({ draw: (scene) => drawn.push(scene.names) }));
  network.cut([host], 3).join();
  wait(1);
  expect(session.frame(true).status).toMatch(/ada is reconnecting {2}spectators 1/);
  expect(drawn.at(-1).slice(0, 3)).toEqual(['ada', 'Player 2', null]);
});

test('a newcomer is told that the seats are full', () => {
  const { network } = playing();
  const newcomer = network.join();
  const { frameAfter } = watch(network.run(0.2), newcomer);
  expect(frameAfter(1)).toMatchObject({
    status: expect.stringContaining('watching'),
    notice: ['All seats are taken, so you are watching.'],
  });
});

describe.each([
  ['together', Infinity],
  ['a frame apart', 1],
])("when the relay's messages arrive %s", (_, batch) => {
  /** The notice that each of two players sees a second after the guest has joined. */
  function noticesIn(players, guestName) {
    const network = new Network(brawl(), { players });
    const sessions = new Map();
    const options = { now: () => network.time, link: 'http://example.com/', notify() {}, onRename() {} };
    for (const name of ['ada', guestName]) {
      network.join({ hello: { name } }).batch = batch;
      network.run(1, ({ match }) => {
        if (match.run && !sessions.has(match)) sessions.set(match, new OnlineSession(match, options));
        sessions.get(match)?.update();
      });
    }
    return [...sessions.values()].flatMap((session) => session.frame(true).notice);
  }

  test('the players of a room that has just filled are told of each other', () => {
    expect(noticesIn(2, 'bo')).toEqual(['bo has taken seat 2.', 'ada has taken seat 1.']);
  });

  test('a player who never saw the lobby is told how to give a name', () => {
    expect(noticesIn(2, '')).toEqual([
      'Player 2 has taken seat 2.',
      'To give your name, join with --name. It is remembered.',
    ]);
  });

  test('a lobby that is still waiting shows no notice', () => {
    expect(noticesIn(3, '')).toEqual([]);
  });
});

test('a lobby that has lost its connection says so, and shows no ping', () => {
  const network = new Network(brawl(), { players: 3 });
  const host = network.join();
  const { frameAfter } = watch(network.run(1), host);
  expect(frameAfter(1).status).toMatch(/^lobby {2}seat 1 {2}ping \d+ ms/);
  network.cut([host], 9, true);
  const { status, panel } = frameAfter(2);
  expect([status.includes('ping'), panel.join()]).toEqual([false, expect.stringContaining('Reconnecting...')]);
});

test('a key that was down when a tab was reloaded does not stay pressed', () => {
  const { network, host, own, session, wait } = playing();
  session.hear({ type: 'key', key: 'left', down: true });
  wait(0.5);
  const held = () => host.match.run.ram.player(2).held.left;
  expect(held()).toBe(true);
  const reloaded = network.duplicate(own);
  watch(network.run(0.1), reloaded).frameAfter(1);
  expect(held()).toBe(false);
});

test("events wait for confirmed ticks, and one that another player's late row undoes is never sent", () => {
  // The first press of a tick's players wins, so a late row of player 1 takes the win from player 2.
  const rom = brawl({
    keybinds: { space: 'grab' },
    startup: () => ({ winner: 0 }),
    custom(ram) {
      const first = ram.players.find(({ actions }) => actions.grab);
      if (!first || ram.objects.winner) return;
      ram.objects.winner = first.number;
      ram.emit('won', first.number);
    },
  });
  const network = new Network(rom, { players: 2 });
  const { match: slow } = network.join({ latency: 0.3 });
  const { match } = network.run(1.5).join();
  network.run(4);
  const [events, winners] = [[], new Set()];
  const perform = ({ json }) => events.push(json);
  const session = new OnlineSession(match, { now: () => network.time, link: '', notify() {}, perform });
  session.update();
  slow.act({ tick: match.present + 2, event: 'tap', value: 'grab' });
  match.act({ tick: match.present + 4, event: 'tap', value: 'grab' });
  network.run(3, (peer) => peer.match === match && session.update() && winners.add(match.run.ram.objects.winner));
  expect([[...winners], events]).toEqual([[0, 2, 1], ['1']]);
});
