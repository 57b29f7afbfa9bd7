// A frame with an input 8 ticks late, beside the rollback loop that a good engineer would write on a library. Each peer
// keeps only the confirmed state. It advances that by one tick in place, and runs the 8 predicted ticks on a copy of it.
import { execFileSync } from 'node:child_process';
import { create } from 'mutative';
import { RAM } from 'rcade';
import rfdc from 'rfdc';
import { LAYOUTS } from './layouts.js';
import { assertSame, quantile, race, report, wallTime } from './measure.js';
import { firstObjects, LATE, lateFrames, pushedOn, WORLDS } from './workloads.js';

/** `proto` skips the test for own properties, which is rfdc's fastest setting. */
const clone = rfdc({ proto: true });

const PEERS = {
  rfdc(confirmed, predict) {
    const copy = clone(confirmed);
    predict(copy);
    return copy;
  },
  // One draft serves all 8 ticks.
  mutative: (confirmed, predict) => create(confirmed, predict),
};

/** With a `layout`, rcade's side holds the same world in that form. The peer's side always has plain objects. */
function racePeer(world, peer, { clock, layout } = {}) {
  const { label, rom, freshTick, calls } = WORLDS[world]();
  const ram = RAM.init(layout?.romFor(rom) ?? rom);
  const confirmed = firstObjects(rom);
  const [confirm, guess] = [freshTick(), freshTick()];
  let [frame, shown] = [0, confirmed];
  const theirs = () => {
    const heard = frame++ - LATE;
    if (heard >= 0) confirm(confirmed, pushedOn(heard));
    shown = PEERS[peer](confirmed, (state) => {
      for (let tick = Math.max(0, heard + 1); tick < frame; tick++) guess(state, heard >= 0 && pushedOn(heard));
    });
  };
  const times = race(lateFrames(ram), theirs, { calls: peer === 'mutative' ? 20 : calls, rounds: 11, clock });
  assertSame(layout?.plain(ram.objects) ?? ram.objects, shown);
  return { label, ...times };
}

export function peers(world, peer, better) {
  const times = racePeer(world, peer);
  report(`a late frame: ${times.label}`, `\`${peer}\``, times, { better });
}

export function laidOut(name) {
  const times = racePeer('asleep', 'mutative', { layout: LAYOUTS[name] });
  report(`a late frame: ${times.label}, ${name}`, '`mutative` on plain objects', times, { better: 1 });
}

/** A player gets one process, so this looks at the worst of ten. Each is this program again, running this row. */
export function processes() {
  if (process.env.RCADE_BENCH_CHILD) return console.log(JSON.stringify(racePeer('swarm', 'rfdc', { clock: wallTime })));
  const env = { ...process.env, RCADE_BENCH_CHILD: '1' };
  const runs = Array.from({ length: 10 }, () => {
    const { ours, theirs } = JSON.parse(execFileSync(process.execPath, [process.argv[1]], { env }));
    return { ours: [quantile(ours, 0.5)], theirs: [quantile(theirs, 0.5)] };
  }).sort((a, b) => a.theirs[0] / a.ours[0] - b.theirs[0] / b.ours[0]);
  const all = { ours: runs.flatMap(({ ours }) => ours), theirs: runs.flatMap(({ theirs }) => theirs) };
  report('a late frame by the wall clock: swarm, 1000, in ten processes', '`rfdc`', all, { better: 1.8 });
  report('the slowest of those processes', '`rfdc`', runs[0], { better: 1.3 });
}
