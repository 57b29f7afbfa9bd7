import { randomToken } from '../../common/system/random.js';
import { SeededRng } from '../../engine/core/rng.js';
import { RelayConnection } from '../../engine/net/client/connection.js';
import { Match } from '../../engine/net/client/match.js';
import { specFor } from '../../engine/net/link.js';
import { MemoryStore } from '../../engine/net/relay/journal.js';
import { Relay, UPDATE_INTERVAL } from '../../engine/net/relay/relay.js';
import { romOf, straight } from './games.js';

export const TOKEN = 't'.repeat(32);

/** Every input, seat and draw changes all that follows. `presses` lists the ticks on which `up` went down. */
export function brawl(fields = {}) {
  return romOf({
    name: 'brawl',
    players: 8,
    settings: { lives: 3 },
    startup: ({ rng }) => ({ sum: rng.int(0, 999), presses: [] }),
    custom({ objects, players, rng, ticks }) {
      for (const { number, present, held, actions, typed } of players) {
        objects.sum =
          (objects.sum * 31 + number * (present + 2 * held.left + 4 * actions.up + typed.length)) % 1_000_003;
        if (actions.up) objects.presses.push(`${number}@${ticks}`);
      }
      objects.sum += rng.int(0, 3);
    },
    ...fields,
  });
}

export const helloOf = (more = {}) => ({
  room: 'room',
  token: TOKEN,
  digest: 'digest',
  settings: {},
  name: '',
  spectate: false,
  secret: 's'.repeat(32),
  instance: 'instance',
  ...more,
});

/** Also remembers every row that it has stored, and how often the rows before a checkpoint were dropped. */
class WatchedStore extends MemoryStore {
  rows = [];
  drops = 0;

  append(room, line) {
    this.#note(JSON.parse(line));
    super.append(room, line);
  }

  replace(room, line) {
    this.#note(JSON.parse(line));
    super.replace(room, line);
  }

  #note({ first, rows = [], base }) {
    this.drops += Number(base !== undefined);
    for (const [at, [tick, player, event, value]] of rows.entries())
      this.rows[first + at] = { tick, player, event, value };
  }
}

/** Ways to fail at supplying a checkpoint, for a peer's `tamper`. */
export const FAILURES = {
  silent: (message) => (message[0] === 'piece' ? undefined : message),
  empty: (message) => (message[0] === 'piece' ? [...message.slice(0, 3), 0, ''] : message),
  damaged: (message) => (message[0] === 'piece' ? message.with(4, message[4].slice(4)) : message),
};

/** A relay and its peers on virtual clocks, joined by sockets that keep order but can be slow, stall or break. */
export class Network {
  time = 0;
  peers = [];
  /** Seconds between two turns. */
  step = 1 / 120;
  store = new WatchedStore();
  relay = this.#newRelay();
  #steps = 0;

  constructor(rom, room, seed = 'network') {
    Object.assign(this, { rom, rng: new SeededRng(seed), spec: specFor(rom, { seed, ...room }) });
  }

