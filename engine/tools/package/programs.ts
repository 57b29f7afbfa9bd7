// Loading a hundred ES modules takes far longer than verifying a short replay, so the command line is bundled as CommonJS.
// rolldown does that, because esbuild cannot split CommonJS into files that are loaded only when they are needed.
import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { build } from 'rolldown';

/** Packages that most commands never use, and that are loaded from `node_modules`. */
// biome-ignore format: grouped by use
const UNBUNDLED = [
  'esbuild', 'acorn', 'acorn-walk', 'eslint-scope', 'magic-string', /^@jridgewell\//,
  'pngjs', '@rgrove/parse-xml', 'fzstd', '@audio/decode-wav', /^@wasm-audio-decoders\//, 'mpg123-decoder',
  'ws', 'serve-static', 'proxy-addr',
];

/** How `bin/rcade.ts` imports the commands other than `verify`. */
const OTHER_COMMAND = /^\.\/(?!verify|output)\w+\.js$/;

const LAUNCHER = `#!/usr/bin/env node
require('node:module').enableCompileCache?.();
require(process.argv[2] === 'verify' ? './verify/main.cjs' : './commands.cjs');
`;

/** Builds `dist/bin`, and returns the paths of the modules that went into it. */
export async function buildPrograms(): Promise<string[]> {
  const modules = await bundleInto('dist/bin', {
    commands: 'bin/rcade.ts',
    'fresh-process': 'engine/tools/check/fresh-process.ts',
    'art-worker': 'engine/assets/art-worker.ts',
    'explore-worker': 'engine/tools/explore/worker.ts',
  });
  // Scripts call `verify` many times. With no other command to share its code with, that is in far fewer files.
  await bundleInto('dist/bin/verify', { main: 'bin/rcade.ts' }, OTHER_COMMAND);
  writeFileSync('dist/bin/rcade.cjs', LAUNCHER, { mode: 0o755 });
  return modules;
}

async function bundleInto(dir: string, input: Record<string, string>, leftOut?: RegExp): Promise<string[]> {
  const { output } = await build({
    input,
    platform: 'node',
    external: (id, importer) =>
      UNBUNDLED.some((name) => (typeof name === 'string' ? name === id : name.test(id))) ||
      (/bin[/\\]rcade\.ts$/.test(importer ?? '') && leftOut?.test(id)),
    output: {
      dir,
      format: 'cjs',
      strict: true,
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name].chunk.cjs',
      charset: 'ascii',
      comments: false,
    },
  });
  const ids = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
  return ids.map((id) => relative('.', id).replaceAll('\\', '/'));
}
