import { expect, test } from 'vitest';
import { OnlineSession } from '../../../engine/play/online.js';
import { brawl, Network } from '../../support/network.js';

/** The second player's session in a match that has begun. */
function playing(rom = brawl()) {
  const network = new Network(rom, { players: 2 });
  network.join();
  const { match } = network.run(0.3).join();
  network.run(2.5);
  const calls = [];
  const session = new OnlineSession(match, {
    now: () => network.time,
    link: 'the link',
    notify() {},
    toggleFullscreen: () => calls.push('fullscreen'),
    onQuit: () => calls.push('quit'),
  });
  const wait = (seconds, each) =>
    network.run(seconds, (peer) => {
      if (peer.match !== match) return;
      each?.();
      session.update();
    });
  const tap = (key) => [true, false].map((down) => session.hear({ type: 'key', key, down }));
  const rows = (event) => [...match.run.ram.inputs].filter((row) => row.player === 2 && row.event === event);
  wait(0.1);
  return { session, calls, wait, tap, rows, ram: match.run.ram };
}

test('Escape closes the help, and quits only when the help is closed', () => {
  const { session, calls, tap } = playing();
  tap('f1');
  tap('escape');
  expect([session.frame(true).panel, calls]).toEqual([[], []]);
  tap('escape');
  expect(calls).toEqual(['quit']);
});

test('a button that is held while the pointer moves toggles its control once', () => {
  const { session, calls } = playing();
  for (const name of ['help', 'fullscreen'])
    for (const down of [true, true, false]) session.hear({ type: 'control', name, down });
  expect([session.frame(true).panel.length > 0, calls]).toEqual([true, ['fullscreen']]);
});

test('a move after a click in the same tick leaves the click where it was made', () => {
  const { session, wait, tap, ram } = playing(
    brawl({
      keybinds: { 'mouse-left': 'click' },
      startup: () => [],
      custom: ({ objects, players: [, { actions, pointer }] }) => actions.click && objects.push(pointer.x),
    }),
  );
  session.hear({ type: 'point', x: 3, y: 0 });
  tap('mouse-left');
  session.hear({ type: 'point', x: 7, y: 0 });
  wait(0.5);
  expect([ram.objects, ram.player(2).pointer.x]).toEqual([[3], 7]);
});

test('a stick that never stops moving makes 20 rows a second, and its last position arrives', () => {
  const { session, wait, rows, ram } = playing(brawl({ custom: (ram) => ram.sticks.right }));
  let moves = 0;
  wait(2, () => session.hear({ type: 'stick', pad: 0, side: 'right', x: (++moves % 31) + 1, y: 0 }));
  expect(rows('stick').length).toBeCloseTo(40, -0.7);
  session.hear({ type: 'stick', pad: 0, side: 'right', x: -16, y: 32 });
  wait(0.5);
  expect(ram.player(2).sticks.right).toEqual({ x: -0.5, y: 1 });
});
