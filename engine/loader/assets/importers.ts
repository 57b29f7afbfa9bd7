import { extname } from 'node:path';
import { messageOf, UserError } from '../../../common/errors.js';
import { ImportJob } from './import-job.js';
import { moduleSource } from './module-source.js';

/** Returns the source of the ES module that stands for a file. It throws a UserError that names the file. */
type Importer = (path: string, job: ImportJob) => Promise<string>;

const png: Importer = async (path, job) => moduleSource((await import('./png.js')).readPicture(path, job));
const tiled: Importer = async (path, job) => moduleSource((await import('./tiled.js')).readTiledMap(path, job));

/** The importer for each file extension. Each loads its code on first use, so that other cartridges start sooner. */
const IMPORTERS: Readonly<Record<string, Importer>> = {
  png,
  tmj: tiled,
};

/** Matches the paths that `importAsset` takes. */
export const ASSET_PATH = new RegExp(`\\.(${Object.keys(IMPORTERS).join('|')})$`, 'i');

export interface ImportedAsset {
  /** An ES module that imports nothing. */
  readonly source: string;
  /** Every file that was read, the asset's own included. */
  readonly files: readonly string[];
  /** Sentences for the user, each of which starts with a file's path. */
  readonly warnings: readonly string[];
}

/** An asset that cannot be imported. A change to one of `files` may fix it. */
export class AssetError extends UserError {
  readonly files: readonly string[];

  constructor(message: string, files: readonly string[]) {
    super(message);
    this.files = files;
  }
}

/** Turns an asset into a module, for any bundler. It throws only AssetError. */
export async function importAsset(path: string, platform: ImportJob['platform']): Promise<ImportedAsset> {
  const job = new ImportJob(platform);
  try {
    const source = await IMPORTERS[extname(path).slice(1).toLowerCase()]!(path, job);
    return { source, files: [...job.files], warnings: [...job.warnings] };
  } catch (error) {
    const message = error instanceof UserError ? error.message : `${path}: cannot read it: ${messageOf(error)}`;
    throw new AssetError(message, [...job.files]);
  }
}
