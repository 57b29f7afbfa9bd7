// What hashes, snapshots and checkpoints cost a world of 20,000 objects, whose ticks are quick.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { now } from '../../common/system/time.js';
import { Machine } from '../../engine/core/machine.js';
import { SPARE, until } from '../../engine/core/timeline.js';
import { load } from '../../engine/loader/load.js';
import { SavedGames } from '../../engine/play/progress/saved-games.js';
import { SlotKeeper } from '../../engine/play/progress/slot-keeper.js';
import { HashedRun } from '../../engine/replay/hashed-run.js';
import { Recording } from '../../engine/replay/recording.js';
import { CheckpointFiles } from '../../engine/storage/checkpoint-files.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import { Network } from '../support/network.js';
import { folder, rcade } from './files.js';
import { againstFrames, assertSame, quantile, report, time, wallTime } from './measure.js';

const FARM = resolve('test/bench/cartridges/farm.ts');
const [SECOND, MINUTE, HOUR] = [60, 3600, 216_000];

const farmRom = async () => (await load(FARM)).rom;
const tap = (tick) => ({ tick, player: 1, event: 'tap', value: 'tend' });

/** Three minutes of frames, recorded as a host does it. `each` is more work for a frame. */
async function recordedFrames(each = () => {}) {
  const [run, path] = [new HashedRun(Machine.start(await farmRom())), join(folder, 'recorded.csv')];
  const file = { append: (lines) => appendFileSync(path, lines), rewrite: (text) => writeFileSync(path, text) };
  const [{ ram }, recording] = [run, new Recording(run, file)];
  const frame = () => {
    const start = now();
    if (ram.ticks % 6 === 0) ram.input(tap(ram.ticks));
    ram.tick();
    run.advance(until(start + SPARE, now));
    if (ram.ticks % 25 === 0) recording.flush(ram.ticks);
    each(run.machine, start);
  };
  return Array.from({ length: 3 * MINUTE }, () => time(frame, 1, wallTime));
}

/** The same, while the game is saved to the disk every ten seconds, as `ram.saveGame` has a host do it. */
async function savingFrames() {
  const games = new SavedGames(new CheckpointFiles(join(folder, 'games')));
  const keeper = new SlotKeeper(games, { now, notify: console.error });
  const times = await recordedFrames((machine, start) => {
    if (machine.ram.ticks % (10 * SECOND) === 0) keeper.save(keeper.prepare({ kind: 'save', slot: 'farm' }, machine));
    keeper.queue.advance(start);
  });
  const { ram } = Machine.start(await farmRom(), { checkpoint: await games.load('farm') });
  assertSame(ram.ticks, 3 * MINUTE - 10 * SECOND);
  return times;
}

/** The frames of one of two players, who are 50 ms from the relay and each make ten rows a second. */
async function onlineFrames(hasVisitors = false) {
  const network = Object.assign(new Network(await farmRom(), { players: 2, ticks: 2 * MINUTE }), { step: 1 / SECOND });
  // Within a frame, the clock runs as a real one does, since the match asks it whether there is time for more work.
  let began = 0;
  const clock = () => network.time + Math.min(began ? now() - began : 0, network.step);
  const ours = network.join({ latency: 0.05, now: clock });
  const theirs = network.join({ latency: 0.05, rom: await farmRom() });
  network.run(2);
  const [times, update] = [[], ours.match.update.bind(ours.match)];
  ours.match.update = () => {
    began = now();
    times.push(time(update, 1, wallTime));
    began = 0;
  };
  const visitorsRom = await farmRom();
  for (let round = 0; round < 5; round++) {
    const visitor = hasVisitors && network.join({ rom: visitorsRom, hello: { spectate: true } });
    network.run(23, (peer) => times.length % 6 === 0 && peer.act('tap', 'tend'));
    if (visitor) assertSame(visitor.match.run.machine.timeline.firstTick > 0, round > 0);
    if (visitor) network.peers.pop().match.stop({ ok: true });
  }
  const frames = [...times];
  assertSame(...network.finish().map((ram) => ram.hash()));
  assertSame(
    [ours.match.ending.ok, theirs.match.ending.ok, ours.match.run.ram.debug.rollbacks > 0],
    [true, true, true],
  );
  return frames;
}

const WAYS = {
  alone: ['played and recorded', recordedFrames],
  online: ['online', onlineFrames],
  joining: ['online, with a checkpoint for a newcomer every 23 s', () => onlineFrames(true)],
  saving: ['with a saved game every 10 s', savingFrames],
};

/** The first ten seconds warm the code up. */
export async function farmFrames(way) {
  const [label, play] = WAYS[way];
  const frames = (await play()).slice(10 * SECOND);
  const slowest = quantile(frames, 0.999);
  report(`the farm's slowest frame in 1000, ${label}`, 'a 60 Hz frame', againstFrames([slowest]), { within: 0.25 });
  report('the slowest of them all', 'a 60 Hz frame', againstFrames([quantile(frames, 1)]));
}

function verify(replay) {
  writeFileSync(join(folder, 'farm.csv'), formatReplay(replay));
  const start = wallTime();
  const result = JSON.parse(rcade('verify', 'farm.csv', '--game', FARM, '--json').stdout);
  return { ...result, ms: wallTime() - start };
}

export async function farmVerify() {
  const run = new HashedRun(Machine.start(await farmRom(), { history: false }));
  for (let tick = 0; tick < HOUR; tick += SECOND) run.ram.input(tap(tick));
  run.ram.seek(HOUR);
  const [minute, hour] = [run.replay(MINUTE), run.replay(HOUR)];
  assertSame(verify({ ...minute, rows: [...minute.rows, tap(30 * SECOND + 1)] }).firstBad, 31 * SECOND);
  const [hashed, bare] = [verify(hour), verify({ ...hour, hashes: new Map() })];
  assertSame([hashed.matched, hashed.hash], [HOUR / SECOND, bare.hash]);
  const times = { ours: [hashed.ms], theirs: [bare.ms] };
  report('`rcade verify` of an hour of the farm', 'the same with no hashes', times, { within: 2 });
}
