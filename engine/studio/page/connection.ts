import { messageOf, UserError } from '../../../common/errors.js';
import { now } from '../../../common/system/time.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import { LoopGuard } from '../../core/loop-guard.js';
import type { AnyROM } from '../../core/rom.js';
import { download } from '../../hosts/web/dom.js';
import { sourceToImport } from '../../loader/script.js';
import { setCode } from '../../replay/code.js';
import { setOrigin } from '../../replay/origin.js';
import { versionMismatch } from '../../replay/start.js';
import { Studio } from '../model/studio.js';
import type { Open, PageMessage, Script, ServerMessage } from '../protocol.js';
import { DraftKeeper } from './drafts.js';
import type { Notices } from './notices.js';
import { parseReplay } from './replay-text.js';
import { ReconnectingSocket } from './socket.js';

/** How many of an error's callers are shown. */
const MAX_CALLERS = 3;
/** Each new try of a loop that was stopped gets this many times as long. */
const MORE_TIME = 4;

/** The page's side of the protocol. It opens the studio, reloads its cartridge, and saves its replay. */
export class Connection {
  /** The replay file, at the revision that this page's edits are based on. */
  file: Open['file'] = { name: '', path: '', revision: '', subjects: [] };
  readonly drafts: DraftKeeper;
  readonly #loopGuard = new LoopGuard(now);
  readonly #notices: Notices;
  readonly #onOpen: (studio: Studio) => void;
  readonly #socket: ReconnectingSocket;
  /** The lines of source in each stack trace. The list is empty until the server has answered. */
  readonly #places = new Map<string, readonly string[]>();
  /** False while there is no server, or while the one at this address has another file open. */
  #isOnline = false;
  #studio: Studio | undefined;
  /** Loads the newest code again. */
  #loadAgain: (() => Promise<unknown>) | undefined;
  #saving: { readonly text: string; readonly markSaved: () => void } | undefined;

