// A frame with an input 8 ticks late, beside the rollback loop that a good engineer would write on a library. Each peer
// keeps only the confirmed state. It advances that by one tick in place, and runs the 8 predicted ticks on a copy of it.
import { create } from 'mutative';
import { RAM } from 'rcade';
import rfdc from 'rfdc';
import { assertSame, race, report } from './measure.js';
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

export function peers(world, peer, better) {
  const { label, rom, freshTick, calls } = WORLDS[world]();
  const ram = RAM.init(rom);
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
  const times = race(lateFrames(ram), theirs, { calls: peer === 'mutative' ? 20 : calls, rounds: 11 });
  assertSame(ram.objects, shown);
  report(`a late frame: ${label}`, `\`${peer}\``, times, { better });
}
