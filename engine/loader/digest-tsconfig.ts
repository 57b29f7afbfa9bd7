// esbuild obeys the nearest tsconfig.json, even one in a parent folder. A setting such as `target` decides whether a
// class field without a value exists, and so it can change a game's hash.
import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { BuildOptions } from 'esbuild';
import { packageRoot } from '../../common/node/package-root.js';
import { shortPath } from '../../common/node/paths.js';
import type { Bundle } from './bundle.js';
import { loadEsbuild } from './bundle-esbuild.js';

export interface TsconfigEffect {
  readonly file: string;
  /** What the file compiles to. */
  readonly code: string;
}

/** Finds the files that compile to other code than they would with no tsconfig.json. */
export function tsconfigEffects(bundle: Bundle): TsconfigEffect[] {
  const files = configurableFiles(bundle);
  const [actual, plain] = [translate(files, {}), translate(files, { tsconfigRaw: {} })];
  return files
    .map((file, index) => ({ file, code: actual[index]! }))
    .filter(({ code }, index) => code !== plain[index]);
}

/** Returns a sentence to add to a hash or digest mismatch, if a tsconfig.json could be its cause. */
export function tsconfigAdvice(bundle: Bundle): string | undefined {
  const [effect] = tsconfigEffects(bundle);
  if (effect) {
    return (
      `${shortPath(tsconfigOf(effect.file))} changes how ${shortPath(effect.file)} is compiled, and that can change the hash. ` +
      'Check that "target" and "useDefineForClassFields" are the same as in the other run.'
    );
  }
  const files = configurableFiles(bundle);
  const hasEmptyField = (code: string): boolean => /^ +(?!(break|continue|return|debugger);)[\w$]+;$/m.test(code);
  const file = files[translate(files, {}).findIndex(hasEmptyField)];
  return (
    file &&
    `${shortPath(file)} has a class field with no value, so the hash also differs if the other run had a tsconfig.json ` +
      'with a "target" below ES2022 or with "useDefineForClassFields" off.'
  );
}

/** A tsconfig.json does not apply inside node_modules, and the bundled games are the same with any. */
function configurableFiles({ files }: Bundle): string[] {
  const isOwn = (file: string): boolean =>
    !file.includes(`${sep}node_modules${sep}`) && !file.startsWith(join(packageRoot(), 'games', sep));
  return files.filter((file) => /\.([cm]?ts|[jt]sx)$/.test(file) && isOwn(file));
}

/** Compiles each file alone. Imports are left out, since the digest already covers which files they bring in. */
function translate(files: readonly string[], options: BuildOptions): string[] {
  if (files.length === 0) return [];
  const { outputFiles } = loadEsbuild().buildSync({
    ...options,
    entryPoints: files.map((file, index) => ({ in: file, out: String(index) })),
    outdir: 'unwritten',
    write: false,
    target: 'es2022',
    logLevel: 'silent',
  });
  const codeOf = (index: number): string => outputFiles!.find(({ path }) => path.endsWith(`${sep}${index}.js`))!.text;
  return files.map((_, index) => codeOf(index).replace(/^(import[ {][^;]*|export \{\s*\}[^;]*|"use strict");\n/gm, ''));
}

function tsconfigOf(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    const found = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find((path) => existsSync(path));
    if (found) return found;
  }
  return 'A tsconfig.json';
}
