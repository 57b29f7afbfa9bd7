// What module state costs a late frame.
import { RAM } from 'rcade';
import { bundle, bundleAsWritten } from '../../engine/loader/bundle.js';
import { findGame } from '../../engine/loader/find.js';
import { instantiate, load } from '../../engine/loader/load.js';
import { readReplay } from '../../engine/loader/open-replay.js';
import { assertSame, race, report } from './measure.js';
import { LATE, lateFrames } from './workloads.js';

/** Without the compile step a game has no module state, and these games keep no closures, so they still run. */
export async function gameModules(game) {
  const roms = [];
  for (const make of [bundle, bundleAsWritten]) roms.push((await instantiate(await make(findGame(game)))).rom);
  const { seed, settings, rows, ticks } = readReplay(`games/${game}/demo.csv`, roms[0]);
  const rams = roms.map((rom) => RAM.init(rom, { seed, settings }));
  const [ours, theirs] = rams.map((ram) => {
    ram.inputs.replace(rows);
    ram.seek(LATE);
    // None of these games reads the pointer, so the late row leaves the demo as it is.
    return () => {
      const present = ram.ticks;
      ram.input({ tick: present - LATE, event: 'point', value: `${present % 8} 0` });
      ram.seek(present + 1);
    };
  });
  const times = race(ours, theirs, {
    calls: Math.floor((Math.min(ticks, 3000) - 2 * LATE) / 25),
    rounds: 15,
    warmUp: 10,
  });
  assertSame(rams[0].hash(), rams[1].hash());
  report(`a late frame of \`${game}\``, 'with no module state', times, { within: 1.1 });
}

export async function table(place) {
  const other = place === 'module' ? 'ram' : 'none';
  const rams = [];
  for (const where of [place, other]) {
    process.env.TABLE = where;
    rams.push(RAM.init((await load(findGame('test/bench/cartridges/table.ts'))).rom));
  }
  const times = race(...rams.map((ram) => lateFrames(ram)), { calls: place === 'module' ? 20 : 500 });
  assertSame(rams[0].objects.x, rams[1].objects.x);
  const [measure, rival] = place === 'module' ? ['a table', 'asleep in `ram.objects`'] : ['a frozen table', 'no table'];
  report(`a late frame with ${measure} of 20000 objects in a module`, rival, times, { within: 1.05 });
}
