import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '../../../common/node/package-root.js';
import { bundlePage, type PageCartridge } from '../../loader/bundle-page.js';

export interface ScriptOptions {
  readonly cartridge?: PageCartridge;
  readonly sourcemap?: boolean;
  /** Whether the page has a control that opens a replay or a savestate. */
  readonly readsReplays?: boolean;
}

/** Safari 15.6 is the last for an iPhone 6s or 7. The other two are the first with the `inert` attribute. */
const OLDEST_BROWSERS = ['es2022', 'safari15.6', 'ios15.6', 'chrome102', 'firefox112'];

/** Only the page's last build translates, so that the cartridge is compiled from the same code as in Node. */
const forOldestBrowsers: Plugin = {
  name: 'oldest browsers',
  setup({ initialOptions }) {
    initialOptions.target = OLDEST_BROWSERS;
  },
};

/** The usual build of csv-parse needs Node's Buffer. */
const csvForBrowsers: Plugin = {
  name: 'csv-parse for browsers',
  setup: (build) =>
    build.onResolve({ filter: /^csv-parse\/sync$/ }, ({ kind, resolveDir }) =>
      build.resolve('csv-parse/browser/esm/sync', { kind, resolveDir }),
    ),
};

/** The CSV reader is a fifth of a page. The bundler cannot see that only those controls call it. */
const withoutReplayReader: Plugin = {
  name: 'no replay reader',
  setup: (build) =>
    build.onLoad({ filter: /engine[/\\]hosts[/\\]web[/\\]read-replay\.js$/ }, () => ({
      contents: 'export function readReplay() {}',
    })),
};

/** Bundles and minifies a page's script. `entry` is the cartridge that `source` imports. */
export async function scriptOf(source: string, entry: string, options: ScriptOptions = {}): Promise<string> {
  const { cartridge, sourcemap, readsReplays } = options;
  const { outputFiles } = await bundlePage(
    entry,
    {
      stdin: { contents: source, resolveDir: packageRoot() },
      platform: 'browser',
      minify: true,
      legalComments: 'eof',
      sourcemap: sourcemap && 'inline',
      alias: { rcade: join(packageRoot(), 'dist/engine/index.js') },
      plugins: [forOldestBrowsers, csvForBrowsers, ...(readsReplays ? [] : [withoutReplayReader])],
    },
    cartridge,
  );
  // With a name of its own, the script's lines count from its start, as the map's do, and not from the page's.
  return outputFiles[0]!.text + (sourcemap ? '//# sourceURL=game.js\n' : '');
}
