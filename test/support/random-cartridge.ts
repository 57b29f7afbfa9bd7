import fc from 'fast-check';
import { math } from 'rcade';
import { romOf } from './games.js';

const KINDS = { bat: { speed: 2 }, rat: { speed: 1 } };

class Creature {
  constructor(kind, friend) {
    Object.assign(this, { kind, friend: friend ?? this, x: 0 });
  }

  move(by) {
    this.x += by * (this.kind === KINDS.bat ? 2 : 1) + math.sin(this.friend.x);
  }
}

/** Between them these use everything that the RAM may hold, and everything that game code may call. */
const BEHAVIOURS = [
  ({ objects, actions, rng }) =>
    actions.up && objects.herd.push(new Creature(rng.pick([KINDS.bat, KINDS.rat]), objects.herd[0])),
  ({ objects, released }) => released.up && objects.herd.shift(),
  ({ objects, held }) => objects.herd.map((creature) => creature.move(held.left ? -1 : 1)),
  ({ objects, rng, ticks }) => ticks % 7 === 0 && rng.shuffle(objects.herd),
  ({ objects, any, ticks }) => any.down && objects.seen.set(objects.herd[0] ?? ticks % 5, ticks),
  ({ objects, ticks }) => (ticks % 3 ? objects.tags.add(ticks % 11) : objects.tags.delete(ticks % 11)),
  ({ objects, rng, pointer }) => objects.bytes.fill(objects.words[0] + pointer.x, rng.int(0, 7)),
  ({ objects, rng }) => {
    const key = `k${rng.int(0, 5)}`;
    if (key in objects.bag) delete objects.bag[key];
    else objects.bag[key] = Object.keys(objects.bag).join();
  },
  ({ objects, players }) => objects.log.splice(0, 1, players.map((seat) => `${seat.present}${seat.typed}`).join()),
  (ram) => ram.actions.right && ram.held.left && ram.restart(),
  (ram) => ram.ticks > 150 && ram.actions.down && ram.player(2).held.up && ram.end(),
  (ram) => ram.typed === 'a' && ram.setRng(ram.ticks),
  (ram) => {
    ram.objects = { ...ram.objects, last: ram.held };
    ram.echo = `${ram.ticks}`;
  },
];

function startup({ rng }) {
  const buffer = new ArrayBuffer(8);
  const views = { bytes: new Uint8Array(buffer), words: new Uint16Array(buffer, 2) };
  return {
    herd: [new Creature(KINDS.rat)],
    seen: new Map(),
    tags: new Set(),
    bag: {},
    log: [],
    luck: rng.next(),
    ...views,
  };
}

export const cartridges = fc
  .record({
    behaviours: fc.shuffledSubarray(BEHAVIOURS, { minLength: 4 }),
    framerate: fc.constantFrom(15, 60, 7.5),
    backupDuration: fc.constantFrom(0, 0.5, 2),
  })
  .map(({ behaviours, ...timing }) => {
    const custom = (ram) => behaviours.map((behaviour) => behaviour(ram));
    return romOf({ ...timing, players: 2, data: KINDS, startup, custom });
  });

export const histories = fc.constantFrom(
  {},
  false,
  { budgetMiB: 0 },
  { periods: [1, 7] },
  { periods: [], budgetMiB: 0.02 },
);

export const rowsBefore = (ticks) =>
  fc
    .tuple(
      fc.nat(ticks),
      fc.integer({ min: 1, max: 2 }),
      fc.oneof(
        {
          weight: 5,
          arbitrary: fc.tuple(
            fc.constantFrom('press', 'release', 'tap'),
            fc.constantFrom('up', 'down', 'left', 'right'),
          ),
        },
        fc.constantFrom(
          ['text', 'a'],
          ['text', '=1+1'],
          ['point', '3 1'],
          ['join', ''],
          ['leave', ''],
          ['reseed', 'x'],
        ),
      ),
    )
    .map(([tick, player, [event, value]]) => ({ tick, player, event, value }));
