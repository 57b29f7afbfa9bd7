// How edits are kept. A page has one draft open, which no other page is offered or can remove. Each change of it goes
// to the outbox, and from there to the server. It is removed only when the page has no unsaved edits left, or when it
// is on offer and someone discards it or takes it over.
import { now } from '../../../common/system/time.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { factsOfRam } from '../../replay/start.js';
import type { InputSequence } from '../model/sequence.js';
import type { Studio } from '../model/studio.js';
import type { Draft, Offer, Open, PageMessage } from '../protocol.js';
import type { Notices } from './notices.js';
import { draftsInOutbox, putInOutbox, removeFromOutbox } from './outbox.js';
import { parseReplay } from './replay-text.js';

/** Seconds between two drafts while the user is recording. */
const RECORDING_INTERVAL = 2;
/** The most seconds for which the game is held back while a draft is written. */
const MAX_WAIT = 1;

interface Server {
  /** The replay file, at the revision that the page's edits are based on. */
  file: Open['file'];
  /** Returns false if there is no server. */
  send(message: PageMessage): boolean;
}

export class DraftKeeper {
  /** Drafts of the same replay that no page has open, newest first. */
  offers: readonly Offer[] = [];
  readonly #server: Server;
  readonly #notices: Notices;
  #id: string = crypto.randomUUID();
  /** What the open draft holds. It has no edits if they have all been saved or undone. */
  #kept: { readonly edits?: InputSequence; readonly base?: string } = {};
  #sentAt = -Infinity;
  /** The drafts in each message that the server has yet to answer. */
  #unanswered: Draft[][] = [];

  constructor(server: Server, notices: Notices) {
    this.#server = server;
    this.#notices = notices;
  }

  /**
   * Call this on every frame, and run the game only if it returns true. An edit may lead the cartridge into
   * something that freezes the tab, so the edit must be on disk before the game runs it.
   */
  update(studio: Studio): boolean {
    const hasChanged = unsavedEdits(studio) !== this.#kept.edits || this.#server.file.revision !== this.#kept.base;
    const isDue = studio.recording ? now() - this.#sentAt > RECORDING_INTERVAL : this.#unanswered.length === 0;
    if (hasChanged && isDue) this.keep(studio);
    return this.#unanswered.length === 0 || studio.recording || now() - this.#sentAt > MAX_WAIT;
  }

  /** Brings the open draft up to date. The server then removes the drafts that are no longer wanted. */
  keep(studio: Studio, ...unwanted: string[]): void {
    const [id, edits] = [this.#id, unsavedEdits(studio)];
    const { subjects, revision: base } = this.#server.file;
    const own = edits && { id, subjects, base, text: textOf(edits, studio) };
    if (!own) removeFromOutbox({ id });
    const isStored = !own || putInOutbox(own);
    const write = [...draftsInOutbox().filter((draft) => draft.id !== id), ...(own ? [own] : [])];
    const isSent = this.#server.send({ type: 'draft', open: id, write, remove: own ? unwanted : [id, ...unwanted] });
    if (isSent) this.#unanswered.push(write);
    else this.#notices.setProblem('draft', isStored ? undefined : 'This browser cannot keep your edits. Save them.');
    [this.#kept, this.#sentAt] = [{ edits, base }, now()];
  }

  /** Takes over a draft. The page's own edits, if it has any, go on offer in its place. */
  restore(offer: Offer, studio: Studio): void {
    const replay = parseReplay(offer, studio.ram.rom);
    studio.pause();
    this.keep(studio);
    studio.restore(replay);
    this.#id = crypto.randomUUID();
    this.#server.file = { ...this.#server.file, revision: offer.base };
    this.discard(offer, studio);
  }

  discard(offer: Offer, studio: Studio): void {
    this.offers = this.offers.filter((other) => other !== offer);
    this.keep(studio, offer.id);
  }

  onAnswer(written: readonly string[], problem: string | undefined): void {
    for (const draft of this.#unanswered.shift() ?? []) if (written.includes(draft.id)) removeFromOutbox(draft);
    this.#notices.setProblem('draft', problem && `The draft could not be updated. ${problem}`);
  }

  onOffers(offers: readonly Offer[]): void {
    // A page that has just closed may have left something newer in the outbox, which the next frame then sends.
    [this.offers, this.#kept] = [offers, {}];
    this.#notices.onChange();
  }

  onDisconnect(): void {
    // The draft goes back to the outbox on the next frame, in case its file is removed while no server guards it.
    [this.offers, this.#unanswered, this.#kept] = [[], [], {}];
  }
}

/** A drag counts only once it has ended, but a recording counts as it goes, because it may last for minutes. */
function unsavedEdits({ edits, saved, recording }: Studio): InputSequence | undefined {
  const sequence = recording ? edits.current : edits.committed;
  return sequence === saved.sequence ? undefined : sequence;
}

function textOf({ rows, length }: InputSequence, { ram }: Studio): string {
  return formatReplay({ ...factsOfRam(ram), rows, ticks: length, hashes: new Map() });
}