  #newRelay() {
    return new Relay({ now: () => 5000 + this.time, randomToken, store: this.store });
  }

  /** The first peer makes the room. `rate` is how fast its clock runs. */
  join({ latency = 0.02, jitter = 0, rate = 1, rom = this.rom, hello = {}, firstPatience, ...options } = {}) {
    const origin = this.rng.int(0, 9999);
    const now = () => origin + this.time * rate;
    const own = helloOf({
      secret: `${this.peers.length}`.padStart(32, '0'),
      instance: `${this.peers.length}`,
      create: this.peers.length === 0 ? this.spec : undefined,
      ...hello,
    });
    const match = new Match(rom, { now, hello: own, ...options });
    const peer = {
      match,
      hello: own,
      latency,
      jitter,
      stalledUntil: 0,
      offlineUntil: 0,
      asleepUntil: 0,
      /** How many messages may arrive between two updates. */
      batch: Infinity,
      /** Changes a message on its way out, or returns undefined to lose it. */
      tamper: undefined,
      sent: [],
      bytes: 0,
      wires: [],
    };
    peer.connection = new RelayConnection(match, () => this.#socket(peer), now, firstPatience);
    peer.act = (event, value) => match.act({ tick: match.inputTick, event, value });
    this.peers.push(peer);
    return peer;
  }

  /** Opens a copy of a peer's tab, which has its secret. */
  duplicate({ hello: { secret, name } }, options = {}) {
    return this.join({ ...options, hello: { secret, name } });
  }

  /** Cuts peers off for some seconds. If `silently`, neither end learns of it. */
  cut(peers, seconds, silently = false) {
    for (const peer of peers) {
      peer.cut?.(silently);
      peer.offlineUntil = this.time + seconds;
    }
    return this;
  }

  /** Kills the relay, and starts another on the same store. Nobody can reach it for some seconds. */
  restartRelay(seconds = 0, silently = false) {
    for (const peer of this.peers) {
      peer.cut?.(silently);
      peer.offlineUntil = Math.max(peer.offlineUntil, this.time + seconds);
    }
    this.relay = this.#newRelay();
    return this;
  }

  run(seconds, each = () => {}) {
    for (const end = this.time + seconds; this.time < end; this.time += this.step) {
      if (++this.#steps % Math.ceil(UPDATE_INTERVAL / this.step) === 0) this.relay.update();
      for (const peer of this.peers) {
        for (const wire of peer.wires)
          for (let count = 0; count < peer.batch && wire[0]?.at <= this.time && this.time >= peer.stalledUntil; count++)
            wire.shift().deliver();
        if (this.time < peer.asleepUntil) continue;
        peer.connection.poll();
        each(peer);
        peer.match.update();
      }
    }
    return this;
  }

  /** Runs until every peer has ended, and returns their RAMs. */
  finish() {
    for (let seconds = 0; seconds < 100 && this.peers.some(({ match }) => !match.ending); seconds++) this.run(1);
    for (const { match } of this.peers) match.finish();
    return this.peers.map(({ match }) => match.run?.ram);
  }

  /** Seconds that one message takes between a peer and the relay. */
  delayOf({ latency, jitter }) {
    return latency + jitter * this.rng.next();
  }

  #socket(peer) {
    const listeners = {};
    const [up, down] = [[], []];
    const post = (wire, deliver) => wire.push({ at: this.time + this.delayOf(peer), deliver });
    const count = (text, header) => {
      peer.bytes += text.length + header;
    };
    peer.wires = [...peer.wires.filter((wire) => wire.length > 0), up, down];
    const socket = {
      addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
      send() {},
      close() {},
    };
    if (this.time < peer.offlineUntil) return post(down, () => listeners.close({})) && socket;
    let broken = false;
    const { relay } = this;
    const { hear, closed } = relay.connect({
      backlog: 0,
      send: (data) => broken || count(data, 2) || post(down, () => listeners.message({ data })),
      close: () => broken || post(down, () => listeners.close({})),
    });
    // A relay that was killed hears nothing more, and so writes nothing more.
    const handler = {
      hear: (text) => relay === this.relay && hear(text),
      closed: () => relay === this.relay && closed(),
    };
    /** Whatever is on its way is lost. If `silently`, neither end is told. */
    peer.cut = (silently) => {
      broken = true;
      up.length = down.length = 0;
      if (silently) return;
      post(up, handler.closed);
      post(down, () => listeners.close({}));
    };
    post(down, () => listeners.open({}));
    return Object.assign(socket, {
      send(honest) {
        const text = peer.tamper ? JSON.stringify(peer.tamper(JSON.parse(honest))) : honest;
        if (broken || !text) return;
        peer.sent.push(JSON.parse(text));
        count(text, 6);
        post(up, () => handler.hear(text));
      },
      close: () => broken || post(up, handler.closed),
    });
  }
}

const ROWS = [
  ['press', 'left'],
  ['release', 'left'],
  ['tap', 'up'],
];

