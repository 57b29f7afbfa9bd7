import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { SaveWatcher } from '../../../common/node/changes.js';
import { say } from '../../../common/node/say.js';
import { now } from '../../../common/system/time.js';
import { CartridgeError, isFailure } from '../../core/cartridge-error.js';
import { bundle } from '../../loader/bundle.js';
import { CompileError } from '../../loader/compile-error.js';
import { describeFailure } from '../../loader/failures.js';
import { instantiate, type Loaded } from '../../loader/load.js';
import { WATCH_LIMIT, Watchdog } from '../../tools/watchdog.js';
import type { BrowserDisplay } from '../tab/server.js';
import { announce, type DisplayOptions } from './displays.js';

/**
 * For `--watch`: loads a cartridge and starts a run of it with `start`. If the cartridge fails in either, this says
 * why, and tries again after each save. A browser display says so too, and `start` gets its port, so that the open tab
 * goes on to the game.
 */
export async function startWhenFixed<T>(
  entry: string,
  start: (cartridge: Loaded, port?: number) => T,
  options: DisplayOptions,
): Promise<T> {
  let page: BrowserDisplay | undefined;
  const watchdog = new Watchdog({ maxLimit: WATCH_LIMIT, onRetry: say });
  watchdog.start();
  try {
    for (let files: readonly string[] = [entry]; ; ) {
      let cartridge: Loaded | undefined;
      try {
        const compiled = await bundle(entry);
        files = compiled.files;
        cartridge = await watchdog.run(() => instantiate(compiled));
        return await watchdog.run(async () => start(cartridge!, page?.port));
      } catch (error) {
        // Once the cartridge has loaded, a UserError is about the command's flags, which no save can fix.
        if (!isFailure(error) || (cartridge && !(error instanceof CartridgeError))) throw error;
        if (error instanceof CompileError) files = [...new Set([...files, ...error.files])];
        const watcher = new SaveWatcher(files);
        const problem = `${describeFailure(error)}\nWaiting for the next save.`;
        if (options.display === 'browser') page ??= await openPage(entry, options);
        page?.showProblem(problem);
        say(`${problem} Ctrl-C stops it.`);
        while (!watcher.poll(now())) await setTimeout(20);
      }
    }
  } finally {
    watchdog.stop();
    page?.close();
  }
}

async function openPage(entry: string, options: DisplayOptions): Promise<BrowserDisplay> {
  const { BrowserDisplay } = await import('../tab/server.js');
  const page = await BrowserDisplay.open(() => {}, basename(entry), { ...options, now });
  announce(page.url, options);
  return page;
}
