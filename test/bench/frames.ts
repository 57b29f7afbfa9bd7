import { RollbackNetcode } from 'netplayjs/src/netcode/rollback';
import { NetplayInput, NetplayPlayer, NetplayState } from 'netplayjs/src/types';
import { RAM } from 'rcade';
import { assertSame, cpuTime, race, report, time } from './measure.js';
import { firstObjects, freshUpdate, lateFrames, pushedOn, swarm } from './workloads.js';

function netplayOf(rom) {
  const update = freshUpdate();
  const players = [new NetplayPlayer(0, true, true), new NetplayPlayer(1, false, false)];
  class Input extends NetplayInput {
    pushed = false;
  }
  class State extends NetplayState {
    bees = firstObjects(rom).bees;
    tick(inputs) {
      update(this.bees, inputs.get(players[1]).pushed);
    }
  }
  const ignore = () => {};
  const inputs = new Map(players.map((player) => [player, new Input()]));
  const netcode = new RollbackNetcode(
    true,
    new State(),
    players,
    inputs,
    10,
    undefined,
    16,
    () => new Input(),
    ignore,
    ignore,
  );
  // Its frame n + 1 is the state after our tick n.
  return {
    netcode,
    hear: (tick) => netcode.onRemoteInput(tick + 1, players[1], Object.assign(new Input(), { pushed: pushedOn(tick) })),
  };
}

export function frames(late, kind) {
  const rom = swarm(1000, kind);
  const ram = RAM.init(rom);
  const { netcode, hear } = netplayOf(rom);
  // The race is too short for rcade's side to be optimized in, so another RAM plays first.
  time(lateFrames(RAM.init(rom), late), 3000);
  const ours = lateFrames(ram, late);
  const theirs = () => {
    const ticks = netcode.currentFrame();
    if (ticks >= late) hear(ticks - late);
    netcode.tick();
    // It forgets old frames only after a rollback, and would be slowed by searching them.
    if (late === 0) netcode.history.splice(0, netcode.history.length - 1);
  };
  const times = race(ours, theirs, { calls: late > 0 ? 30 : 90, rounds: 7 });
  assertSame(JSON.stringify(ram.objects.bees), JSON.stringify(netcode.state.bees));
  const measure = late > 0 ? 'a late frame' : 'a frame with no late input';
  report(`${measure}: swarm, 1000 ${kind}`, 'netplayjs', times, { better: late > 0 ? 100 : 60 });
}

export function headless(kind) {
  const rom = swarm(1000, kind);
  const [ram, { bees }, update] = [RAM.init(rom, { history: false }), firstObjects(rom), freshUpdate()];
  const times = race(
    () => ram.tick(),
    () => update(bees, false),
    { calls: 5000 },
  );
  assertSame(ram.objects.bees, bees);
  report(`a headless tick, 1000 ${kind}`, 'a bare loop', times, { within: 1.15 });
}

/** The late row lands on every phase of the stores' periods in turn, since 61 shares no factor with them. */
export function secondLate(kind) {
  const rom = swarm(10_000, kind);
  const [ram, { bees }, update] = [RAM.init(rom), firstObjects(rom), freshUpdate()];
  const times = { ours: [], theirs: [] };
  for (let round = -1; round < 5; round++) {
    let [ours, theirs] = [0, 0];
    for (let phase = 0; phase < 60; phase++) {
      const present = ram.ticks + 61;
      while (ram.ticks < present) ram.tick();
      update(bees, false);
      const start = cpuTime();
      ram.input({ tick: present - 60, player: 2, event: 'tap', value: 'push' });
      ram.seek(present);
      const middle = cpuTime();
      for (let tick = 0; tick < 60; tick++) update(bees, tick === 0);
      ours += middle - start;
      theirs += cpuTime() - middle;
    }
    if (round < 0) continue;
    times.ours.push(ours / 60);
    times.theirs.push(theirs / 60);
  }
  assertSame(ram.objects.bees, bees);
  report(`an input 1 s late, back in the present, 10000 ${kind}`, '60 ticks in a bare loop', times, { within: 2.8 });
}
