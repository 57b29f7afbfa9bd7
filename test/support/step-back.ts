import { RAM, ROM } from 'rcade';
import { History } from '../../engine/history/history.js';
import { Copier } from '../../engine/state/copy/copier.js';

export const HOUR = 216_000;

/** A game of 1,000 objects with 8 numeric fields, all moving, after an hour. `computed` counts the ticks that some work runs. */
export function hourOfSwarm(history = {}) {
  let calls = 0;
  const member = (rng) => ({
    x: rng.next(),
    y: rng.next(),
    vx: rng.next(),
    vy: rng.next(),
    life: 9,
    age: 0,
    size: 1.5,
    kind: 2,
  });
  const rom = ROM.init({
    name: 'swarm',
    screen: { width: 8, height: 8 },
    startup: ({ rng }) => Array.from({ length: 1000 }, () => member(rng)),
    custom({ objects }) {
      calls++;
      for (const it of objects) {
        it.x += it.vx;
        it.y += it.vy;
      }
    },
  });
  const ram = RAM.init(rom, { history });
  ram.seek(HOUR);
  const computed = (work) => {
    const before = calls;
    work();
    return calls - before;
  };
  const { bytes, parts } = new Copier().save(ram.objects);
  return { ram, computed, bytes: parts.reduce((sum, part) => sum + part.bytes, bytes) };
}

/** What each of an hour's steps back recomputes. Only the size of a state bears on that, so there is no game here. */
export function stepBackCosts({ bytes, budgetMiB }) {
  const history = new History({ tick: 0, bytes }, { framerate: 60, backupDuration: 2 }, { budgetMiB });
  const run = (from, target) => {
    for (let tick = from + 1; tick <= target; tick++) history.reached(tick, target, 'normal', () => ({ tick, bytes }));
  };
  run(0, HOUR);
  let [total, worst] = [0, 0];
  for (let target = HOUR - 1; target >= 0; target--) {
    const from = history.newest(target).tick;
    history.jumpedTo(from);
    run(from, target);
    total += target - from;
    worst = Math.max(worst, target - from);
  }
  return { mean: total / HOUR, worst };
}
