import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^rcade$/, replacement: source('engine/index-in-node.ts') },
      // Files in test/frozen are never edited, so the one import there keeps the path that it was frozen with.
      { find: '../../engine/hosts/cartridge/find.js', replacement: source('test/support/format-1-games.ts') },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    // Generous, because many tests wait on real processes, and no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { requireAssertions: true },
    maxWorkers: 2,
    reporters: ['default'],
  },
});
