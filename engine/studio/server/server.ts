import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { WebSocket } from 'ws';
import { LoopbackServer } from '../../../common/node/loopback.js';
import { say } from '../../../common/node/say.js';
import { now } from '../../../common/system/time.js';
import { LARGEST_FILE } from '../../../inputs/csv/document.js';
import { formatReplay } from '../../../inputs/csv/writer.js';
import { isFailure } from '../../core/cartridge-error.js';
import { shortPath } from '../../loader/bundle.js';
import { describeFailure, orReport } from '../../loader/failures.js';
import { packageRoot } from '../../loader/find.js';
import { type Loaded, placesInStack } from '../../loader/load.js';
import { CartridgeWatcher } from '../../loader/watch.js';
import { pageOf } from '../../tools/build/document.js';
import { type News, type ReplayText, requestOf } from '../wire.js';
import type { ReplayFile } from './replay-file.js';

/** Milliseconds between two looks at the cartridge's files. */
const POLL = 70;

/** The engine runs in the page. This hands it the cartridge and the replay, and writes what it saves. */
export class StudioServer {
  readonly #server: LoopbackServer;
  readonly #file: ReplayFile;
  readonly #other: ReplayText | undefined;
  #cartridge: Loaded;
  #timer: NodeJS.Timeout | undefined;

  constructor(cartridge: Loaded, file: ReplayFile, other?: ReplayText) {
    [this.#cartridge, this.#file, this.#other] = [cartridge, file, other];
    this.#server = new LoopbackServer(studioPage(cartridge.rom.name), LARGEST_FILE, (tab) => this.#serve(tab));
  }

  /** Returns the page's address. */
  async open(port?: number): Promise<string> {
    const url = await this.#server.open(port);
    const watcher = new CartridgeWatcher(this.#cartridge.bundle, 'browser');
    this.#timer = setInterval(() => void this.#reload(watcher), POLL);
    return url;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#server.close();
  }

  async #reload(watcher: CartridgeWatcher): Promise<void> {
    let news: News;
    try {
      const cartridge = await watcher.poll(now());
      if (!cartridge) return;
      this.#cartridge = cartridge;
      news = { type: 'reload', script: cartridge.script };
    } catch (error) {
      if (!isFailure(error)) throw error;
      news = { type: 'problem', message: describeFailure(error) };
      say(news.message);
    }
    for (const tab of this.#server.tabs) tab.send(JSON.stringify(news));
  }

  #serve(tab: WebSocket): void {
    const tell = (news: News): void => tab.send(JSON.stringify(news));
    const file = this.#file;
    const name = shortPath(file.path);
    let seen = file.signature;
    const save = (text: string): void => {
      const copy = file.write(text);
      seen = file.signature;
      const message = `Saved ${name}.${copy ? ` The file as it was is kept in ${copy}` : ''}`;
      say(message);
      tell({ type: 'saved', message });
    };
    orReport(
      (message) => tell({ type: 'problem', message }),
      () => {
        const { script, rom } = this.#cartridge;
        tell({ type: 'open', script, replay: { name, text: formatReplay(file.read(rom)) }, other: this.#other });
      },
    );
    tab.on('message', (data) => {
      const request = requestOf(String(data));
      if (request?.type === 'locate') {
        const [place] = placesInStack(request.stack);
        if (place) tell({ type: 'place', stack: request.stack, place });
      } else if (request && !request.force && file.signature !== seen) {
        tell({ type: 'conflict', message: `${name} has changed since this page opened it.` });
      } else if (request) {
        orReport(
          (message) => tell({ type: 'not saved', message }),
          () => save(request.text),
        );
      }
    });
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
