// One suite for both kinds of relay, with real processes, sockets and clocks.
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { randomToken } from '../common/system/random.js';
import { now } from '../common/system/time.js';
import { RelayConnection } from '../engine/net/client/connection.js';
import { Match } from '../engine/net/client/match.js';
import { Search, wishForCode, wishForStrangers } from '../engine/net/client/search.js';
import { codeOf, newRoomKey } from '../engine/net/code.js';
import { socketAddress, specFor } from '../engine/net/link.js';
import { LIMITS, PROTOCOL } from '../engine/net/protocol.js';
import { Folder, sleep, until } from './support/folder.js';
import { straight, walkerSource } from './support/games.js';
import { brawl, helloOf } from './support/network.js';
import { startNodeRelay, startWorkerd } from './support/relays.js';

const GAME = walkerSource({ fields: 'players: 2,' });
const rom = brawl({ players: 3, saveData: { note: '' } });
let built: Record<string, string> | undefined;

async function builtFolder() {
  const folder = new Folder({ 'game.ts': GAME, ...built });
  if (!built) await folder.rcade('build game.ts --cloudflare --out site');
  const names = ['worker.js', 'wrangler.jsonc', 'public/index.html'].map((name) => `site/${name}`);
  built ??= Object.fromEntries(names.map((name) => [name, folder.read(name)]));
  return folder;
}

async function openRelay(start) {
  const folder = await builtFolder();
  let server = await start(folder.path('site'));
  const { url, port } = server;
  const turns = [];
  const timer = setInterval(() => turns.map((turn) => turn()), 10);
  onTestFinished(async () => {
    clearInterval(timer);
    await server.kill();
    expect(server.stderr).not.toMatch(/uncaught|error/i);
  });
  const connect = (client, address, headers) => {
    const open = () => new WebSocket(address, { headers }).on('error', () => {});
    const connection = new RelayConnection(client, open, now);
    turns.push(() => [connection.poll(), client.update?.()]);
    return client;
  };
  const play = (key, more = {}, game = rom) => {
    const hello = helloOf({ ...key, secret: randomToken(), instance: randomToken(), ...more });
    return Object.assign(connect(new Match(game, { now, hello }), socketAddress({ ...key, page: url })), { hello });
  };
  return {
    folder,
    url,
    turns,
    play,
    async host(choices) {
      const key = newRoomKey(randomToken);
      const host = play(key, { create: specFor(rom, { seed: 'seed', players: 2, ...choices }) });
      await until(() => host.seat);
      return { key, host };
    },
    seek(wish, address = '203.0.113.1') {
      const search = new Search(wish);
      return connect(search, search.addressAt(url), { 'x-forwarded-for': address, 'cf-connecting-ip': address });
    },
    async restart() {
      await server.kill();
      server = await start(folder.path('site'), port);
    },
    stored: () =>
      readdirSync(folder.path('site/objects'), { recursive: true })
        .map((name) => folder.path(`site/objects/${name}`))
        .map((path) => (statSync(path).isFile() ? readFileSync(path, 'latin1') : ''))
        .join(),
  };
}

const ended = async (...clients) => {
  await until(() => clients.every(({ ending }) => ending));
  for (const client of clients) client.finish?.();
  return clients.map(({ ending }) => ending.code ?? ending.reason ?? 'ok');
};
const act = (match, event, value) => match.act({ tick: match.inputTick, event, value });

/** A peer that does not ask for a checkpoint has to wait for one only if the log's first rows are gone. */
async function isLogDropped({ url }, key) {
  const socket = new WebSocket(socketAddress({ ...key, page: url }));
  const hello = helloOf({ ...key, protocol: PROTOCOL, game: rom.name, spectate: true, have: 0 });
  await once(socket, 'open');
  socket.send(JSON.stringify(['hello', hello]));
  const [welcome] = await once(socket, 'message');
  socket.close();
  return JSON.parse(welcome)[1].waits;
}

