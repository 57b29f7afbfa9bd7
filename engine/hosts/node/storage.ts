import { UserError } from '../../../common/errors.js';
import { createNumberedFile, replaceFile, statOf } from '../../../common/node/disk.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { readDocument } from '../../../inputs/files/read.js';
import type { Storage } from '../../play/local-session.js';
import { screenshotScale } from '../../render/raster/scale.js';
import { replayOf } from '../../replay/load.js';
import { datedPath } from '../../storage/data-folder.js';
import type { GameFiles } from '../../storage/game-files.js';
import { encodePng } from '../../tools/export/png.js';

/** Keeps a session's savestates, screenshots and abandoned timelines in the data folder. */
export const dataFolderStorage = (files: GameFiles): Storage => ({
  keepAbandoned(replay) {
    return createNumberedFile(datedPath('replays', replay.game, '-cut.csv'), formatReplay(replay));
  },

  saveSlot(slot, replay) {
    const path = files.slotPath(slot);
    replaceFile(path, formatReplay(replay), { sync: true });
    return path;
  },

  loadSlot(slot, rom) {
    const path = files.slotPath(slot);
    if (!statOf(path)) throw new UserError(`Slot ${slot} is empty.`);
    return replayOf(readDocument(path), rom);
  },

  saveScreenshot(screen, { name, palette }) {
    return createNumberedFile(
      datedPath('screenshots', name, '.png'),
      encodePng(screen, palette, screenshotScale(screen)),
    );
  },
});
