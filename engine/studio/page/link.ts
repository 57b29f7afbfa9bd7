import { messageOf, UserError } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { parseDocument } from '../../../inputs/csv/document.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { AnyROM } from '../../core/rom.js';
import { downloadReplay } from '../../hosts/web/storage.js';
import { type CartridgeScript, sourceToImport } from '../../loader/script.js';
import { replayOf, versionMismatch } from '../../replay/load.js';
import { Studio } from '../model/studio.js';
import type { News, ReplayText, Request } from '../wire.js';

export interface Notice {
  readonly text: string;
  readonly isProblem: boolean;
}

/** The page's end of the socket: it opens the studio, reloads it, and saves it. */
export class Link {
  file = '';
  notice: Notice | undefined;
  onChange = (): void => {};
  readonly #socket = new WebSocket(`ws://${location.host}/`);
  readonly #onOpen: (studio: Studio) => void;
  /** The line of source that each stack trace leads to, or `''` until that is known. */
  readonly #places = new Map<string, string>();
  #studio: Studio | undefined;
  #saving: { readonly text: string; readonly done: () => void } | undefined;

  constructor(onOpen: (studio: Studio) => void) {
    this.#onOpen = onOpen;
    // Importing takes a moment, and the next message must wait for it.
    let heard = Promise.resolve();
    this.#socket.onmessage = ({ data }) => {
      heard = heard.then(() => this.#hear(JSON.parse(data))).catch((error) => this.complain(error));
    };
    this.#socket.onclose = () => {
      this.#saving = undefined;
      this.tell('rcade studio has stopped. Save now downloads the replay.', true);
    };
  }

  get saving(): boolean {
    return this.#saving !== undefined;
  }

  tell(text: string, isProblem = false): void {
    this.notice = { text, isProblem };
    this.onChange();
  }

  complain(error: unknown): void {
    if (!(error instanceof UserError || error instanceof CartridgeError)) console.error(error);
    this.tell(messageOf(error), true);
  }

  /** With the cartridge's own file and line, once the server has looked them up. */
  explain({ cause, message }: CartridgeError): string {
    const stack = (cause instanceof Error && cause.stack) || '';
    if (!this.#places.has(stack)) {
      this.#places.set(stack, '');
      this.#ask({ type: 'locate', stack });
    }
    return [this.#places.get(stack), message].filter(Boolean).join(': ');
  }

  save(studio: Studio): void {
    const [{ sheet }, replay] = [studio, studio.replay()];
    const text = formatReplay(replay);
    const done = (): void => studio.noteSaved(sheet, replay.hashes);
    if (this.#ask({ type: 'save', text, force: false })) {
      this.#saving = { text, done };
    } else {
      downloadReplay(`${replay.game}.csv`, text);
      done();
    }
  }

  #ask(request: Request): boolean {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(request));
    return isOpen;
  }

  async #hear(news: News): Promise<void> {
    if (news.type === 'open') {
      this.#open(await importCartridge(news.script), news);
    } else if (news.type === 'reload') {
      // A page that could not open has no edits to lose, and tries again with the new code.
      if (!this.#studio) return location.reload();
      this.#studio.reload(await importCartridge(news.script));
      this.tell(`Reloaded ${this.#studio.ram.rom.name}.`);
    } else if (news.type === 'place') {
      this.#places.set(news.stack, news.place);
      this.onChange();
    } else if (news.type === 'conflict' && confirm(`${news.message} Save over it? A copy of it will be kept.`)) {
      this.#ask({ type: 'save', text: this.#saving!.text, force: true });
    } else {
      if (news.type === 'saved') this.#saving?.done();
      if (news.type !== 'problem') this.#saving = undefined;
      this.tell(news.message, news.type !== 'saved');
    }
  }

  #open(rom: AnyROM, files: { readonly replay: ReplayText; readonly other?: ReplayText }): void {
    const read = ({ name, text }: ReplayText): Replay =>
      replayOf(parseDocument(name, new TextEncoder().encode(text)), rom);
    const replay = read(files.replay);
    const mismatch = versionMismatch(replay, rom);
    this.file = files.replay.name;
    this.#studio = new Studio(rom, replay, now);
    if (files.other) this.#studio.compareWith(files.other.name, read(files.other));
    this.#onOpen(this.#studio);
    if (mismatch) this.tell(`${this.file}: ${mismatch}`, true);
  }
}

/** The server has run the same code, and found it to be a cartridge. */
async function importCartridge(script: CartridgeScript): Promise<AnyROM> {
  const url = URL.createObjectURL(new Blob([sourceToImport(script)], { type: 'text/javascript' }));
  try {
    return (await import(url)).default;
  } catch (error) {
    throw new CartridgeError('the cartridge failed to load in this browser', error);
  } finally {
    URL.revokeObjectURL(url);
  }
}
