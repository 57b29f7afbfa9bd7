// What `import rcade from 'rcade/vite'` gives: the asset imports and the compile step, for Vite and vitest.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import type { Plugin, UserConfig } from 'vite';
import { packageRoot } from '../common/node/package-root.js';
import { withShortPaths } from '../common/node/paths.js';
import { sha256 } from '../common/node/sha256.js';
import { escapeRegExp } from '../common/text.js';
import { SHARED_MODULE } from './assets/common/module-source.js';
import { ASSET_PATH, AssetError, importAsset } from './assets/importers.js';
import { compileFile, importsOf, preludeFor } from './compiler/file.js';
import { loopsPlugin } from './compiler/loops-plugin.js';

export interface RcadeOptions {
  /**
   * Matches the paths of the modules that are no part of a game, such as the rest of a site. They are not compiled,
   * and their imports of pictures and sounds give Vite's usual URLs.
   */
  readonly exclude?: RegExp;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const ASSET_ID = '\0rcade-asset-';
const PRELUDE_ID = '\0rcade-prelude-';
const ALEA = { name: 'seedrandom/lib/alea.js', id: '\0rcade-alea.cjs' };
const TOOLS = ['vite', 'vitest', '@vitest'];

const slashed = (path: string): string => path.replaceAll('\\', '/');

export default function rcade({ exclude }: RcadeOptions = {}): Plugin[] {
  const engine = slashed(join(packageRoot(), 'dist/'));
  const untouched = packagesNamed([...TOOLS, ...enginePackages()]);
  const isOfGame = (id: string): boolean => {
    const path = slashed(id).replace(/\?v=\w+$/, '');
    const isExcluded = exclude !== undefined && path.search(exclude) >= 0;
    return (
      SCRIPT.test(path) && !path.startsWith('\0') && !path.startsWith(engine) && !untouched.test(path) && !isExcluded
    );
  };
  const config: UserConfig & { test: object } = {
    // A compiled package imports the runtime, wherever that package is installed.
    resolve: { dedupe: ['rcade'] },
    // The development server bundles packages ahead of time. These three must then share one copy of the engine.
    optimizeDeps: {
      include: ['rcade', 'rcade/browser', 'rcade/runtime'],
      rolldownOptions: { plugins: [ownAlea(engine), compileStep(isOfGame, `${engine}engine/state/runtime/index.js`)] },
    },
    // Unless it is told otherwise, vitest lets Node load packages, and they would miss the compile step.
    test: { server: { deps: { inline: [inlined(untouched, exclude)], external: [new RegExp(escapeRegExp(engine))] } } },
  };
  return [
    assetImports(isOfGame),
    { ...ownAlea(engine), apply: 'build' },
    { ...compileStep(isOfGame, 'rcade/runtime'), config: () => config },
    loopsPlugin(isOfGame),
  ];
}

/** The packages that the engine itself is made of. A game may keep a generator from seedrandom, so that one is compiled. */
function enginePackages(): string[] {
  const { name, dependencies } = JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8'));
  return [`${name}/dist`, ...Object.keys(dependencies).filter((dependency) => dependency !== 'seedrandom')];
}

/** Gives the engine a copy of alea that is not compiled. A compiled one would import the runtime, which imports alea. */
function ownAlea(engine: string): Plugin {
  const path = createRequire(import.meta.url).resolve(ALEA.name);
  return {
    name: 'rcade:alea',
    enforce: 'pre',
    resolveId: (source, importer = '') =>
      source === ALEA.name && slashed(importer).startsWith(engine) ? ALEA.id : undefined,
    load: (id) => (id === ALEA.id ? readFileSync(path, 'utf8') : undefined),
  };
}

function packagesNamed(names: readonly string[]): RegExp {
  return new RegExp(`/node_modules/(?:${names.map(escapeRegExp).join('|')})/`);
}

/** Matches every package's files but those that either pattern matches. */
function inlined(untouched: RegExp, exclude: RegExp | undefined): RegExp {
  const exceptions = [untouched, exclude ?? []].flat().map(({ source }) => `(?!.*(?:${source}))`);
  return new RegExp(`^${exceptions.join('')}.*/node_modules/`, exclude?.ignoreCase ? 'i' : '');
}

function compileStep(isOfGame: (id: string) => boolean, runtime: string): Plugin {
  let root = process.cwd();
  let cache: string | undefined;
  return {
    name: 'rcade:compile',
    enforce: 'post',
    configResolved(config) {
      root = config.root;
      cache = `${slashed(config.cacheDir)}/`;
    },
    resolveId: (source) => (source.startsWith(PRELUDE_ID.slice(1)) ? `\0${source}` : undefined),
    load: (id) => (id.startsWith(PRELUDE_ID) ? preludeFor(runtime) : undefined),
    async transform(source, id) {
      // The packages in Vite's cache were compiled when they were put there.
      if (!isOfGame(id) || (cache && id.startsWith(cache))) return undefined;
      // There is no environment while packages are bundled ahead of time.
      const isServed = this.environment?.mode === 'dev';
      const hasMap = isServed || this.environment?.config.build.sourcemap;
      const nameOf = (file: string): string => slashed(relative(root, file));
      const nameImport = async (specifier: string): Promise<string> => {
        const file = (await this.resolve(specifier, id))?.id ?? specifier;
        return cache && file.startsWith(cache) ? `node_modules/${specifier}` : nameOf(file);
      };
      const specifiers = slashed(id).includes('/node_modules/') ? [] : importsOf(source);
      return compileFile(source, {
        name: nameOf(id),
        imported: await Promise.all(specifiers.map(nameImport)),
        runtime,
        prelude: PRELUDE_ID.slice(1) + sha256(id + source).slice(0, 16),
        mayRequire: !isServed,
        readMap: hasMap ? () => JSON.stringify(this.getCombinedSourcemap()) : undefined,
      });
    },
  };
}

/** An asset gets an id with no file extension in it, so that Vite's own plugins for pictures and JSON leave it alone. */
function assetImports(isOfGame: (id: string) => boolean): Plugin {
  const paths = new Map<string, string>();
  const shared = new Map<string, string>();
  const shown = new Set<string>();
  return {
    name: 'rcade:assets',
    enforce: 'pre',
    async resolveId(source, importer) {
      if (source.startsWith(ASSET_ID)) return source;
      if (source.startsWith(SHARED_MODULE)) return ASSET_ID + source;
      if (!ASSET_PATH.test(source) || !importer || !isOfGame(importer)) return undefined;
      const resolved = await this.resolve(source, importer);
      if (!resolved) return undefined;
      const id = ASSET_ID + sha256(resolved.id).slice(0, 16);
      paths.set(id, resolved.id);
      return id;
    },
    async load(id) {
      const path = paths.get(id);
      if (!path) return shared.get(id);
      try {
        const platform = this.environment.config.consumer === 'client' ? 'browser' : 'node';
        const { source, sharedModules, files, warnings } = await importAsset(path, platform);
        for (const [name, source] of sharedModules) shared.set(ASSET_ID + name, source);
        for (const file of files) this.addWatchFile(file);
        for (const warning of warnings.filter((it) => !shown.has(it))) {
          shown.add(warning);
          this.warn(withShortPaths(warning));
        }
        return source;
      } catch (error) {
        if (!(error instanceof AssetError)) throw error;
        for (const file of error.files) this.addWatchFile(file);
        return this.error(withShortPaths(error.message));
      }
    },
  };
}
