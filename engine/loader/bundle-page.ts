// A page gets its cartridge bundled and compiled on its own first, just as Node does, so that the two run the same code.

import { dirname, join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { escapeRegExp } from '../../common/text.js';
import type { Bundled } from '../compiler/bundle.js';
import { importedEngine, withoutReservation } from './bundle-engine.js';
import { type Built, mappedCodeOf, runEsbuild } from './bundle-esbuild.js';
import { withInlineMap } from './inline-map.js';

/**
 * Builds a page's script. Where that imports `entry`, it gets the same code, with the same names, as Node runs.
 * `importers` load some of the cartridge's files in their own way.
 */
export async function bundlePage(entry: string, options: BuildOptions, importers: Plugin[] = []): Promise<Built> {
  const files: string[] = [];
  const built = await runEsbuild(entry, {
    ...options,
    plugins: [compiledCartridge(entry, files, importers), ...(options.plugins ?? [])],
  });
  return { ...built, files: [...new Set([...files, ...built.files])] };
}

/** Serves the compiled cartridge to the build of a page, and adds the files that it was made from to `files`. */
function compiledCartridge(entry: string, files: string[], importers: Plugin[]): Plugin {
  return {
    name: 'cartridge',
    setup(build) {
      const { alias, sourcemap } = build.initialOptions;
      build.onLoad({ filter: exactly(entry), namespace: 'file' }, async () => {
        const built = await runEsbuild(entry, {
          entryPoints: [entry],
          platform: 'browser',
          define: { 'process.env.NODE_ENV': '"production"' },
          sourcemap: 'external',
          plugins: [importedEngine(), ...importers],
        });
        files.push(...built.files);
        const bundled = mappedCodeOf(built);
        const { compileBundle } = await import('../compiler/bundle.js');
        const runtime = alias?.rcade ? join(dirname(alias.rcade), 'state/runtime/index') : 'rcade/runtime';
        const compiled = compileBundle(
          entry,
          await onlyTheRom(entry, { ...bundled, code: withoutReservation(bundled.code) }),
          runtime,
        );
        return { contents: sourcemap ? withInlineMap(compiled) : compiled.code, loader: 'js' };
      });
    },
  };
}

function exactly(path: string): RegExp {
  return new RegExp(`^${escapeRegExp(path)}$`);
}

/** Drops every export but the default one, such as `explore`, with the code that only they need. */
async function onlyTheRom(entry: string, { code, map, inputs }: Bundled): Promise<Bundled> {
  if (/\nexport \{\n {2}\S+ as default\n\};/.test(code)) return { code, map, inputs };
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
