import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { WebSocket } from 'ws';
import { UserError } from '../../../common/errors.js';
import { LoopbackServer } from '../../../common/node/loopback.js';
import { packageRoot } from '../../../common/node/package-root.js';
import { shortPath } from '../../../common/node/paths.js';
import { say } from '../../../common/node/say.js';
import { now } from '../../../common/system/time.js';
import { MAX_FILE_SIZE } from '../../../inputs/csv/document.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { CartridgeError, isFailure } from '../../core/cartridge-error.js';
import { describeFailure } from '../../loader/failures.js';
import type { Loaded } from '../../loader/load.js';
import { CartridgeWatcher } from '../../loader/watch.js';
import { pageOf } from '../../tools/build/document.js';
import { EndlessLoop, WATCH_LIMIT, Watchdog } from '../../tools/watchdog.js';
import type { Open, ReplayText, Script, ServerMessage } from '../protocol.js';
import { DraftFolder } from './drafts.js';
import type { ReplayFile } from './replay-file.js';
import { scriptWithSourceMap } from './source-map.js';
import { send, TabHandler } from './tab.js';

/** Milliseconds between two checks of the cartridge's files. */
const POLL_INTERVAL = 70;
/** Browsers block none of these ports, and systems do not hand them to outgoing connections. */
const DEFAULT_PORTS = { first: 20_000, count: 10_000 };

/** Serves the studio's page, and sends it the cartridge and the replay. The game itself runs in the page. */
export class StudioServer {
  readonly #server: LoopbackServer;
  readonly #file: ReplayFile;
  readonly #drafts = new DraftFolder();
  readonly #tabs = new Set<TabHandler>();
  readonly #other: ReplayText | undefined;
  /** Loading a cartridge runs its top level in this process, and an endless loop there must not keep edits from being saved. */
  readonly #watchdog = new Watchdog({ maxLimit: WATCH_LIMIT, onRetry: say });
  readonly #watcher: CartridgeWatcher;
  /** The last version of the cartridge that loaded. */
  #cartridge: Loaded;
  #script: Script;
  /** Why the newest version did not load, if it did not. */
  #cartridgeError: string | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(cartridge: Loaded, file: ReplayFile, other?: ReplayText) {
    [this.#cartridge, this.#file, this.#other] = [cartridge, file, other];
    this.#script = scriptWithSourceMap(cartridge);
    this.#watcher = new CartridgeWatcher(cartridge.bundle, 'browser');
    this.#server = new LoopbackServer(studioPage(cartridge.rom.name), MAX_FILE_SIZE, (socket) => this.#greet(socket));
  }

  /** Returns the page's address. */
  async open(port?: number): Promise<string> {
    const url = await (port === undefined ? this.#openOnUsualPort() : this.#server.open(port));
    this.#timer = setInterval(() => void this.#reload(), POLL_INTERVAL);
    return url;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#watchdog.stop();
    this.#server.close();
  }

  /** The same replay gets the same port each time, if it is free, so that an open page can reconnect after a restart. */
  async #openOnUsualPort(): Promise<string> {
    const digest = Number.parseInt(this.#file.subjects[0]!.slice(0, 8), 16);
    try {
      return await this.#server.open(DEFAULT_PORTS.first + (digest % DEFAULT_PORTS.count));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return this.#server.open(0);
    }
  }

  async #reload(): Promise<void> {
    const loading = this.#watcher.poll(now());
    if (!loading) return;
    let message: ServerMessage;
    try {
      this.#watchdog.start();
      const cartridge = await this.#watchdog.run(() => loading);
      [this.#cartridge, this.#script, this.#cartridgeError] = [cartridge, scriptWithSourceMap(cartridge), undefined];
      message = { type: 'reload', script: this.#script };
    } catch (error) {
      if (!isFailure(error)) throw error;
      if (error instanceof CartridgeError && error.cause instanceof EndlessLoop) this.#watcher.abandonLoad();
      this.#cartridgeError = describeFailure(error);
      message = { type: 'not reloaded', message: this.#cartridgeError };
      say(this.#cartridgeError);
    }
    for (const socket of this.#server.tabs) send(socket, message);
  }

  #greet(socket: WebSocket): void {
    const file = this.#file;
    const name = shortPath(file.path);
    new TabHandler(socket, file, this.#drafts, this.#tabs);
    send(socket, {
      type: 'open',
      file: { name, path: resolve(file.path), revision: file.revision, subjects: file.subjects },
      replay: this.#readReplay(name),
      other: this.#other,
      script: this.#script,
      cartridgeError: this.#cartridgeError,
    });
  }

  #readReplay(name: string): Open['replay'] {
    try {
      return { name, text: formatReplay(this.#file.read(this.#cartridge.rom)) };
    } catch (error) {
      if (!isFailure(error)) throw error;
      return { problem: describeFailure(error) };
    }
  }
}

function studioPage(game: string): string {
  const built = (name: string): string => readFileSync(join(packageRoot(), 'dist/studio', name), 'utf8');
  return pageOf({
    title: `${game} - rcade studio`,
    style: built('studio.css'),
    body: '<div id="studio"></div>',
    script: built('main.js'),
    connections: "'self' ws:",
    // The cartridge arrives over the socket, and is imported from a blob.
    scripts: 'blob:',
  });
}
