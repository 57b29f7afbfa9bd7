import { fileURLToPath } from 'node:url';
import { defaultExclude, defineConfig } from 'vitest/config';

/** The long runs from end to end: in browsers, through the manual, and with npm, Vite, game libraries and spreadsheets. */
const LONG = [
  'test/{checkpoints,docs,package,libraries*,relays}.test.ts',
  'test/bin/{endless-loops,faults,limits,new,online,saved-games,spreadsheets,studio}.test.ts',
  'test/engine/vite.test.ts',
  'test/engine/hosts/{app,desktop}/*.test.ts',
  'test/examples/leaderboard.test.ts',
  'test/engine/hosts/cloudflare/worker.test.ts',
  'test/engine/hosts/web/{autosave,menu,modules,mounted,online,page,progress,view}.test.ts',
];
/** Browsers that connect to each other, which must find no network but loopback. */
const ISOLATED = ['test/engine/hosts/web/{mount,webrtc}.test.ts'];

export default defineConfig({
  resolve: {
    alias: [{ find: /^rcade$/, replacement: fileURLToPath(new URL('engine/index-in-node.ts', import.meta.url)) }],
  },
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.ts'], exclude: [...defaultExclude, ...LONG, ...ISOLATED] },
      },
      { extends: true, test: { name: 'long', include: LONG } },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
    // Generous, because many tests wait on real processes, and no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    expect: { requireAssertions: true },
    maxWorkers: 3,
    reporters: ['default'],
  },
});
