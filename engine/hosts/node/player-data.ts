import { catchUserError } from '../../../common/errors.js';
import { sha256 } from '../../../common/node/sha256.js';
import { localDate } from '../../../common/system/time.js';
import type { AnyROM } from '../../core/rom.js';
import { cartridgeOf } from '../../loader/load.js';
import { Progress } from '../../play/progress/progress.js';
import { originOf } from '../../replay/origin.js';
import { GameFiles } from '../../storage/game-files.js';
import { readStoredText } from '../../storage/stored-text.js';

/** What the data folder holds for one game. */
export interface PlayerData {
  readonly files: GameFiles;
  readonly progress: Progress;
}

/** With `fresh`, the progress starts from the defaults and is not stored. */
export function playerDataOf(rom: AnyROM, fresh = false): PlayerData {
  const entry = cartridgeOf(rom)?.bundle.entry;
  const digest = entry && sha256(catchUserError(() => readStoredText(entry)) ?? '');
  const files = new GameFiles(
    { name: rom.name, id: rom.id, entry, digest, fields: Object.keys(rom.saveData) },
    originOf(rom),
  );
  return { files, progress: new Progress(rom, fresh ? undefined : files, localDate) };
}
