import { expect, test } from 'vitest';
import { OnlineSession } from '../../../engine/play/online-session.js';
import { romOf } from '../../support/games.js';
import { Network } from '../../support/network.js';
import { recordingSpeaker, tonesIn } from '../../support/tones.js';

/** Seat 2 is knocked out on tick 300 unless it blocks. Returns what seat 1 hears, and the ticks on which it shows a banner. */
function knockout(options, blocks) {
  const banners = [];
  const rom = romOf({
    players: 2,
    sounds: { ko: 'step=1500 a5' },
    custom(ram) {
      if (ram.ticks !== 300 || ram.player(2).held.up) return;
      ram.objects.knockedOutAt = ram.ticks;
      ram.play('ko', options);
    },
    draw: (scene, ram) => ram.objects.knockedOutAt < scene.confirmedTicks && banners.push(ram.ticks),
  });
  const network = new Network(rom, { players: 2 });
  const own = network.join({ latency: 0.075 });
  const other = network.run(1).join({ latency: 0.075 });
  network.run(1);
  const session = new OnlineSession(own.match, { now: () => network.time, link: '', notify() {} });
  const speaker = recordingSpeaker(() => network.time);
  session.start(speaker);
  let willBlock = blocks;
  network.run(9, (peer) => {
    if (peer === own) session.frame(session.update());
    if (peer !== other || !willBlock || other.match.inputTick < 299) return;
    willBlock = false;
    other.act('press', 'up');
  });
  return { heard: tonesIn(speaker.samples), banners };
}

test('at 150 ms, a knockout that was predicted and then undone is heard only until the correction', () => {
  const { heard, banners } = knockout({}, true);
  expect([heard.length, banners]).toEqual([1, []]);
  expect(heard[0].seconds).toBeLessThan(0.2);
});

test('a confirmed knockout is never heard if it is undone, and is otherwise heard whole, with its banner', () => {
  expect(knockout({ confirmed: true }, true).heard).toEqual([]);
  const [predicted] = knockout({}, false).heard;
  const { heard, banners } = knockout({ confirmed: true }, false);
  expect(heard).toMatchObject([{ seconds: 1.5 }]);
  expect(heard[0].at - predicted.at).toBeGreaterThan(0.1);
  expect(heard[0].at - predicted.at).toBeCloseTo((banners[0] - 301) / 60, 1);
});
