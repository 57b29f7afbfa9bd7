import { catchUserError, UserError } from '../../../common/errors.js';
import { checkSaveRow, resolveSaveData } from '../../../inputs/save-data.js';
import type { AnyROM } from '../../core/rom.js';
import { type Copy, keepCopy, readCopies } from './copies.js';
import { mergeSaveData } from './merge.js';
import { SavedGames } from './saved-games.js';
import type { GameStore } from './store.js';

const NOTICES = {
  conflict: 'Two copies of this game saved at once. The menu can bring back what the other one had.',
  damaged: 'The saved progress is damaged, so the game goes on without it. A copy has been set aside.',
};

/**
 * One player's save data for one game, apart from any run. It holds what is stored, together with the changes that have
 * not been written yet, and it never writes over what another copy of the game has stored.
 */
export class Progress {
  /** The player's present save data, as JSON with every default filled in. */
  current: string;
  /** Why the last attempt to read or write failed, until one succeeds. */
  problem: string | undefined;
  /** Messages for the player. Whoever shows them removes them. */
  readonly notices: string[] = [];
  /** Without a store, the progress lasts only as long as this object. */
  readonly store: GameStore | undefined;
  readonly games: SavedGames;
  #rom: AnyROM;
  readonly #date: () => string;
  /** The text that the store held when it was last read or written, and the text that the last write replaced. */
  #stored: string | undefined;
  #replaced: string | undefined;
  /** What `current` would be with no unwritten changes. */
  #base: string;
  /** These are written before the save data is. */
  #unwrittenCopies: Copy[] = [];
  readonly #announced = new Set<string>();

  /** `date` gives the date and time, as the player should see them. */
  constructor(rom: AnyROM, store: GameStore | undefined, date: () => string) {
    this.#rom = rom;
    this.store = store;
    this.games = new SavedGames(store?.checkpoints);
    this.#date = date;
    this.current = this.#base = resolveSaveData(rom.saveData);
    this.read();
  }

  get rom(): AnyROM {
    return this.#rom;
  }

  /** Whether the game keeps any progress at all. */
  get isUsed(): boolean {
    return this.current !== '{}' || this.games.isUsed;
  }

  get hasUnwritten(): boolean {
    return this.store !== undefined && (this.current !== this.#base || this.#unwrittenCopies.length > 0);
  }

  /** Takes the defaults of a reloaded cartridge. */
  useRom(rom: AnyROM): void {
    if (rom === this.#rom) return;
    this.#rom = rom;
    this.#attempt(() => {
      [this.current, this.#base] = [this.#resolve(this.current), this.#resolve(this.#base)];
    });
  }

  /** Takes in a change that the game has made on a final tick. */
  apply(before: string, after: string): void {
    this.current = this.#merge(before, after, this.current);
  }

  /** Takes in whatever another copy of the game has stored. */
  read(): void {
    this.#attempt(() => {
      this.#takeIn(this.store?.read('save'));
      if (!this.hasUnwritten) this.problem = undefined;
    });
  }

  /** Runs `work`, which reads and then writes, so that no other copy of the game writes in between. */
  whileLocked(work: () => void): void {
    let hasRun = false;
    const run = (): void => {
      hasRun = true;
      work();
    };
    try {
      if (this.isUsed) this.store?.lock?.('save', run);
    } catch (error) {
      // If the lock cannot be taken, the write fails in the same way, and reports that.
      if (hasRun || !(error instanceof UserError)) throw error;
    }
    if (!hasRun) work();
  }

  /** Stores the changes. After a failure they are kept, and the next call tries again. */
  write(): void {
    const { store } = this;
    if (!store || !this.hasUnwritten) return;
    this.#attempt(() => {
      store.update('save', (text) => {
        this.#takeIn(text);
        for (const copy of this.#unwrittenCopies) keepCopy(store, copy);
        return this.current;
      });
      [this.#replaced, this.#stored, this.#base] = [this.#stored, this.current, this.current];
      [this.#unwrittenCopies, this.problem] = [[], undefined];
    });
  }

  /**
   * A browser cannot lock its storage, but it reports the writes of other tabs. If one of those replaced the same text
   * as our last write did, then ours has overwritten it unseen, so it is merged in now.
   */
  hearOfWrite(replaced: string | undefined, written: string): void {
    catchUserError(() => {
      if (replaced !== this.#replaced || this.store?.read('save') !== this.#stored) return;
      this.current = this.#merge(this.#resolve(replaced ?? '{}'), this.current, this.#resolve(written));
      this.write();
    });
  }

  // What the menu offers. These throw a UserError for the player if they fail.

  /** Replaces the save data and all saved games. Nothing changes if the save data does not fit the game. */
  async replace(saveData: string, games: ReadonlyMap<string, Uint8Array>): Promise<void> {
    const json = this.#resolve(saveData);
    await this.games.replaceAll(games);
    this.#replaceWith(json);
  }

  /** The copies that can be brought back, newest first. */
  copies(): Copy[] {
    const copies = this.store ? readCopies(this.store) : [];
    return copies.filter(({ text }) => catchUserError(() => this.#resolve(text) !== this.current));
  }

  restore({ text }: Copy): void {
    this.#replaceWith(text);
  }

  erase(): Promise<void> {
    return this.replace('{}', new Map());
  }

  /** What the player had is set aside, so this too can be undone. */
  #replaceWith(text: string): void {
    const json = this.#resolve(text);
    this.read();
    if (json !== this.current && this.current !== this.#resolve('{}')) this.#setAside('replaced', this.current);
    this.current = json;
    this.write();
  }

  #takeIn(text: string | undefined): void {
    if (text === this.#stored) return;
    this.#stored = text;
    // A file that has gone says nothing about the progress of a game that is running.
    if (text === undefined) return;
    const theirs = catchUserError(() => this.#resolve(text));
    if (theirs === undefined) this.#setAside('damaged', text);
    else [this.current, this.#base] = [this.#merge(this.#base, this.current, theirs), theirs];
  }

  #merge(base: string, ours: string, theirs: string): string {
    const { json, loser } = mergeSaveData(base, ours, theirs);
    // Two sides that are each within the limit may be too long together.
    const merged = json === ours ? ours : catchUserError(() => this.#resolve(json));
    const lost = merged === undefined ? theirs : loser;
    if (lost !== undefined) this.#setAside('conflict', lost);
    return merged ?? ours;
  }

  #setAside(reason: Exclude<Copy['reason'], 'older'>, text: string): void {
    const others = this.#unwrittenCopies.filter((copy) => reason !== 'conflict' || copy.reason !== reason);
    this.#unwrittenCopies = [...others, { reason, date: this.#date(), text }];
    if (reason !== 'replaced') this.announce(NOTICES[reason]);
  }

  /** Queues a notice, unless the player has had it already. */
  announce(message: string): void {
    if (!this.#announced.has(message)) this.notices.push(message);
    this.#announced.add(message);
  }

  #resolve(text: string): string {
    return resolveSaveData(this.#rom.saveData, JSON.parse(checkSaveRow(text)));
  }

  /** Play goes on after a failure. */
  #attempt(work: () => void): void {
    catchUserError(work, (problem) => {
      this.problem = problem;
      if (this.isUsed) this.announce(`Progress is not being saved. ${problem}`);
    });
  }
}
