import { createRequire } from 'node:module';

/** Only a command that compiles pays for loading esbuild. An `import` of it would take about 20 ms longer. */
export function loadEsbuild(): typeof import('esbuild') {
  return createRequire(import.meta.url)('esbuild');
}
