import { dirname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Message, OutputFile, Plugin } from 'esbuild';
import { UserError } from '../../common/errors.js';
import * as engine from '../core/api.js';
import { assets } from './assets/plugin.js';
import type { Bundle } from './bundle-type.js';
import { prebuiltBundle } from './prebuilt.js';
import { ENGINE_KEY } from './script.js';

export type { Bundle };

/** A cartridge that does not compile. `files` are those to watch for the mend. */
export class CompileError extends UserError {
  readonly files: readonly string[];

  constructor(message: string, files: readonly string[]) {
    super(message);
    this.files = files;
  }
}

/** `import 'rcade'` gives the engine that is running, so a cartridge needs none installed beside it. */
const runningEngine: Plugin = {
  name: 'rcade',
  setup(build) {
    build.onResolve({ filter: /^rcade$/ }, () => ({ path: 'rcade', namespace: 'engine' }));
    build.onLoad({ filter: /^/, namespace: 'engine' }, () => ({
      contents: `export const { ${Object.keys(engine).join(', ')} } = globalThis[Symbol.for('${ENGINE_KEY}')];`,
    }));
  },
};

/** Which build of an npm package a cartridge gets. */
export type Platform = 'node' | 'browser';

export async function bundle(entry: string, platform: Platform = 'node'): Promise<Bundle> {
  const prebuilt = prebuiltBundle(entry);
  if (prebuilt) return prebuilt;
  const { outputFiles, files } = await compile(entry, {
    entryPoints: [entry],
    platform,
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(entry).href) },
    sourcemap: 'external',
    sourcesContent: false,
    plugins: [runningEngine],
  });
  const textOf = (suffix: string): string => outputFiles.find(({ path }) => path.endsWith(suffix))!.text;
  return { entry, code: textOf('.js'), map: textOf('.js.map'), files };
}

/** Runs esbuild as every use of a cartridge needs it, so that a page's game is the same code as the command line's. */
export async function compile(
  entry: string,
  options: BuildOptions,
): Promise<{ outputFiles: OutputFile[]; files: string[] }> {
  const { build } = await import('esbuild');
  const folder = dirname(entry);
  const assetFiles = new Set<string>();
  try {
    const { outputFiles, metafile } = await build({
      ...options,
      absWorkingDir: folder,
      outfile: 'cartridge.js',
      bundle: true,
      write: false,
      format: 'esm',
      target: 'es2022',
      metafile: true,
      logLevel: 'silent',
      plugins: [...(options.plugins ?? []), assets(assetFiles)],
    });
    const sources = Object.keys(metafile.inputs).filter((input) => !input.startsWith('engine:'));
    return { outputFiles, files: [...new Set([...sources.map((file) => resolve(folder, file)), ...assetFiles])] };
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors?.length) throw error;
    const fileOf = ({ location }: Message): string => (location ? resolve(folder, location.file) : entry);
    const describe = (message: Message): string => {
      const advice = message.notes.find(({ text }) => text.startsWith('Did you mean'))?.text ?? '';
      const place = `${shortPath(fileOf(message))}${message.location ? `:${message.location.line}` : ''}`;
      return `${place}: ${message.text.replace('engine:rcade', 'rcade')} ${advice}`.trim();
    };
    throw new CompileError(errors.slice(0, 5).map(describe).join('\n'), [...errors.map(fileOf), ...assetFiles]);
  }
}

/** Relative to the working folder, if it is inside it. */
export function shortPath(path: string): string {
  const inside = relative(process.cwd(), path);
  return inside.startsWith('..') || inside === '' ? path : inside;
}
