import type { WebSocket } from 'ws';
import { shortPath } from '../../../common/node/paths.js';
import { say } from '../../../common/node/say.js';
import { isFailure } from '../../core/cartridge-error.js';
import { describeFailure } from '../../loader/failures.js';
import { placesInStack } from '../../loader/places.js';
import { type PageMessage, parsePageMessage, type ServerMessage } from '../protocol.js';
import type { DraftFolder } from './drafts.js';
import type { ReplayFile } from './replay-file.js';

type MessageOf<Type> = Extract<PageMessage, { type: Type }>;

export function send(socket: WebSocket, message: ServerMessage): void {
  socket.send(JSON.stringify(message));
}

/** Answers the requests of one browser tab. */
export class TabHandler {
  readonly #file: ReplayFile;
  readonly #drafts: DraftFolder;
  /** The revision that this tab's last save made. */
  #revisionWritten: string | undefined;

  constructor(socket: WebSocket, file: ReplayFile, drafts: DraftFolder) {
    this.#file = file;
    this.#drafts = drafts;
    socket.on('message', (data) => {
      const message = parsePageMessage(String(data));
      if (message) send(socket, this.#answer(message));
      else say('A page sent a message that this version of rcade does not understand. Reload that page.');
    });
  }

  #answer(message: PageMessage): ServerMessage {
    if (message.type === 'locate') return { ...message, type: 'located', places: placesInStack(message.stack) };
    try {
      return message.type === 'save' ? this.#save(message) : this.#updateDrafts(message);
    } catch (error) {
      if (!isFailure(error)) throw error;
      const problem = describeFailure(error);
      return message.type === 'save' ? { type: 'not saved', message: problem } : { type: 'draft done', problem };
    }
  }

  #save({ text, revision }: MessageOf<'save'>): ServerMessage {
    const file = this.#file;
    const name = shortPath(file.path);
    if (file.revision !== revision) {
      return { type: 'conflict', message: `${name} has changed since this page opened it.`, revision: file.revision };
    }
    // A file that this tab did not write may hold comments, extra columns or another tab's edits.
    const copy = file.write(text, revision !== this.#revisionWritten);
    this.#revisionWritten = file.revision;
    const message = `Saved ${name}.${copy ? ` A copy of the old file is in ${copy}` : ''}`;
    say(message);
    return { type: 'saved', message, revision: this.#revisionWritten };
  }

  #updateDrafts({ write, remove }: MessageOf<'draft'>): ServerMessage {
    if (write) this.#drafts.write(this.#file.subject, write.id, write.text);
    if (remove) this.#drafts.remove(remove);
    return { type: 'draft done' };
  }
}
