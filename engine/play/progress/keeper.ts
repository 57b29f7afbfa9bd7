import type { ChangeLog } from './change-log.js';
import type { Progress } from './progress.js';
import { type KeeperServices, SlotKeeper } from './slot-keeper.js';

/** Seconds between two looks at what other copies of the game have stored. */
const READ_INTERVAL = 0.25;
/** A change is written at once, unless the last write was fewer seconds ago than this. */
const WRITE_INTERVAL = 0.5;

/** Connects a run with the player's progress: the progress enters as `save` rows, and final changes are stored. */
export abstract class Keeper {
  readonly progress: Progress;
  readonly slots: SlotKeeper;
  protected readonly services: KeeperServices;
  /** It is undefined while the run is not the player's own. */
  protected log: ChangeLog | undefined;
  #readAt = -Infinity;
  #wroteAt = -Infinity;

  constructor(progress: Progress, services: KeeperServices) {
    this.progress = progress;
    this.services = services;
    this.slots = new SlotKeeper(progress.games, services);
  }

  /** Why what the player earns now would not be stored. It is undefined if all is well, or the game keeps no progress. */
  get unsaved(): string | undefined {
    const { isUsed, store, problem } = this.progress;
    if (!isUsed) return undefined;
    return store ? (problem ?? this.log?.problem) : 'This run leaves your saved progress as it is.';
  }

  /** Stores every change that counts, because the player may be leaving. */
  abstract flush(): void;

  protected get mayWrite(): boolean {
    return this.services.now() - this.#wroteAt >= WRITE_INTERVAL;
  }

  protected readIfDue(): void {
    const now = this.services.now();
    if (now - this.#readAt < READ_INTERVAL) return;
    this.#readAt = now;
    this.progress.read();
  }

  protected write(): void {
    if (this.progress.hasUnwritten) this.#wroteAt = this.services.now();
    this.progress.write();
    this.showNotices();
  }

  protected showNotices(): void {
    const { progress, log } = this;
    if (log?.problem) progress.announce(`Progress is not being saved: ${log.problem}`);
    if (progress.notices.length > 0) for (const notice of progress.notices.splice(0)) this.services.notify(notice);
  }
}
