import type { WebSocket } from 'ws';
import { shortPath } from '../../../common/node/paths.js';
import { say } from '../../../common/node/say.js';
import { isFailure } from '../../core/cartridge-error.js';
import { describeFailure, orReport } from '../../loader/failures.js';
import { placesInStack } from '../../loader/places.js';
import { type Draft, type PageMessage, parsePageMessage, type ServerMessage } from '../protocol.js';
import type { DraftFolder } from './drafts.js';
import type { ReplayFile } from './replay-file.js';

type MessageOf<Type> = Extract<PageMessage, { type: Type }>;

export function send(socket: WebSocket, message: ServerMessage): void {
  socket.send(JSON.stringify(message));
}

/** Answers the requests of one browser tab. */
export class TabHandler {
  readonly #socket: WebSocket;
  readonly #file: ReplayFile;
  readonly #drafts: DraftFolder;
  /** Every tab that is connected, this one included. */
  readonly #tabs: Set<TabHandler>;
  /** The id of the draft that this tab has open, and that draft if it has any edits. */
  #open: { readonly id: string; readonly draft?: Draft } | undefined;
  /** The revision that this tab's last save made. */
  #revisionWritten: string | undefined;
  /** Identifies the offers that this tab was last sent. */
  #offered = '';

  constructor(socket: WebSocket, file: ReplayFile, drafts: DraftFolder, tabs: Set<TabHandler>) {
    [this.#socket, this.#file, this.#drafts, this.#tabs] = [socket, file, drafts, tabs.add(this)];
    socket.on('message', (data) => {
      const message = parsePageMessage(String(data));
      if (message) send(socket, this.#answer(message));
      else say('A page sent a message that this version of rcade does not understand. Reload that page.');
    });
    socket.on('close', () => {
      tabs.delete(this);
      // A second server cannot know that the draft was open here, and may have let someone discard it.
      const draft = this.#open?.draft;
      if (draft) orReport(say, () => drafts.write(draft));
      this.#updateOffers();
    });
  }

  #answer(message: PageMessage): ServerMessage {
    if (message.type === 'locate') return { ...message, type: 'located', places: placesInStack(message.stack) };
    try {
      return message.type === 'save' ? this.#save(message) : this.#updateDrafts(message);
    } catch (error) {
      if (!isFailure(error)) throw error;
      const problem = describeFailure(error);
      return message.type === 'save'
        ? { type: 'not saved', message: problem }
        : { type: 'draft done', written: [], problem };
    }
  }

  #save({ text, revision }: MessageOf<'save'>): ServerMessage {
    const file = this.#file;
    const name = shortPath(file.path);
    if (file.hasChangedSince(revision)) {
      return { type: 'conflict', message: `${name} has changed since these edits began.`, revision: file.revision };
    }
    // A file that this tab did not write may hold comments, extra columns or another tab's edits.
    const copy = file.write(text, revision !== this.#revisionWritten);
    this.#revisionWritten = file.revision;
    const message = `Saved ${name}.${copy ? ` A copy of the old file is in ${copy}` : ''}`;
    say(message);
    return { type: 'saved', message, revision: this.#revisionWritten };
  }

  #updateDrafts({ open, write, remove }: MessageOf<'draft'>): ServerMessage {
    this.#open = undefined;
    const openElsewhere = this.#openIds;
    this.#open = { id: open, draft: write.find(({ id }) => id === open) };
    const allowed = write.filter(({ id }) => !openElsewhere.includes(id));
    try {
      for (const draft of allowed) this.#drafts.write(draft);
      for (const id of remove) if (!openElsewhere.includes(id)) this.#drafts.remove(id);
    } finally {
      this.#updateOffers();
    }
    return { type: 'draft done', written: allowed.map(({ id }) => id) };
  }

  get #openIds(): string[] {
    return [...this.#tabs].flatMap((tab) => tab.#open?.id ?? []);
  }

  #updateOffers(): void {
    const offers = orReport(say, () => this.#drafts.offers(this.#file.subjects, this.#openIds)) ?? [];
    const key = offers.map(({ id, time }) => [id, time]).join();
    for (const tab of this.#tabs) {
      if (tab.#offered !== key) send(tab.#socket, { type: 'offers', offers });
      tab.#offered = key;
    }
  }
}
