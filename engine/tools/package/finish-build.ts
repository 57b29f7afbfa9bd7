// What `npm run build` does after tsc has compiled the library.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildResult, build } from 'esbuild';
import { bundle } from '../../loader/bundle.js';
import { bundledGames } from '../../loader/find.js';
import { prebuild } from '../../loader/prebuilt.js';

/** Packages that most commands never use. Left outside the bundles, they cost those commands no time to parse. */
// biome-ignore format: grouped by use
const LOADED_ON_DEMAND = [
  'esbuild', 'acorn', 'acorn-walk', 'eslint-scope', 'magic-string', '@jridgewell/*',
  'pngjs', '@rgrove/parse-xml', 'fzstd', '@audio/decode-wav', '@wasm-audio-decoders/*', 'mpg123-decoder',
  'ws', 'serve-static', 'proxy-addr',
];

const common = { bundle: true, target: 'es2022', metafile: true, logLevel: 'warning' } as const;

/**
 * Bundles a program into one CommonJS file. Loading a hundred ES modules takes far longer than verifying a short
 * replay.
 */
function buildProgram(
  entry: string,
  name: string,
  without: readonly string[] = [],
): Promise<BuildResult<typeof common>> {
  return build({
    ...common,
    entryPoints: [entry],
    platform: 'node',
    format: 'cjs',
    external: [...LOADED_ON_DEMAND, ...without],
    define: { 'import.meta.url': 'moduleUrl' },
    banner: { js: "'use strict'; const moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
    minifyWhitespace: true,
    lineLimit: 120,
    outfile: `dist/bin/${name}.cjs`,
  });
}

const commandLine = await buildProgram('bin/rcade.ts', 'commands');
await buildProgram('engine/tools/check/fresh-process.ts', 'fresh-process');
await buildProgram('engine/tools/explore/worker.ts', 'explore-worker');
// Scripts call `verify` many times, so it gets a smaller bundle without the other commands.
const commands = commandLine.metafile.inputs['bin/rcade.ts']!.imports.filter(({ kind }) => kind === 'dynamic-import');
await buildProgram(
  'bin/rcade.ts',
  'verify',
  commands.map(({ path }) => `./${path}`).filter((path) => path !== './bin/verify.ts'),
);
const launcher = `#!/usr/bin/env node
require('node:module').enableCompileCache?.();
require(process.argv[2] === 'verify' ? './verify.cjs' : './commands.cjs');
`;
writeFileSync('dist/bin/rcade.cjs', launcher, { mode: 0o755 });

const studio = await build({
  ...common,
  entryPoints: ['engine/studio/page/main.tsx', 'engine/studio/page/studio.css'],
  format: 'esm',
  alias: { 'csv-parse/sync': 'csv-parse/browser/esm/sync' },
  minify: true,
  outdir: 'dist/studio',
});

const inputs = [commandLine, studio].flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
writeFileSync('dist/LICENSES.txt', Array.from(packages, licenceOf).join('\n\n'));

for (const entry of bundledGames().values()) prebuild(await bundle(entry));
rmSync('dist/engine/tools/package', { recursive: true });

/**
 * The licence text that must accompany a copy of a package. If it has no licence file, the text is at the end of its
 * README.
 */
function licenceOf(folder: string): string {
  const files = readdirSync(folder);
  const file = files.find((name) => /^licen[sc]e/i.test(name)) ?? files.find((name) => /^readme/i.test(name));
  const text = readFileSync(`${folder}/${file}`, 'utf8');
  return `== ${folder.replace(/.*node_modules\//, '')}\n\n${text.replace(/^[\s\S]*\nLICENSE.*\n/, '')}`;
}
