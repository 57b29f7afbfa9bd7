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

/** Each side gets its own copy of the update, so that neither is tuned or slowed by the other's objects. */
export const freshUpdate = () => new Function(`return ${fly} // ${Math.random()}`)();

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

export function terrain() {
  const update = freshUpdate();
  return ROM.init({
    ...base,
    name: 'terrain',
    startup: ({ rng }) => ({
      ground: Uint8Array.from({ length: 2 ** 20 }, () => rng.int(0, 255)),
      bees: Array.from({ length: 100 }, () => beeOf(rng, KINDS[0])),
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