/** Plays one random match of 2 to 8 under every kind of trouble. Returns its faults, which should be none, and counts of the trouble. */
export function simulateMatch(seed, Kind = Network) {
  const rng = new SeededRng(`plan ${seed}`);
  const [players, seconds] = [rng.int(2, 8), 16];
  const rom = brawl({ framerate: rng.pick([15, 30, 60]) });
  const ticks = seconds * rom.framerate;
  const network = new Kind(rom, { players, ticks, maxLate: rng.pick([0.5, 3]) }, `${seed}`);
  network.store.interval = rng.pick([0, 1]);
  // A peer that arrives during a restart keeps trying, as a page does.
  const link = () => ({
    firstPatience: 10,
    latency: 0.2 * rng.next(),
    jitter: 0.1 * rng.next(),
    rate: 0.95 + 0.1 * rng.next(),
  });
  const tamper = () => (rng.next() < 0.25 ? rng.pick(Object.values(FAILURES)) : undefined);
  const join = (hello) => Object.assign(network.join({ ...link(), hello }), { tamper: tamper() });
  const met = { stalls: 0, cuts: 0, sharedCuts: 0, newcomers: 0, duplicates: 0, sleeps: 0, restarts: 0, moved: 0 };
  const play = (peer) => {
    const roll = rng.next() * 120;
    const { started, seat, inputTick, ending } = peer.match;
    noteFinalRows(peer);
    if (!started || seat === 0 || inputTick >= ticks || ending) return;
    peer.firstSeat ??= seat;
    // Whoever comes later than this might find that the match is over.
    const isEarly = network.time < 11;
    if (roll < 6) {
      const row = rng.pick([...ROWS, ['text', `${rng.int(0, 999)}`]]);
      peer.made = [...(peer.made ?? []), { tick: inputTick, row: row.join() }];
      peer.act(...row);
    } else if (roll < 6.06) {
      met.stalls++;
      peer.stalledUntil = network.time + 4 * rng.next();
    } else if (roll < 6.1) {
      met.cuts++;
      const bringsNewcomer = isEarly && rng.next() < 0.5;
      network.cut([peer], (bringsNewcomer ? 10 : 2) * rng.next(), rng.next() < 0.5);
      if (bringsNewcomer) met.newcomers += Number(Boolean(join({ name: peer.hello.name })));
    } else if (roll < 6.12) {
      met.sleeps++;
      peer.asleepUntil = network.time + 7 * rng.next();
    } else if (roll < 6.13) {
      met.sharedCuts++;
      const seated = network.peers.filter(({ match }) => match.seat > 0);
      network.cut(seated, 3 * rng.next(), rng.next() < 0.5);
    } else if (roll < 6.15 && isEarly && !peer.copy && !peer.original) {
      met.duplicates++;
      peer.copy = Object.assign(network.duplicate(peer, link()), { original: peer, firstSeat: seat });
    } else if (roll > 119.98) {
      met.restarts++;
      network.restartRelay(2 * rng.next(), rng.next() < 0.2);
    }
  };
  const host = join();
  network.run(0.7);
  const late = rng.int(0, 1);
  for (let seat = 2; seat <= players - late; seat++) join();
  network.run(1);
  host.match.requestStart();
  network.run(5, play);
  if (late) join();
  join({ spectate: true });
  network.run(seconds - 5, play).finish();
  const survivors = network.peers.filter((peer) => !peer.copy);
  const whole = straight(rom, network.store.rows, ticks, { seed: network.spec.seed });
  Object.assign(met, {
    fromCheckpoints: network.peers.filter(({ match }) => match.run?.machine.timeline.firstTick > 0).length,
    falseCheckpoints: network.peers.flatMap(({ sent }) => sent).filter(([type, , ok]) => type === 'checked' && !ok)
      .length,
    droppedLogs: network.store.drops,
  });
  const faults = network.peers.flatMap((peer, index) =>
    faultsOf(peer, { survivors, ticks, whole, met }).map((fault) => `seed ${seed}: peer ${index} ${fault}`),
  );
  return { faults, met, network };
}

const rowsBetween = (table, from, to) =>
  JSON.stringify(Array.from({ length: to - from }, (_, at) => table.at(from + at)));

/** Notes the rows of each stretch of ticks, at the moment when the peer learns that they are final. */
function noteFinalRows(peer) {
  const { run, confirmed } = peer.match;
  peer.final ??= [];
  const from = Math.max(peer.final.at(-1)?.to ?? 0, run?.machine.timeline.firstTick ?? 0);
  // The table takes in a turn's messages only in the update that follows this call.
  if (peer.told > from) peer.final.push({ from, to: peer.told, rows: rowsBetween(run.ram.inputs, from, peer.told) });
  peer.told = peer.match.ending ? 0 : confirmed;
}

function faultsOf(peer, { survivors, ticks, whole, met }) {
  const { ending, seat, run } = peer.match;
  // A replaced tab that was offline until the room closed is told that instead.
  if (peer.copy) return ['replaced', 'ended'].includes(ending?.code) ? [] : ['was not told of its newer tab'];
  // A room does not wait for a spectator who was cut off at the end.
  if (seat === 0 && ending?.code === 'ended') return [];
  if (!ending?.ok || ending.reason) return [`ended with ${JSON.stringify(ending)}`];
  const rows = [...whole.inputs.between(0, run.machine.timeline.firstTick - 1), ...run.ram.inputs];
  const own = rows.filter(({ player, event }) => player === seat && !['join', 'leave'].includes(event));
  const made = peer.made ?? [];
  // The rows that a replaced tab had not sent yet are lost with it.
  const wanted = [...(peer.original?.made ?? []).slice(0, Math.max(0, own.length - made.length)), ...made];
  met.moved += own.filter((row, at) => row.tick !== wanted[at]?.tick).length;
  const checks = {
    'is not at the hash of the straight run': run.ram.ticks === ticks && run.ram.hash() === whole.hash(),
    'had a final row lost or moved': peer.final.every(
      ({ from, to, rows }) => rows === rowsBetween(whole.inputs, from, to),
    ),
    'lost its seat': seat === (peer.firstSeat ?? seat),
    'shares its seat': seat === 0 || survivors.filter(({ match }) => match.seat === seat).length === 1,
    'had a row dropped, doubled or reordered':
      own.map(({ event, value }) => `${event},${value}`).join() === wanted.map(({ row }) => row).join(),
  };
  return Object.keys(checks).filter((fault) => !checks[fault]);
}
