import { SaveWatcher } from '../../common/node/changes.js';
import { rememberCartridge } from '../storage/data-folder.js';
import { type Bundle, bundle, type Platform } from './bundle.js';
import { CompileError } from './compile-error.js';
import { instantiate, type Loaded } from './load.js';

/** Loads a cartridge again whenever it, or anything it imports, is saved. */
export class CartridgeWatcher {
  readonly #entry: string;
  readonly #platform: Platform | undefined;
  #files: readonly string[];
  #watcher: SaveWatcher;
  #compiling = false;

  constructor({ entry, files }: Pick<Bundle, 'entry' | 'files'>, platform?: Platform) {
    this.#entry = entry;
    this.#platform = platform;
    this.#files = files;
    this.#watcher = new SaveWatcher(files);
  }

  /** Returns a promise once for each save, and otherwise undefined. */
  poll(now: number): Promise<Loaded> | undefined {
    return !this.#compiling && this.#watcher.poll(now) ? this.#load() : undefined;
  }

  /** Call this when a load will never finish, so that the next save is noticed. */
  abandonLoad(): void {
    this.#compiling = false;
  }

  async #load(): Promise<Loaded> {
    this.#compiling = true;
    try {
      const compiled = await bundle(this.#entry, this.#platform);
      this.#watch(compiled.files);
      const cartridge = await instantiate(compiled);
      rememberCartridge(cartridge);
      return cartridge;
    } catch (error) {
      if (error instanceof CompileError) this.#watch([...new Set([...this.#files, ...error.files])]);
      throw error;
    } finally {
      this.#compiling = false;
    }
  }

  #watch(files: readonly string[]): void {
    if (files.join() !== this.#files.join()) this.#watcher = new SaveWatcher(files);
    this.#files = files;
  }
}
