import { createHash } from 'node:crypto';
import { RAM } from 'rcade';
import { Machine } from '../../engine/core/machine.js';
import { Copier } from '../../engine/state/copy/copier.js';
import { assertSame, heldBytes, race, report } from './measure.js';
import { Bee, firstObjects, freshUpdate, KINDS, swarm, terrain, WORLDS } from './workloads.js';

const HOUR = 216_000;

const BY_HAND = {
  [KINDS[0]]: (b) => ({ x: b.x, y: b.y, vx: b.vx, vy: b.vy, age: b.age, life: b.life, size: b.size, kind: b.kind }),
  [KINDS[1]]: (b) => new Bee(b.x, b.y, b.vx, b.vy, b.age, b.life, b.size, b.kind),
};

/** Each call runs a tick too, on both sides, so that no copy is of what was copied last. */
function raceCopy(rom, copy, calls) {
  const { world } = Machine.start(rom);
  const update = freshUpdate();
  let objects = firstObjects(rom);
  const ours = () => {
    world.step([]);
    world.load(world.save());
  };
  const theirs = () => {
    update(objects.bees, false);
    objects = copy(copy(objects));
  };
  return { ...race(ours, theirs, { calls }), states: [world.objects, objects] };
}

export function copies(count, kind) {
  const [rom, measure] = [swarm(count, kind), `snapshot and restore, ${count} ${kind}`];
  const cloned = raceCopy(rom, structuredClone, Math.ceil(100_000 / count));
  // structuredClone drops the class.
  assertSame(structuredClone(cloned.states[0]), cloned.states[1]);
  report(measure, '`structuredClone`', cloned, { better: count === 1000 ? 10 : 0 });
  if (count !== 1000) return;
  const byHand = raceCopy(rom, ({ bees }) => ({ bees: bees.map(BY_HAND[kind]) }), 100);
  assertSame(...byHand.states);
  report(measure, 'a copy written by hand', byHand);
}

/** The copier looks closely at each object that is new to it. */
export function churningCopies() {
  const { world } = Machine.start(swarm(1000, KINDS[0], { churn: true }));
  const ours = () => {
    for (let tick = 0; tick < 10; tick++) world.step([]);
    world.load(world.save());
  };
  let clone = {};
  const theirs = () => {
    clone = structuredClone(structuredClone(world.objects));
  };
  const times = race(ours, theirs, { calls: 20 });
  assertSame(world.objects, clone);
  report('the same and ten ticks, as objects die and are born', '`structuredClone`', times, { better: 0 });
}

export function hashes(kind) {
  const ram = RAM.init(swarm(1000, kind));
  ram.seek(100);
  const theirs = () => createHash('sha1').update(JSON.stringify(ram.objects)).digest('hex');
  report(
    `\`ram.hash()\`, 1000 ${kind}`,
    '`JSON.stringify` and SHA-1',
    race(() => ram.hash(), theirs, { calls: 50 }),
    { better: 3 },
  );
}

/** Plays for an hour, checks some of the states that are held, and returns the bytes for each one. */
function weighHour(rom) {
  const before = heldBytes();
  const ram = RAM.init(rom);
  // A seek skips the saves that would not be kept, which makes this ten times quicker.
  ram.seek(HOUR);
  const [held, ticks] = [heldBytes() - before, ram.savestates()];
  const straight = RAM.init(rom, { history: false });
  for (const tick of ticks.filter((_, index) => index % 200 === 0)) {
    for (const each of [ram, straight]) each.seek(tick);
    assertSame(ram.hash(), straight.hash());
  }
  return { ours: [held / ticks.length], states: ticks.length };
}

export function memory(world) {
  const rom = world === 'terrain' ? terrain() : WORLDS[world]().rom;
  const { ours, states } = weighHour(rom);
  const { parts } = new Copier().save(firstObjects(rom));
  const theirs = [parts.reduce((bytes, part) => bytes + part.bytes, 0)];
  const measure = `memory for a state: an hour of ${world} (${states} states)`;
  report(measure, 'a full copy', { ours, theirs }, { better: 10, unit: 'bytes' });
}
