import { expect, test } from 'vitest';
import { openBuilt, PHONE } from '../../../support/browser.js';
import { walkerSource } from '../../../support/games.js';

/** Like iOS, this starts the audio only for a tap. */
function acceptOnlyTaps() {
  let isRunning = false;
  Object.defineProperty(AudioContext.prototype, 'state', { get: () => (isRunning ? 'running' : 'suspended') });
  AudioContext.prototype.resume = async () => {
    isRunning ||= window.event.type === 'click';
  };
}

test('where a drag does not start the audio, the player is asked for a tap', async (context) => {
  const game = walkerSource({ extra: "ram.music = 'hum';" }).replace('screen:', "sounds: { hum: 'c4' }, screen:");
  const { page } = await openBuilt(context, game, { options: PHONE, before: acceptOnlyTaps, flags: '--controls none' });
  await page.locator('.rcade').dispatchEvent('touchend');
  await page.shows(/Tap for sound/, '.notice');
  await page.locator('canvas').tap();
  await page.shows(/^$/, '.notice');
  expect(page.problems).toEqual([]);
});
