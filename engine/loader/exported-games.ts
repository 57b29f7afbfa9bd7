import { locate } from '../../common/errors.js';
import { decodeText } from '../../inputs/csv/decode.js';
import { type InputDocument, parseDocument } from '../../inputs/csv/document.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import { readBytes } from '../../inputs/files/read.js';
import { parseProgressFile } from '../play/progress/progress-file.js';
import { replayOfCheckpoint } from '../replay/saved-game.js';

/** The saved games in a file of progress that a player has exported, each as a replay that is named `file#slot`. */
export function exportedGames(path: string): InputDocument[] {
  const text = decodeText(readBytes(path), path);
  return Array.from(locate(path, () => parseProgressFile(text)).games, ([slot, bytes]) =>
    parseDocument(`${path}#${slot}`, Buffer.from(formatReplay(replayOfCheckpoint(bytes)))),
  );
}
