// What storing rooms costs: 200 two-player rooms on the Node relay with and without a folder, and on workerd. Then how
// much play Cloudflare's free plan gives. Name "node", "workerd" or "plan" in PART to run one part.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { specFor } from '../../engine/net/link.js';
import { PROTOCOL } from '../../engine/net/protocol.js';
import { brawl, helloOf, Network } from '../support/network.js';
import { startWorkerd } from '../support/relays.js';

const [ROOMS, INPUTS_A_SECOND, SECONDS] = [200, 10, 10];
const SPEC = specFor(brawl(), { seed: '0', players: 2 });
const folder = mkdtempSync(join(tmpdir(), 'rcade-bench-'));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A peer that runs no game. Each of its rows holds the time at which it was sent. */
async function openPeer(url, room, secret, more) {
  const socket = new WebSocket(`${url}?room=${room}`).on('error', () => {});
  const peer = {
    rows: [],
    trips: [],
    sent: 0,
    confirmed: 0,
    say: (...message) => socket.send(JSON.stringify(message)),
  };
  peer.tick = () => Math.max(0, Math.floor((Date.now() / 1000 - (peer.start ?? Infinity)) * SPEC.framerate));
  socket.on('message', (data) => {
    const [type, ...rest] = JSON.parse(data);
    if (type === 'refused') throw new Error(rest[0]);
    if (type === 'welcome') [peer.seat, peer.missing] = [rest[0].seat, rest[0].length];
    if (type === 'rows') peer.missing -= rest.length;
    if (type === 'start') peer.start = rest[0];
    if (type === 'pong') peer.confirmed = rest[2];
    for (const row of type === 'rows' ? rest.filter(([, , event]) => event === 'text') : []) {
      peer.rows.push(row);
      if (row[1] !== peer.seat) peer.trips.push(performance.now() - Number(row[3]));
    }
  });
  await once(socket, 'open');
  const hello = helloOf({ room, secret: secret.repeat(32), ...more });
  peer.say('hello', { ...hello, protocol: PROTOCOL, game: 'bench', have: 0 });
  await once(socket, 'message');
  const pinging = setInterval(() => peer.say('ping', 0, peer.tick()), 250);
  socket.on('close', () => {
    peer.isClosed = true;
    clearInterval(pinging);
  });
  return peer;
}

async function until(condition) {
  for (const deadline = Date.now() + 30_000; !condition() && Date.now() < deadline; ) await sleep(10);
}

/** Fills the rooms and plays in them. Returns each room's pair, once every row is final or long overdue. */
async function play(url, prefix) {
  const pairs = [];
  for (let number = 0; number < ROOMS; number++) {
    const room = `${prefix}${number}`;
    pairs.push([await openPeer(url, room, '1', { create: SPEC }), await openPeer(url, room, '2')]);
  }
  await sleep(1000);
  const type = async (peer) => {
    await sleep((1000 * Math.random()) / INPUTS_A_SECOND);
    for (; peer.sent < SECONDS * INPUTS_A_SECOND; await sleep(1000 / INPUTS_A_SECOND)) {
      peer.say('rows', [peer.tick() + 1, 'text', performance.now().toFixed(3)]);
      if (++peer.sent % INPUTS_A_SECOND === 0) peer.say('hash', 0, 'h0123456789abcdef');
    }
  };
  await Promise.all(pairs.flat().map(type));
  const isDone = ({ rows, sent, confirmed }) => rows.length === 2 * sent && rows.every(([tick]) => tick < confirmed);
  await until(() => pairs.flat().every(isDone));
  const dropped = pairs.flat().filter(({ isClosed }) => isClosed).length;
  if (dropped > 0)
    console.log(`${dropped} peers were dropped as silent, so this machine is too busy for the benchmark.`);
  return pairs;
}

async function compareNodeRelays() {
  const medians = { memory: [], folder: [] };
  for (let round = 0; round < 6; round++) {
    const kind = round % 2 ? 'folder' : 'memory';
    const options = JSON.stringify(kind === 'folder' ? { data: join(folder, 'rooms') } : {});
    const code = `import('./dist/engine/hosts/node/online/server.js').then((it) => it.startRelay(${options})).then((it) => process.send(it.url))`;
    const relay = spawn(process.execPath, ['-e', code], { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
    try {
      const pairs = await play((await once(relay, 'message'))[0], `round${round}-`);
      medians[kind].push(median(pairs.flat().flatMap(({ trips }) => trips)));
    } finally {
      relay.kill();
    }
  }
  for (const [kind, times] of Object.entries(medians))
    console.log(`Node, rooms in ${kind}: median forwarding ${times.map((time) => time.toFixed(2)).join(', ')} ms`);
  const ratio = median(medians.folder) / median(medians.memory);
  console.log(`  storing takes ${ratio.toFixed(2)} times as long (at most 2 is wanted)`);
  if (ratio > 2) process.exitCode = 1;
}

async function loadWorkerd() {
  const site = join(folder, 'site');
  execFileSync(process.execPath, ['dist/bin/rcade.cjs', 'build', 'duel', '--cloudflare', '--out', site]);
  let server = await startWorkerd(site);
  try {
    const pairs = await play(server.url, 'room');
    const trips = pairs.flat().flatMap((peer) => peer.trips);
    const sent = 2 * ROOMS * SECONDS * INPUTS_A_SECOND;
    await server.kill();
    server = await startWorkerd(site);
    let kept = 0;
    for (const [number, [{ rows }]] of pairs.entries()) {
      const back = await openPeer(server.url, `room${number}`, '1');
      await until(() => back.missing <= 0);
      kept += back.rows.filter((row, at) => String(row) === String(rows[at])).length;
    }
    console.log(
      `workerd: of ${sent} rows, ${trips.length} were forwarded, with a median of ${median(trips).toFixed(1)} ms`,
    );
    console.log(`  ${kept} were on the same ticks after a kill and a restart`);
    if (trips.length < sent || kept < sent) process.exitCode = 1;
  } finally {
    await server.kill();
  }
}

/** Counts what real clients send and a real room writes, in a simulated match, against the free plan's daily limits. */
function estimateFreePlan(players) {
  const seconds = 600;
  const network = new Network(brawl(), { players });
  network.store.interval = 1;
  const peers = Array.from({ length: players }, () => network.join());
  network.run(seconds, (peer) => network.rng.next() < INPUTS_A_SECOND / 120 && peer.act('tap', 'left'));
  const messages = peers.reduce((sum, { sent }) => sum + sent.length, 0) / seconds;
  const writes = network.store.read('room').length / seconds;
  const limits = { requests: 100_000 / (messages / 20), writes: 100_000 / writes, duration: 13_000 / 0.128 };
  const hours = Object.entries(limits).map(([name, limit]) => `${(limit / 3600).toFixed(1)} by ${name}`);
  console.log(`${players} players: ${messages.toFixed(1)} messages and ${writes.toFixed(2)} writes a second`);
  console.log(`  hours of matches a day: ${hours.join(', ')}`);
}

const PARTS = { node: compareNodeRelays, workerd: loadWorkerd, plan: () => [2, 4].forEach(estimateFreePlan) };

async function main() {
  try {
    for (const [name, part] of Object.entries(PARTS)) if (name === (process.env.PART ?? name)) await part();
  } finally {
    rmSync(folder, { recursive: true });
  }
}

main();
