// The sleeping world of workloads.ts in the two forms that docs/performance.md advises. `plain` turns each back.
import { ROM } from 'rcade';
import { firstObjects } from './workloads.js';

const CHUNK = 100;
const FIELDS = ['x', 'y', 'vx', 'vy', 'age', 'life', 'size', 'kind'];

/** The awake bees are ordinary objects. `sleepers` has `pack`, `get` and `set` for the store that holds the rest. */
function layoutOn(sleepers) {
  const romFor = (rom) => {
    const { bees, awake } = firstObjects(rom);
    return ROM.init({
      name: 'laid-out',
      screen: { width: 320, height: 180 },
      keybinds: { d: 'push' },
      players: 2,
      startup: () => ({
        store: sleepers.pack(bees),
        awake: [...awake],
        moving: awake.map((index) => ({ ...bees[index] })),
        ticks: 0,
      }),
      custom(ram) {
        const state = ram.objects;
        const { store, awake, moving } = state;
        const wind = ram.player(2).held.push ? 0.25 : -0.125;
        for (const bee of moving) {
          bee.x += bee.vx + wind;
          bee.y += bee.vy;
          bee.age++;
        }
        if (++state.ticks % 10 > 0) return;
        const turn = (state.ticks / 10) % awake.length;
        sleepers.set(store, awake[turn], moving[turn]);
        awake[turn] = (awake[turn] + 1) % bees.length;
        moving[turn] = sleepers.get(store, awake[turn]);
      },
    });
  };
  const plain = ({ store, awake, moving, ticks }) => {
    const beeAt = (_, index) => moving[awake.indexOf(index)] ?? sleepers.get(store, index);
    return { bees: Array.from({ length: sleepers.count(store) }, beeAt), awake, ticks };
  };
  return { romFor, plain };
}

const frozen = (bee) => Object.freeze({ ...bee });

export const LAYOUTS = {
  frozen: layoutOn({
    pack: (bees) =>
      Array.from({ length: bees.length / CHUNK }, (_, chunk) =>
        Object.freeze(bees.slice(chunk * CHUNK, (chunk + 1) * CHUNK).map(frozen)),
      ),
    count: (chunks) => chunks.length * CHUNK,
    get: (chunks, index) => ({ ...chunks[Math.floor(index / CHUNK)][index % CHUNK] }),
    set(chunks, index, bee) {
      const chunk = Math.floor(index / CHUNK);
      chunks[chunk] = Object.freeze(chunks[chunk].with(index % CHUNK, frozen(bee)));
    },
  }),
  typed: layoutOn({
    pack: (bees) => Float64Array.from(bees.flatMap((bee) => FIELDS.map((field) => bee[field]))),
    count: (numbers) => numbers.length / FIELDS.length,
    get(numbers, index) {
      const [x, y, vx, vy, age, life, size, kind] = numbers.subarray(index * FIELDS.length);
      return { x, y, vx, vy, age, life, size, kind };
    },
    set(numbers, index, bee) {
      for (const [at, field] of FIELDS.entries()) numbers[index * FIELDS.length + at] = bee[field];
    },
  }),
};
