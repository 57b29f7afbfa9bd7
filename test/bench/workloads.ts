import { RAM, ROM, render } from 'rcade';

export class Bee {
  constructor(x, y, vx, vy, age, life, size, kind) {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    this.age = age;
    this.life = life;
    this.size = size;
    this.kind = kind;
  }
}

export const KINDS = ['plain objects', 'class instances'];

function beeOf(rng, kind) {
  const [x, y, vx, vy, size] = [320 * rng.next(), 180 * rng.next(), rng.next() - 0.5, rng.next() - 0.5, rng.next()];
  return kind === KINDS[0]
    ? { x, y, vx, vy, age: 0, life: 9, size, kind: rng.int(0, 3) }
    : new Bee(x, y, vx, vy, 0, 9, size, rng.int(0, 3));
}

function fly(bees, pushed) {
  const wind = pushed ? 0.25 : -0.125;
  for (const bee of bees) {
    bee.x += bee.vx + wind;
    bee.y += bee.vy;
    if (bee.x < 0) bee.x += 320;
    if (bee.x > 320) bee.x -= 320;
    if (bee.y < 0 || bee.y > 180) bee.vy = -bee.vy;
    bee.age++;
  }
}

/** Each side gets its own copy of a function, so that neither is tuned or slowed by the other's objects. */
const fresh = (code) => new Function(`return ${code} // ${Math.random()}`)();
export const freshUpdate = () => fresh(fly);

export const LATE = 8;

/** The remote player changes their mind on every tick, so every prediction is wrong. */
export const pushedOn = (tick) => tick % 2 === 0;

/** Returns a function that plays one frame, in which the remote player's row for `late` ticks ago arrives. */
export function lateFrames(ram, late = LATE) {
  return () => {
    const { ticks } = ram;
    const tick = ticks - late;
    if (tick >= 0) ram.input({ tick, player: 2, event: pushedOn(tick) ? 'press' : 'release', value: 'push' });
    ram.seek(ticks + 1);
  };
}

const base = {
  screen: { width: 320, height: 180 },
  keybinds: { d: 'push' },
  players: 2,
  sprites: { bee: render.makeSprite('.#.\n###\n.#.') },
  draw(scene, { objects }) {
    for (const { x, y } of objects.bees) scene.sprite('bee', x, y);
  },
};

/** With `churn`, one of the objects dies on every tick and another is born. */
export function swarm(count, kind = KINDS[0], { churn = false } = {}) {
  const update = freshUpdate();
  return ROM.init({
    ...base,
    name: 'swarm',
    startup: ({ rng }) => ({ bees: Array.from({ length: count }, () => beeOf(rng, kind)) }),
    custom(ram) {
      const { bees } = ram.objects;
      update(bees, ram.player(2).held.push);
      if (churn) bees.splice(ram.rng.int(0, count - 1), 1, beeOf(ram.rng, kind));
    },
  });
}

/** The awake bees are spread evenly among the others. Every ten ticks one falls asleep, and its neighbour wakes. */
function stir(state, pushed) {
  const { bees, awake } = state;
  const wind = pushed ? 0.25 : -0.125;
  for (const index of awake) {
    const bee = bees[index];
    bee.x += bee.vx + wind;
    bee.y += bee.vy;
    bee.age++;
  }
  if (++state.ticks % 10 > 0) return;
  const turn = (state.ticks / 10) % awake.length;
  awake[turn] = (awake[turn] + 1) % bees.length;
}

/** A bullet lives for 50 ticks, and 20 are fired on every tick. */
function shoot(state, pushed) {
  for (const bullet of state.bees) {
    bullet.x += bullet.vx + (pushed ? 0.25 : -0.125);
    bullet.y += bullet.vy;
    bullet.age++;
  }
  state.bees = state.bees.filter(({ age, life }) => age < life);
  for (let shot = 0; shot < 20; shot++) {
    const spread = (++state.fired % 97) / 97 + 0.001;
    state.bees.push({ x: 160.5, y: 90.5, vx: spread, vy: 1 - spread, age: 0, life: 50, size: 1.5, kind: shot % 4 });
  }
}

const beesOf = (rng, count) => Array.from({ length: count }, () => beeOf(rng, KINDS[0]));

/** A game whose tick a peer can run too. `calls` is how many frames make a round of the race. */
function worldOf(label, calls, startup, freshTick) {
  const tick = freshTick();
  const rom = ROM.init({
    ...base,
    name: 'world',
    startup,
    custom: (ram) => tick(ram.objects, ram.player(2).held.push),
  });
  return { label, calls, rom, freshTick };
}

export function sleeping(moving, count) {
  const awake = () => Array.from({ length: moving }, (_, index) => (index * count) / moving);
  const startup = ({ rng }) => ({ bees: beesOf(rng, count), awake: awake(), ticks: 0 });
  return worldOf(`sleeping, ${moving} of ${count}`, 20, startup, () => fresh(stir));
}

function flight() {
  const update = freshUpdate();
  return (state, pushed) => update(state.bees, pushed);
}

export const WORLDS = {
  swarm: () => worldOf('swarm, 1000', 200, ({ rng }) => ({ bees: beesOf(rng, 1000) }), flight),
  churn: () =>
    worldOf(
      'churn, 1000',
      200,
      () => ({ bees: [], fired: 0 }),
      () => fresh(shoot),
    ),
  sleeping: () => sleeping(200, 20_000),
  asleep: () => sleeping(50, 50_000),
};

export function terrain() {
  const update = freshUpdate();
  return ROM.init({
    ...base,
    name: 'terrain',
    startup: ({ rng }) => ({
      ground: Uint8Array.from({ length: 2 ** 20 }, () => rng.int(0, 255)),
      bees: beesOf(rng, 100),
    }),
    custom({ objects, rng }) {
      update(objects.bees, false);
      for (let byte = 0; byte < 4; byte++) objects.ground[rng.int(0, 2 ** 20 - 1)]++;
    },
  });
}

/** The same objects that the cartridge starts with, for a rival. */
export const firstObjects = (rom) => RAM.init(rom, { history: false }).objects;

/** A copier that has seen one shape only looks much faster than it is in a real game. */
export function showOtherShapes() {
  const thingOf = (shape, index) => {
    const values = [
      index,
      index + 0.5,
      `text ${index}`,
      index % 2 === 0,
      null,
      [index, 0.5],
      { index },
      new Map([[index, shape]]),
    ];
    const fields = Array.from({ length: 2 + (shape % 9) }, (_, field) => [
      `f${shape}_${field}`,
      values[(shape + field) % 8],
    ]);
    return Object.assign(classes[shape] ? new classes[shape]() : {}, Object.fromEntries(fields));
  };
  const classes = Array.from({ length: 40 }, (_, shape) => shape % 3 === 0 && class {});
  const startup = () => classes.map((_, shape) => Array.from({ length: 20 }, (_, index) => thingOf(shape, index)));
  const ram = RAM.init(ROM.init({ ...base, name: 'others', startup, custom() {} }));
  for (let round = 1; round <= 60; round++) {
    ram.seek(20 * round);
    ram.seek(20 * round - 5);
    ram.hash();
  }
}
