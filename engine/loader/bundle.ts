import { isBuiltin } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { runningEngine } from './bundle-engine.js';
import { type Built, mappedCodeOf, runEsbuild } from './bundle-esbuild.js';
import type { Bundle } from './bundle-type.js';
import { prebuiltBundle } from './prebuilt.js';

export type { Bundle };

/** Where a cartridge will run. Only its sounds are loaded differently. */
export type Platform = 'node' | 'browser';

/** Bundles a cartridge and puts it through the compile step. */
export async function bundle(entry: string, platform: Platform = 'node'): Promise<Bundle> {
  const prebuilt = prebuiltBundle(entry);
  if (prebuilt) return prebuilt;
  const built = await build(entry, platform);
  const { compileBundle } = await import('../compiler/bundle.js');
  const compiled = compileBundle(entry, mappedCodeOf(built));
  return {
    entry,
    code: compiled.code,
    get map() {
      return compiled.map;
    },
    files: built.files,
    warnings: built.warnings,
  };
}

/** Bundles a cartridge without the compile step, to measure what that step costs. */
export async function bundleAsWritten(entry: string): Promise<Bundle> {
  const built = await build(entry, 'node');
  const { code, map } = mappedCodeOf(built);
  return { entry, code, map, files: built.files, warnings: built.warnings };
}

function build(entry: string, platform: Platform): Promise<Built> {
  return runEsbuild(
    entry,
    {
      entryPoints: [entry],
      // A package must be the same files here as in a page, or the two would not play alike.
      platform: 'browser',
      define: { 'process.env.NODE_ENV': '"production"', 'import.meta.url': JSON.stringify(pathToFileURL(entry).href) },
      sourcemap: 'external',
      sourcesContent: false,
      plugins: platform === 'node' ? [runningEngine(), NODE_MODULES] : [runningEngine()],
    },
    platform,
  );
}

/** Leaves an import of one of Node's modules to Node, unless its package gives browsers something else. */
const NODE_MODULES: Plugin = {
  name: 'node-modules',
  setup(build) {
    build.onResolve({ filter: /^[\w:/]+$/ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
      if (pluginData || !isBuiltin(path)) return undefined;
      const { errors } = await build.resolve(path, { importer, resolveDir, kind, pluginData: true });
      return errors.length > 0 ? { external: true } : undefined;
    });
  },
};
