// Steps a real 1,000-object game back through a whole hour, and weighs what the history holds.
import { RAM, ROM } from 'rcade';
import { HOUR, hourOfSwarm, stepBackCosts } from '../support/step-back.js';

function heldMiB() {
  for (let pass = 0; pass < 3; pass++) globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1024 / 1024;
}

function weigh(label, make) {
  const before = heldMiB();
  const ram = make();
  console.log(
    `${label}: ${ram.savestates().length} states, ${(heldMiB() - before).toFixed(0)} MiB, on tick ${ram.ticks}`,
  );
}

function tenHours(ram) {
  ram.seek(10 * HOUR);
  return ram;
}

const terrain = ROM.init({
  name: 'terrain',
  screen: { width: 8, height: 8 },
  startup: () => ({ ground: new Uint8Array(1_000_000) }),
  custom: ({ objects, rng }) => objects.ground[rng.int(0, 999_999)]++,
});

weigh('1,000 objects, one hour', () => hourOfSwarm().ram);
weigh('1,000 objects, ten hours', () => tenHours(hourOfSwarm().ram));
weigh('1 MB terrain, ten hours', () => tenHours(RAM.init(terrain)));

const { ram, computed } = hourOfSwarm();
const seeks = Array.from({ length: 2000 }, (_, index) => computed(() => ram.seek((index * 104_729) % HOUR)));
console.log(`2,000 scattered seeks: worst ${Math.max(...seeks)} ticks recomputed`);
ram.seek(HOUR);
let [total, worst] = [0, 0];
while (ram.ticks > 0) {
  const cost = computed(() => ram.seek(ram.ticks - 1));
  total += cost;
  worst = Math.max(worst, cost);
}
console.log(`${HOUR} steps back: mean ${(total / HOUR).toFixed(1)}, worst ${worst} ticks recomputed`);
const bare = stepBackCosts({ bytes: 1, budgetMiB: 0 });
console.log(`the same without keyframes: mean ${bare.mean.toFixed(1)}, worst ${bare.worst}`);
