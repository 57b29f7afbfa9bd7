import type { OnLoadResult, Plugin } from 'esbuild';
import { ASSET_PATH, AssetError, importAsset } from './importers.js';

/** The esbuild plugin that lets a cartridge import assets. It adds each file read to `files`, and each warning to `warnings`. */
export function assets(files: Set<string> = new Set(), warnings: Set<string> = new Set()): Plugin {
  const load = async (path: string, platform: 'node' | 'browser'): Promise<OnLoadResult> => {
    try {
      const asset = await importAsset(path, platform);
      for (const file of asset.files) files.add(file);
      for (const warning of asset.warnings) warnings.add(warning);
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
      const platform = build.initialOptions.platform === 'node' ? 'node' : 'browser';
      build.onLoad({ filter: ASSET_PATH }, ({ path }) => load(path, platform));
    },
  };
}
