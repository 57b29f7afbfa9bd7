import { say } from '../../../common/node/say.js';
import { listenToNotices } from '../../render/raster/notices.js';

/** Where a developer's notices go. While a game is on the screen, its session shows them. */
export const noticeOutput = { write: say };

/** Reports, once each, the things that a cartridge does that its author may not intend. */
export function reportNotices(): void {
  listenToNotices((message) => noticeOutput.write(message));
}
