// What `npm run build` does after tsc has compiled the library.
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundle } from '../../loader/bundle.js';
import { bundledGames } from '../../loader/find.js';
import { prebuild } from '../../loader/prebuilt.js';
import { licencesOf } from '../build/licences.js';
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
writeFileSync('dist/LICENSES.txt', licencesOf(inputs));

for (const entry of bundledGames().values()) prebuild(await bundle(entry));
rmSync('dist/engine/tools/package', { recursive: true });
