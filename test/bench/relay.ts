// Loads one relay process with 500 two-player rooms over loopback, and times how long a row takes from one player to the other.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { PROTOCOL } from '../../engine/net/protocol.js';
import { helloOf } from '../support/network.js';

const [ROOMS, INPUTS_A_SECOND, SECONDS] = [500, 10, 20];
const RELAY = `const { startRelay } = await import('./dist/engine/hosts/node/online/server.js');
  const { relay, url } = await startRelay({});
  process.on('message', () => { gc(); gc(); process.send({ cpu: process.cpuUsage(), rooms: relay.rooms, ...process.memoryUsage() }); });
  process.send(url);`;

async function openPlayer(url, room, seat, trips, traffic) {
  const socket = new WebSocket(url);
  const create = { seed: '0', settings: {}, framerate: 60, actions: ['left'], seats: 2, maxLate: 3, ticks: null };
  const player = { socket, sentAt: [], start: undefined };
  player.say = (...message) => {
    const text = JSON.stringify(message);
    traffic.bytes += text.length + 6;
    socket.send(text);
  };
  socket.on('message', (data) => {
    const [type, ...rest] = JSON.parse(data);
    traffic.bytes += data.length + 2;
    if (type === 'refused') throw new Error(rest[0]);
    if (type === 'start') player.start = performance.now() + 500;
    for (const [, from, event] of type === 'rows' ? rest : []) {
      if (from !== seat && (event === 'press' || event === 'release'))
        trips.push(performance.now() - player.other.sentAt.shift());
    }
  });
  await once(socket, 'open');
  player.say('hello', {
    ...helloOf({ room: `${room}`, secret: `${seat}`.repeat(32), create }),
    protocol: PROTOCOL,
    game: 'bench',
    have: 0,
  });
  await once(socket, 'message');
  return player;
}

async function round(url, weigh) {
  const [players, trips, traffic] = [[], [], { bytes: 0 }];
  const tickOf = ({ start }) => Math.max(0, Math.floor(((performance.now() - (start ?? Infinity)) * 60) / 1000));
  const every = (milliseconds, work) =>
    setTimeout(() => timers.push(setInterval(work, milliseconds)), Math.random() * milliseconds);
  const timers = [];
  for (let room = 0; room < ROOMS; room++) {
    const pair = [await openPlayer(url, room, 1, trips, traffic), await openPlayer(url, room, 2, trips, traffic)];
    [pair[0].other, pair[1].other] = [pair[1], pair[0]];
    for (const player of pair)
      every(250, () => player.say('ping', Math.round(performance.now() * 10) / 10_000, tickOf(player)));
    players.push(...pair);
  }
  await sleep(2000);
  traffic.bytes = 0;
  let sent = 0;
  for (const player of players) {
    let presses = 0;
    every(1000, () => player.say('hash', 0, 'h0123456789abcdef'));
    every(1000 / INPUTS_A_SECOND, () => {
      sent++;
      player.sentAt.push(performance.now());
      player.say('rows', [tickOf(player) + 1, presses++ % 2 ? 'release' : 'press', 'left']);
    });
  }
  await sleep(1000 * SECONDS);
  for (const timer of timers) clearInterval(timer);
  const perPlayer = traffic.bytes / players.length / SECONDS;
  await sleep(300);
  const loaded = await weigh();
  for (const player of players) player.say('bye');
  trips.sort((a, b) => a - b);
  const at = (share) => trips[Math.floor(share * (trips.length - 1))].toFixed(1);
  console.log(
    `${(sent / players.length / SECONDS).toFixed(1)} inputs a second a player, ${trips.length} of ${sent} forwarded`,
  );
  console.log(
    `  ms: p50 ${at(0.5)}, p99 ${at(0.99)}, max ${at(1)}; ${Math.round(perPlayer)} bytes a second a player, both ways`,
  );
  await sleep(3000);
  console.log(`  under load: ${loaded}; after the rooms close: ${await weigh()}`);
}

async function main() {
  const relay = spawn(process.execPath, ['--expose-gc', '--input-type=module', '-e', RELAY], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  process.on('exit', () => relay.kill());
  const [url] = await once(relay, 'message');
  const weigh = async () => {
    relay.send('weigh');
    const [{ rooms, heapUsed, rss, cpu }] = await once(relay, 'message');
    const used = [cpu, process.cpuUsage()].map(({ user, system }) => ((user + system) / 1e6).toFixed(0));
    return `${rooms} rooms, heap ${(heapUsed / 2 ** 20).toFixed(1)} MiB, resident ${(rss / 2 ** 20).toFixed(0)} MiB, CPU so far ${used[0]} s (the players: ${used[1]} s)`;
  };
  console.log(`idle: ${await weigh()}`);
  for (let times = 0; times < 2; times++) await round(url.replace('http', 'ws'), weigh);
  process.exit();
}

main();
