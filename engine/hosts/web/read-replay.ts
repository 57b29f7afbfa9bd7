import { UserError } from '../../../common/errors.js';
import { factOf, hasHeader, parseDocument } from '../../../inputs/csv/document.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import { replayOf } from '../../replay/load.js';
import { versionMismatch } from '../../replay/start.js';

/** Reads a replay, and throws a UserError if this cartridge cannot play it. A savestate is judged when it is opened. */
export function readReplay(name: string, content: Uint8Array | string, rom: AnyROM, isSavestate = false): Replay {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  if (!hasHeader(bytes))
    throw new UserError(`${name}: this is not a replay. A replay is the .csv file that "save replay" makes.`);
  const document = parseDocument(name, bytes);
  if (isSavestate) return replayOf(document, rom);
  const game = factOf(document, 'game')?.value ?? rom.name;
  if (game !== rom.name) throw new UserError(`${name} is a replay of ${game}, and this page plays ${rom.name}.`);
  const replay = replayOf(document, rom);
  const mismatch = versionMismatch(replay, rom);
  if (mismatch) throw new UserError(`${name}: ${mismatch}`);
  return replay;
}
