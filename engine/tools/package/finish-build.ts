// What `npm run build` does after tsc has compiled the library.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundle } from '../../loader/bundle.js';
import { bundledGames } from '../../loader/find.js';
import { prebuild } from '../../loader/prebuilt.js';
import { buildPrograms } from './programs.js';

const programModules = await buildPrograms();

const studio = await build({
  bundle: true,
  target: 'es2022',
  metafile: true,
  logLevel: 'warning',
  entryPoints: ['engine/studio/page/main.tsx', 'engine/studio/page/studio.css'],
  format: 'esm',
  alias: { 'csv-parse/sync': 'csv-parse/browser/esm/sync' },
  minify: true,
  // The inspector shows the names of the engine's classes.
  keepNames: true,
  outdir: 'dist/studio',
});

const inputs = [...programModules, ...Object.keys(studio.metafile.inputs)];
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
