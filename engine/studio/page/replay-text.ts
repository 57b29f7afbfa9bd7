import { factOf, type InputDocument, parseDocument } from '../../../inputs/csv/document.js';
import { NEWEST_FORMAT, type Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import { replayOf } from '../../replay/load.js';
import type { ReplayText } from '../protocol.js';

export function parseReplay(replay: ReplayText, rom: AnyROM): Replay {
  return replayOf(documentOf(replay), rom);
}

export function formatOf(replay: ReplayText): number {
  return Number(factOf(documentOf(replay), 'format')?.value ?? NEWEST_FORMAT);
}

function documentOf({ name, text }: ReplayText): InputDocument {
  return parseDocument(name, new TextEncoder().encode(text));
}
