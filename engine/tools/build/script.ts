import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '../../../common/node/package-root.js';
import { bundlePage } from '../../loader/bundle-page.js';
import { leaveOut, type OptionalPart } from './optional-parts.js';

export interface ScriptOptions {
  readonly sourcemap?: boolean;
  /** The parts of the engine to leave out. */
  readonly without?: readonly OptionalPart[];
}

/** The usual build of csv-parse needs Node's Buffer. */
const csvForBrowsers: Plugin = {
  name: 'csv-parse for browsers',
  setup: (build) =>
    build.onResolve({ filter: /^csv-parse\/sync$/ }, ({ kind, resolveDir }) =>
      build.resolve('csv-parse/browser/esm/sync', { kind, resolveDir }),
    ),
};

/** Bundles and minifies a page's script. `entry` is the cartridge that `source` imports. */
export async function scriptOf(source: string, entry: string, options: ScriptOptions = {}): Promise<string> {
  const { sourcemap, without = [] } = options;
  const { outputFiles } = await bundlePage(entry, {
    stdin: { contents: source, resolveDir: packageRoot() },
    platform: 'browser',
    minify: true,
    legalComments: 'eof',
    sourcemap: sourcemap && 'inline',
    alias: { rcade: join(packageRoot(), 'dist/engine/index.js') },
    plugins: [csvForBrowsers, leaveOut(without)],
  });
  // With a name of its own, the script's lines count from its start, as the map's do, and not from the page's.
  return outputFiles[0]!.text + (sourcemap ? '//# sourceURL=game.js\n' : '');
}
