// Loading a hundred ES modules takes far longer than verifying a short replay, so the command line is bundled as CommonJS.
// rolldown does that, because esbuild cannot split CommonJS into files that are loaded only when they are needed.
import { chmodSync } from 'node:fs';
import { relative } from 'node:path';
import { build } from 'rolldown';

/** Packages that most commands never use, and that are loaded from `node_modules`. */
// biome-ignore format: grouped by use
const UNBUNDLED = [
  'esbuild', 'acorn', 'acorn-walk', 'eslint-scope', 'magic-string', '@jridgewell/remapping',
  'codec-parser', '@rgrove/parse-xml', 'fzstd', '@audio/decode-wav', /^@wasm-audio-decoders\//, 'mpg123-decoder',
  'fontkit', 'parse-bmfont-ascii', 'parse-bmfont-binary',
  'ws', 'serve-static', 'proxy-addr',
];

/** Builds `dist/bin`, and returns the paths of the modules that went into it. */
export async function buildPrograms(): Promise<string[]> {
  const { output } = await build({
    input: {
      rcade: 'bin/rcade.ts',
      'fresh-process': 'engine/tools/check/fresh-process.ts',
      'art-worker': 'engine/assets/art-worker.ts',
      'explore-worker': 'engine/tools/explore/worker.ts',
    },
    platform: 'node',
    external: UNBUNDLED,
    output: {
      dir: 'dist/bin',
      format: 'cjs',
      strict: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].chunk.cjs',
      charset: 'ascii',
      comments: false,
    },
  });
  chmodSync('dist/bin/rcade.cjs', 0o755);
  const ids = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
  return ids.map((id) => relative('.', id).replaceAll('\\', '/'));
}
