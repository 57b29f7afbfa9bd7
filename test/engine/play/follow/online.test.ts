import { expect, test } from 'vitest';
import { Feed } from '../../../../engine/play/follow/feed.js';
import { OnlineTarget } from '../../../../engine/play/follow/online.js';
import { FileFollower } from '../../../../inputs/files/follow.js';
import { Folder } from '../../../support/folder.js';
import { HEADER } from '../../../support/games.js';
import { brawl, Network } from '../../../support/network.js';

const EPOCH = 1_800_000_000;

/** A match of two, in which the second player follows a file. */
function scripted(text) {
  const rom = brawl();
  const folder = new Folder({ 'script.csv': text });
  const network = new Network(rom, { players: 2 });
  const host = network.join();
  network.run(0.3);
  const { match } = network.join();
  const [notices, quits] = [[], []];
  const target = new OnlineTarget(match, rom, {
    now: () => network.time,
    date: () => EPOCH + network.time,
    notify: (message) => notices.push(message.replace(folder.path('script.csv'), 'script.csv')),
    quit: () => quits.push(match.inputTick),
  });
  const feed = new Feed(new FileFollower(folder.path('script.csv')), target);
  const run = (seconds) => network.run(seconds, (peer) => peer.match === match && feed.update());
  return {
    notices,
    quits,
    run,
    save(saved) {
      folder.write('script.csv', saved);
      run(1);
    },
    /** The script's rows, as the other player has them. */
    received: () =>
      [...host.match.run.ram.inputs]
        .filter(({ player, event }) => player === 2 && event !== 'join')
        .map(({ tick, value }) => `${tick} ${value}`),
  };
}

test('saving a script with a bad row again does not send its last input twice', () => {
  const rows = 'x,1,tap,up\n20,1,tap,up\n30,1,text,last\n';
  const { run, save, received, notices } = scripted(HEADER + rows);
  run(2);
  save(HEADER.toUpperCase() + rows);
  expect(received()).toEqual(['20 up', '30 last']);
  expect(notices).toEqual(['script.csv:2: a tick is a whole number from 0 up, not "x".']);
});

test('a save can correct, add and remove rows that have not been sent, but cannot take one back', () => {
  const { run, save, received, notices } = scripted(`${HEADER}20,1,tap,up\n200,1,tap,upp\n210,1,text,gone\n`);
  run(2);
  save(`${HEADER}190,1,text,new\n200,1,tap,up\n`);
  run(2);
  expect(received()).toEqual(['20 up', '190 new', '200 up']);
  expect(notices).toEqual([
    'script.csv:3: brawl has no action "upp". Did you mean "up"?',
    'script.csv:2: the row that was here has already been sent. Online, it cannot be taken back.',
  ]);
});

test('timestamps count from the start of the match, for /quit too, and old dates are left out', () => {
  const { run, received, notices, quits } = scripted(
    `timestamp,text\n${EPOCH - 9},x\n${EPOCH - 5},/quit\n0.512,y\n0.505,z\n1,/pause\n2,/quit\n`,
  );
  run(4);
  expect([received(), quits]).toEqual([['32 y', '32 z'], [121]]);
  expect(notices).toEqual([
    'script.csv:2: rows stamped before this run began are left out.',
    'script.csv:6: online, the only commands are /start and /quit, not "/pause".',
  ]);
});
