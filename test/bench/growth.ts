// Ten times the work should take ten times the time and memory.

import { RAM } from 'rcade';
import { Machine } from '../../engine/core/machine.js';
import { findGame } from '../../engine/loader/find.js';
import { load } from '../../engine/loader/load.js';
import { HashedRun } from '../../engine/replay/hashed-run.js';
import { replayWith } from './files.js';
import { heldBytes, race, report } from './measure.js';
import { sleeping, swarm } from './workloads.js';

function weigh(make) {
  const before = heldBytes();
  const kept = make();
  return [kept && heldBytes() - before];
}

function compare(measure, rival, [large, small], rounds) {
  report(`time: ${measure}`, rival, race(large, small, { calls: 1, theirCalls: 3, rounds, warmUp: 1 }), { within: 12 });
  report(`memory: ${measure}`, rival, { ours: weigh(large), theirs: weigh(small) }, { within: 12, unit: 'bytes' });
}

/** A row on every seventh tick, each of them 6 ticks late, so that rollbacks cross every kind of saved state. */
function playOn(ram, ticks) {
  for (let tick = ram.ticks, end = tick + ticks; tick < end; tick++) {
    if (tick % 7 === 6) ram.input({ tick: tick - 6, player: 2, event: 'tap', value: 'push' });
    ram.seek(tick + 1);
  }
  return ram;
}

const playing = (rom, ticks) => () => playOn(RAM.init(rom), ticks);

export function objects() {
  compare(
    '1800 ticks with rollbacks, 10000 objects',
    '1000 objects',
    [10_000, 1000].map((count) => playing(swarm(count), 1800)),
    3,
  );
}

export function sleepers() {
  const runs = [sleeping(200, 20_000), sleeping(20, 2000)].map(({ rom }) => playing(rom, 1800));
  compare('1800 ticks with rollbacks, sleeping, 200 of 20000', '20 of 2000', runs, 3);
}

export async function moduleState() {
  const loading = (size) => async () => {
    Object.assign(process.env, { TABLE: 'module', TABLE_SIZE: size });
    return playOn(RAM.init((await load(findGame('test/bench/cartridges/table.ts'))).rom), 60);
  };
  // The first load also brings in the compile step.
  await loading(1)();
  const [rams, bytes] = [[], []];
  for (const size of [50_000, 5000]) {
    const before = heldBytes();
    rams.push(await loading(size)());
    bytes.push([heldBytes() - before]);
  }
  const [measure, rival] = ['600 ticks with rollbacks, 50000 objects in a module', '5000 objects'];
  const times = race(...rams.map((ram) => () => playOn(ram, 600)), { calls: 1, theirCalls: 3, rounds: 3, warmUp: 1 });
  report(`time: ${measure}`, rival, times, { within: 12 });
  report(`memory: ${measure}`, rival, { ours: bytes[0], theirs: bytes[1] }, { within: 12, unit: 'bytes' });
}

export function ticks() {
  compare(
    '216000 ticks with rollbacks, 100 objects',
    '21600 ticks',
    [216_000, 21_600].map((count) => playing(swarm(100), count)),
    3,
  );
}

export function rows() {
  compare(
    'reading 1000000 rows',
    '100000 rows',
    [1_000_000, 100_000].map((count) => replayWith(count)),
    3,
  );
}

export function age() {
  const rom = swarm(100);
  // With a hash a second, as a run that is being recorded has.
  const [old, young] = [2_160_000, 600].map((ticks) => playOn(new HashedRun(Machine.start(rom)).ram, ticks));
  const times = race(
    () => playOn(old, 1800),
    () => playOn(young, 1800),
    { calls: 1 },
  );
  report('1800 ticks with rollbacks, ten hours into a run', 'in its first quarter of an hour', times);
}
