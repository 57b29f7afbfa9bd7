import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '../../../../common/node/package-root.js';
import { sha256 } from '../../../../common/node/sha256.js';
import { readBytes } from '../../../../inputs/files/read.js';
import { isSoundFile } from '../../../assets/importers.js';
import { decodeSound } from '../../../assets/sound/decoders.js';
import { wavSamples } from '../../../audio/wav.js';
import { bundleForPage, bundlePage } from '../../../loader/bundle-page.js';
import type { ControlGroup } from '../../../play/dispatcher.js';
import { originCode } from '../html.js';

/** The folder beside the program that holds what cannot be inside it. */
export const RUNTIME = 'runtime';

const SOUND_LOADER = "globalThis[Symbol.for('rcade.loadSound')]";

export interface ScriptOptions {
  readonly controls: readonly ControlGroup[];
  /** What the program's replays say recorded them. See `rememberPage`. */
  readonly origin: string;
  readonly digest: string;
}

export interface DesktopScript {
  /** One CommonJS file, which is all that a single executable can run. */
  readonly code: string;
  /** The files that it was made from. */
  readonly sources: readonly string[];
  /** The files that it reads, by their paths within `RUNTIME`. */
  readonly sounds: ReadonlyMap<string, Uint8Array>;
}

export async function desktopScript(entry: string, { controls, ...identity }: ScriptOptions): Promise<DesktopScript> {
  const moduleOf = (name: string): string => JSON.stringify(join(packageRoot(), `dist/engine/${name}.js`));
  const contents = `import rom from ${JSON.stringify(entry)};
    import { loadSound } from ${moduleOf('hosts/desktop/sounds')};
    import { start } from ${moduleOf('hosts/desktop/start')};
    ${originCode(identity)}
    ${SOUND_LOADER} = loadSound;
    await start(rom, ${JSON.stringify(controls)});`;
  const sounds = new Map<string, Uint8Array>();
  const options = {
    stdin: { contents, resolveDir: packageRoot() },
    platform: 'node' as const,
    minify: true,
    legalComments: 'eof' as const,
    alias: { rcade: join(packageRoot(), 'dist/engine/index.js') },
    // A program has no browser display, whose server would bring all of the build tools along.
    external: ['*/tab/server.js'],
    define: { 'import.meta.url': 'runtimeUrl' },
    plugins: [requiredBuiltIns],
  };
  const { outputFiles, files } = await bundlePage(entry, options, await bundleForPage(entry, [decodedSounds(sounds)]));
  const runtimeUrl = `new URL('${RUNTIME}/', require('node:url').pathToFileURL(process.execPath)).href`;
  // The function lets a cartridge await at its top level.
  const code = `(async (runtimeUrl) => {'use strict';\n${outputFiles[0]!.text}\n})(${runtimeUrl});`;
  return { code, sources: files, sounds };
}

/** Turns each import of one of Node's modules into a `require`, so that the bundle has no import statement left. */
const requiredBuiltIns: Plugin = {
  name: 'required built-ins',
  setup(build) {
    build.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) =>
      isBuiltin(path) && kind !== 'require-call' ? { path, namespace: 'built-in' } : undefined,
    );
    build.onLoad({ filter: /^/, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

/** Imports each sound file as its decoded samples, which it adds to `files`. */
function decodedSounds(files: Map<string, Uint8Array>): Plugin {
  const keep = (samples: Float32Array): string => {
    const bytes = wavSamples(samples);
    const name = `sounds/${sha256(bytes).slice(0, 16)}.pcm`;
    files.set(name, bytes);
    return name;
  };
  return {
    name: 'decoded sounds',
    setup: (build) =>
      build.onLoad({ filter: /^/, namespace: 'file' }, async ({ path }) => {
        if (!isSoundFile(path)) return undefined;
        const { samples, right, rate } = await decodeSound(path, readBytes(path));
        const channels = (right ? [samples, right] : [samples]).map(keep);
        const load = `async () => ${SOUND_LOADER}(${rate}, ${JSON.stringify(channels)})`;
        return { contents: `export default Object.freeze({ load: ${load} });` };
      }),
  };
}
