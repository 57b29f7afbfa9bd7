import { expect, test } from 'vitest';
import { OnlineKeeper } from '../../../../engine/play/progress/online-keeper.js';
import { Progress } from '../../../../engine/play/progress/progress.js';
import { DirectNetwork } from '../../../support/direct.js';
import { romOf, straight } from '../../../support/games.js';
import { Network } from '../../../support/network.js';
import { MemoryStore } from '../../../support/store.js';

/** Up wins a coin, unless another player holds left. `met` has the coins that each player came with. */
const rom = romOf({
  players: 3,
  saveData: { coins: 0, name: '', medals: [0] },
  startup: ({ players }) => ({ atStart: players.map(({ saveData }) => saveData.coins), met: {} }),
  custom({ objects, players }) {
    const isBlocked = players.some(({ held }) => held.left);
    for (const { number, present, actions, saveData } of players) {
      if (present) objects.met[number] ??= saveData.coins;
      if (actions.up && !isBlocked) saveData.coins++;
    }
  },
});

const firstTickOf = ({ match }) => match.run.machine.timeline.firstTick;

function room(players, Kind = Network) {
  const network = new Kind(rom, { players, ticks: 600 });
  const join = (saved, options = {}) => {
    const store = new MemoryStore({ save: JSON.stringify(saved) });
    const peer = network.join({ latency: 0.075, ...options });
    const services = { now: () => network.time, notify() {} };
    const keeper = new OnlineKeeper(peer.match, new Progress(rom, store, () => '2026-03-01 14:25:30'), services);
    const update = peer.match.update.bind(peer.match);
    peer.match.update = () => [update(), peer.match.ending || keeper.update()];
    return Object.assign(peer, { store, keeper });
  };
  const finish = () => {
    const rams = network.finish();
    for (const { keeper } of network.peers) keeper?.finish();
    const hash = straight(rom, [...rams.findLast((_, at) => !firstTickOf(network.peers[at])).inputs], 600, {
      seed: network.spec.seed,
    }).hash();
    for (const { match } of network.peers.filter(({ match }) => match.ending.code !== 'replaced'))
      expect(match.run.ram.hash()).toBe(hash);
    return rams.at(-1);
  };
  return { network, join, finish };
}

test("each player's save data arrives with them, and each machine stores only its own", () => {
  const { network, join, finish } = room(3);
  const peers = [join({ coins: 10 })];
  network.run(1);
  peers.push(join({ coins: 20 }, { latency: 0.2 }));
  network.run(1);
  peers[0].match.requestStart();
  network.run(3);
  peers.push(join({ coins: 30 }), join({ coins: 40 }, { hello: { spectate: true } }));
  network.run(2);
  for (const index of [1, 2, 2]) {
    peers[index].act('tap', 'up');
    network.run(0.2);
  }
  expect(finish().objects).toEqual({ atStart: [10, 20, 0], met: { 1: 10, 2: 20, 3: 30 } });
  expect(peers.map(({ store }) => [store.saved.coins, store.copies.length])).toEqual([
    [10, 0],
    [21, 0],
    [32, 0],
    [40, 0],
  ]);
});

test('a player who begins from a checkpoint brings their save data, and keeps what they earn', () => {
  const { network, join, finish } = room(2);
  const host = join({ coins: 10 });
  network.run(1);
  host.match.requestStart();
  const late = network.run(6) && join({ coins: 20 });
  network.run(2);
  late.act('tap', 'up');
  expect(finish().objects.met).toEqual({ 1: 10, 2: 20 });
  expect([firstTickOf(late) > 0, late.store.saved.coins]).toEqual([true, 21]);
});

test('what a wrong prediction has earned is never stored', () => {
  const { network, join, finish } = room(2);
  const [first, second] = [join({ coins: 1 }), join({ coins: 2 }, { latency: 0.4 })];
  network.run(4);
  second.act('press', 'left');
  network.run(0.1);
  first.act('tap', 'up');
  network.run(0.2);
  expect(first.match.run.ram.saveData.coins).toBe(2);
  finish();
  expect(first.store.writes).toEqual([]);
});

test("what a false direct row has earned is never stored, or sent along with another tab's change", () => {
  const { network, join, finish } = room(2, DirectNetwork);
  const [first, liar] = [join({ coins: 1 }), join({}, { latency: 0.4 })];
  network.run(4);
  liar.act('press', 'left');
  network.run(1);
  const release = [liar.match.present + 10, 0, 'release', 'left'];
  liar.forge = ([time, echo]) => [[time, echo, [release]]];
  network.run(0.4);
  first.act('tap', 'up');
  network.run(0.15);
  expect(first.match.run.ram.saveData.coins).toBe(2);
  first.store.items.save = '{"coins":1,"name":"other tab"}';
  first.keeper.progress.read();
  finish();
  expect(first.store.saved).toMatchObject({ coins: 1, name: 'other tab' });
  const saves = first.sent
    .flatMap(([kind, ...rows]) => (kind === 'rows' ? rows : []))
    .filter((row) => row[1] === 'save');
  expect(saves.map(([, , json]) => JSON.parse(json).coins)).toEqual([1, 1]);
});

test('a reloaded tab does not earn its past again, and what another tab stores enters the match', () => {
  const { network, join, finish } = room(2);
  const [first] = [join({ coins: 1 }), join({})];
  network.run(2);
  first.act('tap', 'up');
  network.run(2);
  const again = join(first.store.saved, { hello: { secret: first.hello.secret } });
  network.run(2);
  again.store.items.save = '{"coins":2,"name":"other tab"}';
  network.run(1);
  again.act('tap', 'up');
  expect([finish().saveData, again.store.saved]).toEqual(Array(2).fill({ coins: 3, name: 'other tab', medals: [0] }));
  expect([again.store.copies, again.sent.filter(([kind]) => kind === 'rows').length]).toEqual([[], 3]);
});

test("a peer's save data is held to the types of the defaults, and to the limit", () => {
  const { network, join, finish } = room(3);
  const peers = [join({ name: '語'.repeat(63_000) }), ...[2, 3].map(() => network.join({ latency: 0.1 }))];
  network.run(2);
  peers[1].act('save', '{"coins":"many","name":"kept","medals":[1,{}],"extra":1}');
  peers[2].act('save', JSON.stringify({ extra: 'x'.repeat(63_985) }));
  const [first, ...others] = finish().players.map(({ saveData }) => saveData);
  expect(first.name).toHaveLength(63_000);
  expect(others).toEqual([{ coins: 0, name: 'kept', medals: [1, 0], extra: 1 }, rom.saveData]);
});
