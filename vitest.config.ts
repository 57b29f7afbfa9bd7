import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: [{ find: /^rcade$/, replacement: fileURLToPath(new URL('engine/index.ts', import.meta.url)) }] },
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
