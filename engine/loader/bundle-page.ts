// A page gets its cartridge bundled and compiled on its own first, just as Node does, so that the two run the same code.

import { dirname, join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { escapeRegExp } from '../../common/text.js';
import type { Bundled } from '../compiler/bundle.js';
import { importedEngine, withoutReservation, withRunningEngine } from './bundle-engine.js';
import { type Built, mappedCodeOf, runEsbuild } from './bundle-esbuild.js';
import type { Bundle } from './bundle-type.js';
import { withInlineMap } from './inline-map.js';

/** A cartridge as a page carries it. Its `code` runs in Node too, though it cannot play its sounds there. */
export interface PageCartridge extends Bundle {
  /** The code before the compile step. */
  readonly bundled: Bundled;
}

/** `importers` load some of the cartridge's files in their own way. */
export async function bundleForPage(entry: string, importers: Plugin[] = []): Promise<PageCartridge> {
  const built = await runEsbuild(entry, {
    entryPoints: [entry],
    platform: 'browser',
    define: { 'process.env.NODE_ENV': '"production"' },
    sourcemap: 'external',
    plugins: [importedEngine(), ...importers],
  });
  const whole = mappedCodeOf(built);
  const unreserved = { ...whole, code: withoutReservation(whole.code) };
  const bundled = built.exports.length > 1 ? await onlyTheRom(entry, unreserved) : unreserved;
  const { compileBundle } = await import('../compiler/bundle.js');
  const compiled = compileBundle(entry, bundled);
  return {
    entry,
    bundled,
    code: withRunningEngine(compiled.code),
    get map() {
      return compiled.map;
    },
    files: built.files,
    warnings: built.warnings,
  };
}

/**
 * Builds a page's script. Where that imports `entry`, it gets the same code, with the same names, as Node runs.
 * The cartridge is bundled only if it is not given.
 */
export async function bundlePage(entry: string, options: BuildOptions, cartridge?: PageCartridge): Promise<Built> {
  const { alias, sourcemap, plugins = [] } = options;
  const runtime = alias?.rcade ? join(dirname(alias.rcade), 'state/runtime/index') : 'rcade/runtime';
  const files: string[] = [];
  const compiledCartridge: Plugin = {
    name: 'cartridge',
    setup: (build) =>
      build.onLoad({ filter: exactly(entry), namespace: 'file' }, async () => {
        const { bundled, files: sources } = cartridge ?? (await bundleForPage(entry));
        files.push(...sources);
        const { compileBundle } = await import('../compiler/bundle.js');
        const compiled = compileBundle(entry, bundled, runtime);
        return { contents: sourcemap ? withInlineMap(compiled) : compiled.code, loader: 'js' };
      }),
  };
  const built = await runEsbuild(entry, { ...options, plugins: [compiledCartridge, ...plugins] });
  return { ...built, files: [...new Set([...files, ...built.files])] };
}

function exactly(path: string): RegExp {
  return new RegExp(`^${escapeRegExp(path)}$`);
}

/** Drops every export but the default one, such as `explore`, with the code that only they need. */
async function onlyTheRom(entry: string, { code, map }: Bundled): Promise<Bundled> {
  const { withDroppableExplore } = await import('../compiler/explore.js');
  const contents = withInlineMap({ code: withDroppableExplore(code), map });
  const built = await runEsbuild(entry, {
    stdin: { contents: `export { default } from ${JSON.stringify(entry)};`, resolveDir: dirname(entry) },
    external: ['rcade'],
    sourcemap: 'external',
    plugins: [
      {
        name: 'bundled',
        setup: (build) => build.onLoad({ filter: exactly(entry) }, () => ({ contents, loader: 'js' })),
      },
    ],
  });
  return mappedCodeOf(built);
}
