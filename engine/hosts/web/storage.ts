import { UserError } from '../../../common/errors.js';
import { parseDocument } from '../../../inputs/csv/document.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import type { Storage } from '../../play/session.js';
import { scaled, screenshotScale } from '../../render/scale.js';
import { replayOf, versionMismatch } from '../../replay/load.js';
import { download } from './dom.js';
import { paintCanvas } from './view.js';

/** How many left timelines a page keeps. */
const MAX_ABANDONED = 5;

/** A page in a sandboxed frame may be denied storage, and then what it saves lasts until it is closed. */
const unstored = new Map<string, string>();

function store(key: string, text: string): string {
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
    return 'this browser';
  } catch {
    unstored.set(key, text);
    return 'this tab, until it is closed';
  }
}

function recall(key: string): string | undefined {
  try {
    return unstored.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function downloadReplay(name: string, text: string): void {
  download(name, new Blob([text], { type: 'text/csv' }));
}

/** A replay that this page's cartridge can play. */
export function readReplay(name: string, bytes: Uint8Array, rom: AnyROM): Replay {
  const replay = replayOf(parseDocument(name, bytes), rom);
  const wrong =
    replay.game === rom.name
      ? versionMismatch(replay, rom)
      : `it is a replay of ${replay.game}, and this page plays ${rom.name}.`;
  if (wrong) throw new UserError(`${name}: ${wrong}`);
  return replay;
}

export class PageStorage implements Storage {
  /** The timelines that were left, newest last, as CSV. */
  readonly abandoned: string[] = [];

  keepAbandoned(replay: Replay): string {
    this.abandoned.push(formatReplay(replay));
    this.abandoned.splice(0, this.abandoned.length - MAX_ABANDONED);
    return 'this tab, under "save cut"';
  }

  saveSlot(slot: number, replay: Replay): string {
    return store(`rcade ${replay.game} ${slot}`, formatReplay(replay));
  }

  loadSlot(slot: number, rom: AnyROM): Replay {
    const text = recall(`rcade ${rom.name} ${slot}`);
    if (text === undefined) throw new UserError(`Slot ${slot} is empty.`);
    return readReplay(`slot ${slot}`, new TextEncoder().encode(text), rom);
  }

  saveScreenshot: Storage['saveScreenshot'] = (screen, { name, palette }) => {
    const canvas = document.createElement('canvas');
    paintCanvas(canvas, scaled(screen, screenshotScale(screen)), palette);
    canvas.toBlob((picture) => picture && download(`${name}.png`, picture));
    return 'your downloads';
  };
}
