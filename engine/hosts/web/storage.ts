import { catchUserError, locate, UserError } from '../../../common/errors.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import type { AnyROM } from '../../core/rom.js';
import type { Storage } from '../../play/local-session.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { scaled, screenshotScale } from '../../render/raster/scale.js';
import type { BrowserStore } from './browser-store.js';
import { paintCanvas } from './canvas.js';
import { create } from './dom.js';
import type { Downloads } from './downloads.js';
import { readReplay } from './read-replay.js';

/** How many abandoned timelines a page keeps. */
const MAX_ABANDONED = 5;

/** What a session in a page saves and loads. */
export class PageStorage implements Storage {
  /** The timelines that were cut off, newest last. */
  readonly abandoned: Replay[] = [];
  readonly #downloads: Downloads;
  readonly #store: BrowserStore;
  /** The savestates that the browser's storage refused. */
  readonly #unstored = new Map<number, string>();

  constructor(store: BrowserStore, downloads: Downloads) {
    this.#store = store;
    this.#downloads = downloads;
  }

  /** The menu offers them. A notice after every rewind would only be in a player's way. */
  keepAbandoned(replay: Replay): undefined {
    this.abandoned.push(replay);
    this.abandoned.splice(0, this.abandoned.length - MAX_ABANDONED);
  }

  saveSlot(slot: number, replay: Replay): string {
    const text = formatReplay(replay);
    this.#unstored.set(slot, text);
    locate(`Slot ${slot} lasts only until this page is closed`, () => this.#store.update(`slot ${slot}`, () => text));
    this.#unstored.delete(slot);
    return 'this browser';
  }

  loadSlot(slot: number, rom: AnyROM): Replay {
    const text = this.#unstored.get(slot) ?? catchUserError(() => this.#store.read(`slot ${slot}`));
    if (!text) throw new UserError(`Slot ${slot} is empty.`);
    return readReplay(`Slot ${slot}`, text, rom, true);
  }

  saveScreenshot(screen: Bitmap, { name, palette }: AnyROM): undefined {
    const canvas = create('canvas');
    paintCanvas(canvas, scaled(screen, screenshotScale(screen)), palette);
    this.#downloads.picture(`${name}.png`, canvas);
  }
}