describe.each([
  ['rcade relay', startNodeRelay],
  ['workerd', startWorkerd],
])('%s', (_, start) => {
  test('after two kills, players keep their seats and every final row, and end on the hash of the straight run', async () => {
    const relay = await openRelay(start);
    const { key, host } = await relay.host();
    const players = [host, relay.play(key)];
    await until(() => players.every(({ live }) => live));
    // This is longer than one stored piece, and has characters that a cut could split.
    act(host, 'save', JSON.stringify({ note: '🕹'.repeat(20_000) }));
    const made = [];
    const typing = setInterval(() => players.map((it) => act(it, 'text', `${made.push(it.seat)}`)), 50);
    const finals = [];
    const rowsBefore = ({ run }, end) => [...run.ram.inputs].filter(({ tick }) => tick < end);
    for (let kills = 0; kills < 2; kills++) {
      const from = host.present;
      await until(() => host.confirmed > from + 30);
      await sleep(400);
      finals.push([host.confirmed, await sleep(20).then(() => rowsBefore(host, host.confirmed))]);
      await relay.restart();
    }
    clearInterval(typing);
    const late = relay.play(key, { spectate: true });
    const texts = (match) => rowsBefore(match, match.confirmed).filter(({ event }) => event === 'text');
    await until(() => players.every((it) => texts(it).length >= made.length));
    const { confirmed: end } = host;
    await until(
      () =>
        late.live &&
        [late, ...players].every((it) => it.confirmed > Math.max(end, late.run.machine.timeline.firstTick)),
    );
    const ticks = Math.min(...[late, ...players].map(({ confirmed, run }) => Math.min(confirmed, run.ram.ticks)));
    for (const match of [late, ...players]) match.stop({ ok: true }, ticks);
    expect(await ended(late, ...players)).toEqual(['ok', 'ok', 'ok']);
    const hash = straight(rom, rowsBefore(host, ticks), ticks, { seed: 'seed' }).hash();
    expect([late, ...players].map(({ seat, run }) => [seat, run.ram.hash()])).toEqual(
      [0, 1, 2].map((seat) => [seat, hash]),
    );
    expect(
      texts(host)
        .toSorted((a, b) => a.value - b.value)
        .map(({ player }) => player),
    ).toEqual(made);
    for (const [end, rows] of finals)
      expect(rowsBefore(players[1], end)).toEqual(rows.filter(({ tick }) => tick < end));
  });

  test('a checkpoint of several pieces replaces the log, and a newcomer begins from it after a restart', async () => {
    const relay = await openRelay(start);
    const { key, host } = await relay.host();
    const guest = relay.play(key);
    await until(() => host.live && guest.live);
    // So much is written that the relay wants a checkpoint early. Random text keeps that from being compressed.
    const notes = Array.from({ length: 5 }, () => randomToken(30_000));
    for (const note of notes) await sleep(50).then(() => act(host, 'save', JSON.stringify({ note })));
    await until(() => isLogDropped(relay, key));
    for (const match of [host, guest]) {
      match.disconnected();
      match.stop({ ok: false });
    }
    await relay.restart();
    const reloaded = relay.play(key, { secret: host.hello.secret });
    await until(() => reloaded.live);
    const { ram, timeline } = reloaded.run.machine;
    expect([reloaded.seat, timeline.firstTick > 0, ram.saveData.note]).toEqual([1, true, notes.at(-1)]);
  });

  test('a stored room holds no secret, its code works after a restart, and its link says when it has closed', async () => {
    const relay = await openRelay(start);
    const { key, host } = await relay.host();
    const secrets = [key.token, host.hello.secret, codeOf(key), 'brawl'];
    expect(secrets.filter((secret) => relay.stored().includes(secret))).toEqual(['brawl']);
    const turn = relay.turns.pop();
    await relay.restart();
    const search = relay.seek(wishForCode(` ${codeOf(key).toLowerCase().replace('-', ' ')} `));
    await until(() => search.waiting);
    relay.turns.push(turn);
    expect([await ended(search), search.found]).toMatchObject([['ok'], key]);
    host.stop({ ok: true });
    await sleep(1000);
    await relay.restart();
    expect(await ended(relay.play(key), relay.play({ ...key, token: 'x'.repeat(32) }))).toEqual([
      'ended',
      'unknown-room',
    ]);
  });

  test('an address that has tried too many codes cannot try even a right one, and another address can', async () => {
    const relay = await openRelay(start);
    const { key } = await relay.host();
    const guess = (at) => relay.seek(wishForCode(`${at % 2 ? key.room : 'BBBBB'}BBBBB`), `2001:db8::${at}`);
    expect(new Set(await ended(...Array.from({ length: LIMITS.guesses }, (_, at) => guess(at))))).toEqual(
      new Set(['wrong-token']),
    );
    const right = wishForCode(codeOf(key));
    const uncounted = Object.assign(new Search(right), { addressAt: () => socketAddress({ ...key, page: relay.url }) });
    const socket = new WebSocket(uncounted.addressAt());
    await once(socket, 'open');
    uncounted.connected((text) => socket.send(text));
    uncounted.receive(String((await once(socket, 'message'))[0]));
    const tries = [relay.seek(right, '2001:db8:0:0:7::1'), uncounted, relay.seek(right, '2001:db8:1::1')];
    expect(await ended(...tries)).toEqual(['busy', 'busy', 'ok']);
  });

  test('strangers with one build meet, without one who cancelled, and a false hash drops only its sender', async () => {
    const relay = await openRelay(start);
    const wait = async (digest) => {
      const search = relay.seek(wishForStrangers(rom, digest));
      return until(() => search.waiting && search);
    };
    const [other, cancelled] = [await wait('other'), await wait('digest')];
    cancelled.stop({ ok: true });
    await sleep(200);
    const searches = [await wait('digest'), await wait('digest'), relay.seek(wishForStrangers(rom, 'digest'))];
    await ended(...searches);
    expect([searches[1].waiting.players, other.ending]).toEqual([2, undefined]);
    const odd = brawl({ ...rom, custom: (ram) => rom.custom(ram) ?? ram.objects.sum++ });
    const players = searches.map((search, at) => {
      const create = specFor(rom, { ...search.choicesFor('seed'), ticks: 150 });
      return relay.play({ room: search.found.room, token: search.found.token }, { create }, at === 2 ? odd : rom);
    });
    expect([await ended(...players), players[0].run.ram.hash()]).toEqual([
      ['ok', 'ok', 'removed'],
      players[1].run.ram.hash(),
    ]);
  });

  test('it serves the page, refuses what is wrong, and lets the host remove a player', async () => {
    const relay = await openRelay(start);
    expect(await (await fetch(`${relay.url}?game=g&room=r`)).text()).toBe(built['site/public/index.html']);
    const { key, host } = await relay.host({ players: 3 });
    const guest = relay.play(key);
    const wrong = [relay.play({ ...key, token: 'x'.repeat(32) }), relay.play(key, { digest: 'new' })];
    expect(await ended(...wrong)).toEqual(['wrong-token', 'digest']);
    const closeCodeAfter = async (text) => {
      const socket = new WebSocket(socketAddress({ ...key, page: relay.url }));
      await once(socket, 'open');
      socket.send(text);
      return (await once(socket, 'close'))[0];
    };
    expect(await closeCodeAfter('x'.repeat(LIMITS.message + 1))).toBe(1009);
    await closeCodeAfter(JSON.stringify(['hello', { protocol: PROTOCOL }]));
    await until(() => guest.seat && host.lobby.outdated);
    host.freeSeat(2);
    expect([await ended(guest), host.ending]).toEqual([['removed'], undefined]);
  });

  test('the command line joins by quick match, and by a code', async () => {
    const { folder, url } = await openRelay(start);
    const flags = `--relay ${url} --display none --json --ticks 30`;
    const first = folder.start(`join --quick game.ts ${flags}`);
    await until(() => first.stderr.includes('Waiting for another player... Ctrl-C cancels.'));
    const strangers = await Promise.all([first.done, folder.rcade(`join --quick game.ts ${flags}`)]);
    const host = folder.start(`host game.ts ${flags}`);
    const { code } = JSON.parse(await until(() => host.stdout.match(/.*\n/)?.[0]));
    const friends = await Promise.all([host.done, folder.rcade(`join ${code} --game game.ts ${flags} --name b`)]);
    for (const pair of [strangers, friends])
      expect(pair.map(({ json }) => json)).toMatchObject(
        Array(2).fill({ ok: true, ticks: 30, hash: pair[0].json.hash }),
      );
  });
});
