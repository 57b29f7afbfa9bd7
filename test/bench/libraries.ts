// Games whose state holds closures and generators. They are loaded as the rcade command loads them, so they are compiled.
import { RAM } from 'rcade';
import { findGame } from '../../engine/loader/find.js';
import { load } from '../../engine/loader/load.js';
import { againstFrames, assertSame, race, report, time } from './measure.js';
import { LATE, lateFrames } from './workloads.js';

const romOf = async (name) => (await load(findGame(`test/bench/cartridges/${name}.ts`))).rom;

async function assertSameAsStraight(name, ram) {
  const straight = RAM.init(await romOf(name), { history: false });
  for (const row of ram.inputs) straight.input(row);
  straight.seek(ram.ticks);
  assertSame(ram.hash(), straight.hash());
}

export async function physics() {
  const [ram, alone] = [RAM.init(await romOf('physics')), RAM.init(await romOf('physics'), { history: false })];
  // By then the bodies have fallen into a heap, which the paddle keeps stirring.
  for (const each of [ram, alone]) each.seek(300);
  const times = race(lateFrames(ram), () => alone.seek(alone.ticks + LATE + 1), { calls: 20, rounds: 11 });
  await assertSameAsStraight('physics', ram);
  report('a late frame: planck with 50 bodies', 'its nine steps alone', times, { within: 2 });
}

export async function tasks() {
  const ram = RAM.init(await romOf('tasks'));
  const frame = lateFrames(ram);
  const times = Array.from({ length: 15 }, () => time(frame, 50)).slice(4);
  await assertSameAsStraight('tasks', ram);
  report('a late frame: 1000 running generators', 'a 60 Hz frame', againstFrames(times), { within: 0.125 });
}
