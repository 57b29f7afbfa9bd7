import { now } from '../../../common/system/time.js';
import type { SaveData } from '../../../inputs/save-data.js';
import type { Machine } from '../../core/machine.js';
import type { AnyROM } from '../../core/rom.js';
import { SaveKeeper, type SaveStore } from '../../play/save-keeper.js';
import { withStorage } from './local-storage.js';
import type { PageLoop } from './loop.js';

function browserSaveStore(game: string): SaveStore {
  const key = `rcade:save:${game}`;
  return {
    read: () => withStorage((storage) => storage.getItem(key) ?? undefined),
    write: (json) => withStorage((storage) => storage.setItem(key, json)),
    setAside: () =>
      withStorage((storage) => {
        let count = 1;
        while (storage.getItem(`rcade:kept-${count}:${game}`) !== null) count++;
        storage.setItem(`rcade:kept-${count}:${game}`, storage.getItem(key)!);
        storage.removeItem(key);
        return `the browser's storage, as "rcade:kept-${count}:${game}".`;
      }),
  };
}

/** Keeps a game's save data in the browser's storage. */
export class PageProgress {
  readonly #rom: AnyROM;
  readonly #loop: PageLoop;
  #keeper: SaveKeeper | undefined;
  #machine: Machine | undefined;

  constructor(rom: AnyROM, loop: PageLoop) {
    const { signal } = loop.view;
    this.#rom = rom;
    this.#loop = loop;
    // A phone may close a hidden page without another event.
    document.addEventListener('visibilitychange', () => this.#write(), { signal });
    addEventListener('pagehide', () => this.#write(), { signal });
    signal.addEventListener('abort', () => this.stop());
  }

  /** Begins a run of the player's own, and returns the save data to start it with. */
  begin(): SaveData | undefined {
    // If the storage is denied, the progress still carries over to the next run in this page.
    const carried = this.#loop.crash ? undefined : this.#machine?.ram.saveData;
    this.stop();
    const hasSaveData = Object.keys(this.#rom.saveData).length > 0;
    this.#keeper = new SaveKeeper(this.#rom, browserSaveStore(this.#rom.name), hasSaveData ? this.#notify : () => {});
    return this.#keeper.loaded ?? carried;
  }

  /** Call it after each turn, except while the RAM is still on its way to another tick. */
  update(machine: Machine): void {
    this.#machine = this.#keeper && machine;
    this.#keeper?.update(machine, now(), this.#notify);
  }

  /** Writes what is left to write, and then nothing more until `begin`. */
  stop(): void {
    this.#write();
    this.#keeper = this.#machine = undefined;
  }

  #write(): void {
    if (this.#loop.crash) this.#keeper?.writePending(this.#notify);
    else if (this.#machine) this.#keeper?.finish(this.#machine, this.#notify);
  }

  readonly #notify = (message: string): void => this.#loop.view.notify(message);
}
