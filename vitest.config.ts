import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The long runs from end to end: in browsers, through the manual, and with npm, Vite, game libraries and spreadsheets. */
const LONG = [
  'test/{docs,package,libraries*}.test.ts',
  'test/bin/{online,spreadsheets,studio}.test.ts',
  'test/engine/vite.test.ts',
  'test/engine/hosts/web/{mount,online,page,view}.test.ts',
];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^rcade$/, replacement: source('engine/index-in-node.ts') },
      // Files in test/frozen are never edited, so the one import there keeps the path that it was frozen with.
      { find: '../../engine/hosts/cartridge/find.js', replacement: source('test/support/format-1-games.ts') },
    ],
  },
  test: {
    projects: [
      { extends: true, test: { name: 'main', include: ['test/**/*.test.ts'], exclude: LONG } },
      { extends: true, test: { name: 'long', include: LONG } },
    ],
    // Generous, because many tests wait on real processes, and no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { requireAssertions: true },
    maxWorkers: 3,
    reporters: ['default'],
  },
});
