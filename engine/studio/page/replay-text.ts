import { parseDocument } from '../../../inputs/csv/document.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import { replayOf } from '../../replay/load.js';
import type { ReplayText } from '../protocol.js';

export function parseReplay({ name, text }: ReplayText, rom: AnyROM): Replay {
  return replayOf(parseDocument(name, new TextEncoder().encode(text)), rom);
}
