import { say } from '../../../common/node/say.js';
import { placesOf } from '../../loader/places.js';
import { listenToNotices } from '../../render/raster/notices.js';
import { running } from '../../state/index.js';
import { share } from '../../state/marks.js';

/** Where a developer's notices go. While a game is on the screen, its session shows them. */
export const noticeOutput = { write: say };

/**
 * Reports, once each, the things that a cartridge does that its author may not intend.
 * Call it before the cartridge loads.
 */
export function reportNotices(): void {
  listenToNotices((message) => noticeOutput.write(message));
  const { random } = Math;
  let hasWarned = false;
  Math.random = share((): number => {
    if (running.inGame && !hasWarned) {
      hasWarned = true;
      const place = placesOf(new Error())[0] ?? 'the game';
      const advice = 'Use ram.rng, or set deterministicGlobals: true in the ROM.';
      noticeOutput.write(
        `${place}: Math.random gives other numbers on every run, so this run will not replay. ${advice}`,
      );
    }
    return random();
  });
}
