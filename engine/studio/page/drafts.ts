import { now } from '../../../common/system/time.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { factsOfRam } from '../../replay/start.js';
import type { InputSequence } from '../model/sequence.js';
import type { Studio } from '../model/studio.js';
import type { Draft, PageMessage } from '../protocol.js';
import { parseReplay } from './replay-text.js';

/** Seconds between two drafts while the user is recording. */
const RECORDING_INTERVAL = 2;
/** The most seconds for which the game is held back while a draft is written. */
const MAX_WAIT = 1;

/** Sends this page's unsaved edits to the server, and holds the drafts that other pages left. */
export class DraftKeeper {
  /** Drafts of the same replay that the user has neither restored nor discarded, newest first. */
  offers: readonly Draft[] = [];
  readonly #send: (message: PageMessage) => boolean;
  #id = crypto.randomUUID();
  /** What this page's draft holds, or undefined if it has none. After a lost connection that is unknown. */
  #kept: InputSequence | undefined | 'unknown';
  #sentAt = -Infinity;
  #unanswered = 0;

  constructor(send: (message: PageMessage) => boolean) {
    this.#send = send;
  }

  /**
   * Call this on every frame, and run the game only if it returns true. An edit may lead the cartridge into an
   * endless loop that freezes the tab, so the edit must be on disk before the game runs it.
   */
  update(studio: Studio): boolean {
    const isDue = this.#unanswered === 0 && (!studio.recording || now() - this.#sentAt > RECORDING_INTERVAL);
    if (isDue && unsavedEdits(studio) !== this.#kept) this.#keep(studio);
    return this.#unanswered === 0 || studio.recording || now() - this.#sentAt > MAX_WAIT;
  }

  restore(draft: Draft, studio: Studio): void {
    studio.restore(parseReplay(draft, studio.ram.rom));
    // If this page's own edits cannot be reached by undo, their draft is left on disk to be offered next time.
    if (!studio.edits.canUndo) this.#id = crypto.randomUUID();
    this.offers = this.offers.filter((other) => other !== draft);
    this.#keep(studio, draft.id);
  }

  discard(draft: Draft): void {
    this.offers = this.offers.filter((other) => other !== draft);
    this.#request({ type: 'draft', remove: draft.id });
  }

  onAnswer(): void {
    this.#unanswered--;
  }

  onDisconnect(): void {
    this.#unanswered = 0;
  }

  onReconnect(): void {
    this.#kept = 'unknown';
  }

  /** `replaced` is another page's draft, which is removed once this page's has been written. */
  #keep(studio: Studio, replaced?: string): void {
    const edits = unsavedEdits(studio);
    this.#kept = edits;
    if (edits) {
      const text = formatReplay({
        ...factsOfRam(studio.ram),
        rows: edits.rows,
        ticks: edits.length,
        hashes: new Map(),
      });
      this.#request({ type: 'draft', write: { id: this.#id, text }, remove: replaced });
    } else {
      this.#request({ type: 'draft', remove: this.#id });
    }
  }

  #request(message: PageMessage): void {
    if (this.#send(message)) this.#unanswered++;
    this.#sentAt = now();
  }
}

/** A drag counts only once it has ended, but a recording counts as it goes, because it may last for minutes. */
function unsavedEdits({ edits, saved, recording }: Studio): InputSequence | undefined {
  const sequence = recording ? edits.current : edits.committed;
  return sequence === saved.sequence ? undefined : sequence;
}
