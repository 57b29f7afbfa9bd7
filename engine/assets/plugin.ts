import { resolve } from 'node:path';
import type { OnLoadResult, Plugin } from 'esbuild';
import { importArt } from './art-thread.js';
import { SHARED_MODULE } from './common/module-source.js';
import { ASSET_PATH, AssetError, importAsset, isSoundFile } from './importers.js';
import { describeUnsupported } from './unsupported.js';

/** The esbuild plugin that lets a cartridge import assets. It adds each file read to `files`, and each warning to `warnings`. */
export function assets(
  files: Set<string> = new Set(),
  warnings: Set<string> = new Set(),
  platform: 'node' | 'browser' = 'browser',
): Plugin {
  const sharedModules = new Map<string, string>();
  const load = async (path: string): Promise<OnLoadResult> => {
    try {
      // A sound's samples must stay on this thread, which plays them.
      const asset = await (isSoundFile(path) ? importAsset : importArt)(path, platform);
      for (const file of asset.files) files.add(file);
      for (const warning of asset.warnings) warnings.add(warning);
      for (const [name, source] of asset.sharedModules) sharedModules.set(name, source);
      return { contents: asset.source };
    } catch (error) {
      if (!(error instanceof AssetError)) throw error;
      for (const file of error.files) files.add(file);
      return { errors: [{ text: error.message }] };
    }
  };
  return {
    name: 'assets',
    setup(build) {
      const refuse = (path: string) => {
        const text = describeUnsupported(path);
        return text === undefined ? undefined : { errors: [{ text }] };
      };
      // A Tiled tileset has the extension of TypeScript with JSX, so it is caught before any plugin compiles it.
      build.onResolve({ filter: /^\..*\.tsx$/ }, ({ path, resolveDir }) => refuse(resolve(resolveDir, path)));
      build.onResolve({ filter: new RegExp(`^${SHARED_MODULE}`) }, ({ path }) => ({ path, namespace: 'shared' }));
      build.onLoad({ filter: /^/, namespace: 'shared' }, ({ path }) => ({ contents: sharedModules.get(path) }));
      build.onLoad({ filter: /^/, namespace: 'file' }, ({ path, suffix, with: attributes }) => {
        if (ASSET_PATH.test(path + suffix)) return load(path + suffix);
        if (ASSET_PATH.test(path)) return load(path);
        return attributes.type ? undefined : refuse(path);
      });
    },
  };
}
