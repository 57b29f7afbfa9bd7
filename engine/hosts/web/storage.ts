import { catchUserError, locate, UserError } from '../../../common/errors.js';
import { factOf, parseDocument } from '../../../inputs/csv/document.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import type { Storage } from '../../play/session.js';
import type { Bitmap } from '../../render/bitmap.js';
import { scaled, screenshotScale } from '../../render/scale.js';
import { replayOf, versionMismatch } from '../../replay/load.js';
import { paintCanvas } from './canvas.js';
import { create } from './dom.js';
import type { Downloads } from './downloads.js';
import { withStorage } from './progress.js';

/** How many abandoned timelines a page keeps. */
const MAX_ABANDONED = 5;

/** Reads a replay, and throws a UserError if this cartridge cannot play it. */
export function readReplay(name: string, content: Uint8Array | string, rom: AnyROM): Replay {
  const document = parseDocument(name, typeof content === 'string' ? new TextEncoder().encode(content) : content);
  const game = factOf(document, 'game')?.value ?? rom.name;
  if (game !== rom.name) throw new UserError(`${name} is a replay of ${game}, and this page plays ${rom.name}.`);
  const replay = replayOf(document, rom);
  const mismatch = versionMismatch(replay, rom);
  if (mismatch) throw new UserError(`${name}: ${mismatch}`);
  return replay;
}

/** What a session in a page saves and loads. */
export class PageStorage implements Storage {
  /** The timelines that were cut off, newest last. */
  readonly abandoned: Replay[] = [];
  readonly #downloads: Downloads;
  /** The savestates that the browser's storage refused. */
  readonly #unstored = new Map<string, string>();

  constructor(downloads: Downloads) {
    this.#downloads = downloads;
  }

  /** The menu offers them. A notice after every rewind would only be in a player's way. */
  keepAbandoned(replay: Replay): undefined {
    this.abandoned.push(replay);
    this.abandoned.splice(0, this.abandoned.length - MAX_ABANDONED);
  }

  saveSlot(slot: number, replay: Replay): string {
    const [key, text] = [keyOf(replay.game, slot), formatReplay(replay)];
    this.#unstored.set(key, text);
    locate(`Slot ${slot} lasts only until this page is closed`, () => withStorage((it) => it.setItem(key, text)));
    this.#unstored.delete(key);
    return 'this browser';
  }

  loadSlot(slot: number, rom: AnyROM): Replay {
    const key = keyOf(rom.name, slot);
    const text = this.#unstored.get(key) ?? catchUserError(() => withStorage((storage) => storage.getItem(key)));
    if (!text) throw new UserError(`Slot ${slot} is empty.`);
    return readReplay(`Slot ${slot}`, text, rom);
  }

  saveScreenshot(screen: Bitmap, { name, palette }: AnyROM): undefined {
    const canvas = create('canvas');
    paintCanvas(canvas, scaled(screen, screenshotScale(screen)), palette);
    this.#downloads.picture(`${name}.png`, canvas);
  }
}

/** Players have savestates under these keys, so the form must not change. */
function keyOf(game: string, slot: number): string {
  return `rcade ${game} ${slot}`;
}
