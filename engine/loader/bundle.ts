import { pathToFileURL } from 'node:url';
import { runningEngine } from './bundle-engine.js';
import { type Built, mappedCodeOf, runEsbuild } from './bundle-esbuild.js';
import type { Bundle } from './bundle-type.js';
import { prebuiltBundle } from './prebuilt.js';

export type { Bundle };

/** Which build of an npm package a cartridge gets. */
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

/** Bundles a cartridge without the compile step, for tools that read the author's code. */
export async function bundleAsWritten(entry: string): Promise<Bundle> {
  const built = await build(entry, 'node');
  const { code, map } = mappedCodeOf(built);
  return { entry, code, map, files: built.files, warnings: built.warnings };
}

function build(entry: string, platform: Platform): Promise<Built> {
  return runEsbuild(entry, {
    entryPoints: [entry],
    platform,
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(entry).href) },
    sourcemap: 'external',
    sourcesContent: false,
    plugins: [runningEngine()],
  });
}