  constructor(notices: Notices, onOpen: (studio: Studio) => void) {
    this.#notices = notices;
    this.#onOpen = onOpen;
    this.drafts = new DraftKeeper(this, notices);
    this.#socket = new ReconnectingSocket({
      onMessage: (message) => this.#receive(message),
      onClose: () => this.#goOffline('rcade studio has stopped. This page reconnects when it is started again.'),
      onError: (error) => notices.showError(error),
    });
  }

  get saving(): boolean {
    return this.#saving !== undefined;
  }

  /** The seconds that `tryAgain` would allow. Undefined unless a loop has been stopped. */
  get nextTimeLimit(): number | undefined {
    return this.#loopGuard.hasStoppedLoop ? MORE_TIME * this.#loopGuard.limit : undefined;
  }

  /** Plays the run again with more time for each tick, in case a loop that was stopped was only slow. */
  tryAgain(): void {
    this.#loopGuard.reset(this.nextTimeLimit);
    this.#loadAgain?.().catch((error) => this.#notices.showError(error));
  }

  /** An error's message. A cartridge's error also gets its file and line, once the server has looked them up. */
  explain(error: unknown): string {
    if (!(error instanceof CartridgeError && error.cause instanceof Error)) return messageOf(error);
    const { stack = '' } = error.cause;
    if (!this.#places.has(stack) && this.send({ type: 'locate', stack })) this.#places.set(stack, []);
    const [place, ...callers] = this.#places.get(stack) ?? [];
    const calls = callers.slice(0, MAX_CALLERS).map((caller) => `\n  called from ${caller}`);
    return `${place ? `${place}: ` : ''}${error.message}${calls.join('')}`;
  }

  save(studio: Studio): void {
    const [{ sequence }, replay] = [studio, studio.replay()];
    const text = formatReplay(replay);
    if (this.send({ type: 'save', text, revision: this.file.revision })) {
      this.#saving = { text, markSaved: () => studio.markSaved(sequence, replay.hashes) };
    } else {
      download(`${replay.game}.csv`, new Blob([text], { type: 'text/csv' }));
      this.#notices.inform(`Downloaded ${replay.game}.csv. ${this.file.name} has not been changed.`);
    }
  }

  send(message: PageMessage): boolean {
    return this.#isOnline && this.#socket.send(message);
  }

  #goOffline(reason: string): void {
    if (this.#saving) this.#notices.showError('The connection was lost during the save. Save again.');
    this.#isOnline = false;
    this.#saving = undefined;
    this.drafts.onDisconnect();
    this.#notices.setProblem('server', this.#studio ? `${reason} Until then, Save downloads the replay.` : reason);
  }

  async #receive(message: ServerMessage): Promise<void> {
    const notices = this.#notices;
    if (message.type === 'open') return this.#studio ? this.#reconnect(this.#studio, message) : this.#open(message);
    if (!this.#isOnline) return;
    switch (message.type) {
      case 'reload':
        // A page that could not open has no edits to lose, so it starts again with the new code.
        if (!this.#studio) return location.reload();
        if (await this.#reload(this.#studio, message.script)) notices.inform(`Reloaded ${this.#studio.ram.rom.name}.`);
        return;
      case 'not reloaded':
        notices.clearResult();
        return notices.setProblem('cartridge', message.message);
      case 'located':
        this.#places.set(message.stack, message.places);
        return notices.onChange();
      case 'draft done':
        return this.drafts.onAnswer(message.written, message.problem);
      case 'offers':
        return this.drafts.onOffers(message.offers);
      default:
        return this.#finishSave(message);
    }
  }

  #finishSave(answer: Extract<ServerMessage, { type: 'saved' | 'not saved' | 'conflict' }>): void {
    const saving = this.#saving!;
    if (answer.type === 'conflict' && confirm(`${answer.message} Save over it? A copy of it will be kept.`)) {
      this.send({ type: 'save', text: saving.text, revision: answer.revision });
      return;
    }
    this.#saving = undefined;
    if (answer.type === 'saved') {
      this.file = { ...this.file, revision: answer.revision };
      saving.markSaved();
      this.#notices.inform(answer.message);
    } else {
      this.#notices.showError(`Not saved. ${answer.message}`);
    }
  }

  async #open(message: Open): Promise<void> {
    const { file, replay: replayText, other, script, cartridgeError } = message;
    this.#loadAgain = () => this.#open(message);
    this.#goOnline();
    this.#notices.setProblem('cartridge', cartridgeError);
    if ('problem' in replayText) throw new UserError(replayText.problem);
    const rom = await importCartridge(script);
    const replay = parseReplay(replayText, rom);
    const studio = new Studio(rom, replay, now);
    this.#showAssetProblems(studio, script);
    if (other) studio.compareWith(other.name, parseReplay(other, rom));
    [this.file, this.#studio] = [file, studio];
    this.#loadAgain = () => this.#reload(studio, script);
    this.#onOpen(studio);
    for (const run of [{ name: file.name, replay }, studio.comparison]) {
      const mismatch = run && versionMismatch(run.replay, rom);
      if (mismatch) this.#notices.showError(`${run.name}: ${mismatch}`);
    }
  }

  async #reconnect(studio: Studio, { file, script, cartridgeError }: Open): Promise<void> {
    const isSameSubject = file.subjects[0] === this.file.subjects[0];
    // Each start of a new run makes up another file name.
    const isRenamed = isSameSubject && file.path !== this.file.path;
    const isOutdated = isRenamed
      ? !studio.edits.canUndo && !studio.edits.canRedo
      : !isSameSubject || file.revision !== this.file.revision;
    if (isOutdated && !studio.unsaved) return location.reload();
    if (!isSameSubject) {
      return this.#goOffline(
        `This address now serves ${file.name}. Start rcade studio again as you did for this page.`,
      );
    }
    if (isRenamed) this.file = file;
    this.#goOnline();
    this.drafts.keep(studio);
    if (await this.#reload(studio, script)) this.#notices.setProblem('cartridge', cartridgeError);
    this.#notices.inform(isRenamed ? `Reconnected. Save now writes ${file.name}.` : 'Reconnected.');
  }

  #showAssetProblems(studio: Studio, { warnings }: Script): void {
    this.#notices.setProblem('sounds', undefined);
    const { rom } = studio.ram;
    // Decoding takes a while, so the cartridge may have been replaced by the time that it fails.
    studio.soundsReady.catch((error) => {
      if (studio.ram.rom === rom) this.#notices.setProblem('sounds', messageOf(error));
    });
    this.#notices.setProblem('assets', warnings.map((warning) => `warning: ${warning}`).join('\n') || undefined);
  }

  #goOnline(): void {
    this.#isOnline = true;
    this.#places.clear();
    this.#notices.setProblem('server', undefined);
    this.#notices.clearResult();
  }

  /** Returns false if the new code cannot play the run, in which case the old code keeps running. */
  async #reload(studio: Studio, script: Script): Promise<boolean> {
    this.#loadAgain = () => this.#reload(studio, script);
    try {
      const rom = await importCartridge(script);
      this.#loopGuard.reset();
      studio.reload(rom);
      this.#notices.setProblem('cartridge', undefined);
      this.#showAssetProblems(studio, script);
      return true;
    } catch (error) {
      this.#notices.clearResult();
      this.#notices.setProblem('cartridge', error);
      return false;
    }
  }
}

/** The server has already run the same code and checked that it exports a ROM. */
async function importCartridge(script: Script): Promise<AnyROM> {
  const url = URL.createObjectURL(new Blob([sourceToImport(script)], { type: 'text/javascript' }));
  try {
    const rom: AnyROM = (await import(url)).default;
    setCode(rom, script.digest);
    if (script.origin) setOrigin(rom, script.origin);
    return rom;
  } catch (error) {
    throw new CartridgeError('the cartridge failed to load in this browser', error);
  } finally {
    URL.revokeObjectURL(url);
  }
}
