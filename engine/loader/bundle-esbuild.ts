import { dirname, resolve } from 'node:path';
import type { BuildFailure, BuildOptions, Message, OutputFile } from 'esbuild';
import { shortPath } from '../../common/node/paths.js';
import type { Bundled } from '../compiler/bundle.js';
import { CompileError } from './compile-error.js';

export interface Built {
  readonly outputFiles: OutputFile[];
  /** The modules as esbuild names them. */
  readonly inputs: string[];
  readonly exports: string[];
  readonly files: string[];
  readonly warnings: string[];
}

/** Runs esbuild with the options that every use of a cartridge shares. */
export async function runEsbuild(
  entry: string,
  options: BuildOptions,
  host: 'node' | 'browser' = 'browser',
): Promise<Built> {
  const { build } = await import('esbuild');
  const { assets } = await import('../assets/plugin.js');
  const folder = dirname(entry);
  const assetFiles = new Set<string>();
  const warnings = new Set<string>();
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
      plugins: [...(options.plugins ?? []), assets(assetFiles, warnings, host)],
    });
    const inputs = Object.keys(metafile.inputs);
    const sources = inputs.filter((input) => !/^(engine|shared|\(disabled\)):/.test(input));
    // An import may end in a query, such as `?tiled`, which is no part of the file's name.
    const files = sources.map((file) => resolve(folder, file.replace(/\?\w+([=&][^?]*)?$/, '')));
    const exports = Object.values(metafile.outputs).flatMap((output) => output.exports);
    return {
      outputFiles,
      inputs,
      exports,
      files: [...new Set([...files, ...assetFiles])],
      warnings: [...warnings].sort(),
    };
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors?.length) throw error;
    if (errors[0]!.detail instanceof CompileError) throw errors[0]!.detail;
    const fileOf = ({ location }: Message): string => (location ? resolve(folder, location.file) : entry);
    const describe = (message: Message): string => {
      const advice = message.notes.find(({ text }) => text.startsWith('Did you mean'))?.text ?? '';
      const place = `${shortPath(fileOf(message))}${message.location ? `:${message.location.line}` : ''}`;
      return `${place}: ${message.text.replace('engine:rcade', 'rcade')} ${advice}`.trim();
    };
    throw new CompileError(errors.slice(0, 5).map(describe).join('\n'), [...errors.map(fileOf), ...assetFiles]);
  }
}

/** The result of a build that was asked for an external source map. */
export function mappedCodeOf({ outputFiles, inputs }: Built): Bundled {
  const textOf = (suffix: string): string => outputFiles.find(({ path }) => path.endsWith(suffix))!.text;
  return { code: textOf('.js'), map: textOf('.js.map'), inputs };
}
