// How quickly a checkpoint is written and opened, and how large it is.
import { deserialize, serialize } from 'node:v8';
import { deflateSync, inflateSync } from 'fflate';
import { RAM, ROM } from 'rcade';
import { findGame } from '../../engine/loader/find.js';
import { load } from '../../engine/loader/load.js';
import { COMPRESSION } from '../../engine/state/checkpoint/container.js';
import { assertSame, race, report, time } from './measure.js';

const MINUTE = 3600;

export async function farm() {
  const { rom } = await load(findGame('test/bench/cartridges/farm.ts'));
  const ram = RAM.init(rom, { history: false });
  let running = time(() => ram.seek(MINUTE));
  const minute = ram.checkpoint();
  running += time(() => ram.seek(60 * MINUTE));
  const hour = ram.checkpoint();
  const opening = (checkpoint) => () => RAM.init(rom, { checkpoint });
  const times = race(opening(hour), opening(minute), { calls: 2 });
  assertSame(opening(hour)().hash(), ram.hash());
  report('opening an hour of the farm', 'a minute of it', times, { within: 2 });
  const againstTicks = { ours: times.ours, theirs: times.ours.map(() => running) };
  report('opening an hour of the farm', 'running its ticks', againstTicks, { better: 20 });
  report('its checkpoint', 'the target', { ours: [hour.length], theirs: [200_000] }, { within: 1, unit: 'bytes' });
}

export function plainObjects() {
  const thing = (rng, id) => ({
    id,
    x: 320 * rng.next(),
    y: 180 * rng.next(),
    hp: rng.int(0, 99),
    kind: rng.pick(['bat', 'rat']),
    alive: true,
  });
  const startup = ({ rng }) => Array.from({ length: 20_000 }, (_, id) => thing(rng, id));
  const rom = ROM.init({ name: 'plain', screen: { width: 8, height: 8 }, startup, custom() {} });
  const ram = RAM.init(rom, { history: false });
  const [write, writeV8] = [() => ram.checkpoint(), () => deflateSync(serialize(ram.objects), COMPRESSION)];
  const [checkpoint, packed] = [write(), writeV8()];
  const [read, readV8] = [
    () => RAM.init(rom, { checkpoint, history: false }).objects,
    () => deserialize(inflateSync(packed)),
  ];
  assertSame(read(), readV8());
  report('writing 20000 plain objects', '`v8.serialize` and DEFLATE', race(write, writeV8, { calls: 2 }), {
    within: 2,
  });
  report('reading them', 'inflating and `v8.deserialize`', race(read, readV8, { calls: 3 }), { within: 2 });
}
