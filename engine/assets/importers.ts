import { extname } from 'node:path';
import { messageOf, UserError } from '../../common/errors.js';
import './sound/store.js';
import { ImportJob } from './common/import-job.js';
import { moduleSource, withOldRules } from './common/module-source.js';

/** Returns the source of the ES module that stands for a file. It throws a UserError that names the file. */
type Importer = (path: string, job: ImportJob, query: URLSearchParams) => Promise<string>;

const png: Importer = async (path, job) => moduleSource((await import('./picture/png.js')).readPng(path, job));
const tiled: Importer = async (path, job) =>
  moduleSource((await import('./map/tiled/map.js')).readTiledMap(path, job), job);
const ldtk: Importer = async (path, job) =>
  moduleSource((await import('./map/ldtk/project.js')).readLdtk(path, job), job);
const aseprite: Importer = async (path, job) =>
  (await import('./picture/aseprite/read-aseprite.js')).importAseprite(path, job);
const font: Importer = async (path, job, query) => (await import('./font/import-font.js')).importFont(path, job, query);
const sound: Importer = async (path, job) => (await import('./sound/import-sound.js')).importSound(path, job);

const FONT_EXTENSIONS = ['bdf', 'fnt', 'ttf', 'otf', 'woff', 'woff2'];

/** The importer for each file extension. Each loads its code on first use, so that other cartridges start sooner. */
const IMPORTERS: Readonly<Record<string, Importer>> = {
  png,
  aseprite,
  ase: aseprite,
  tmx: tiled,
  tmj: tiled,
  ldtk,
  ...Object.fromEntries(FONT_EXTENSIONS.map((extension) => [extension, font])),
  wav: sound,
  ogg: sound,
  mp3: sound,
};

export const ASSET_EXTENSIONS = Object.keys(IMPORTERS);

/** A `.json` file is plain JSON, unless its import ends in this. */
export const TILED_QUERY = '?tiled';

/** A font's import may end in options. Any other query, such as Vite's `?url`, is not ours. */
const FONT_QUERY = `(?<=\\.(?:${FONT_EXTENSIONS.join('|')}))\\?(?!(?:url|inline|no-inline|raw)\\b).*`;

/** Matches the imports that `importAsset` takes. */
export const ASSET_PATH = new RegExp(`(\\.(${ASSET_EXTENSIONS.join('|')})|\\${TILED_QUERY}|${FONT_QUERY})$`, 'i');

export function isSoundFile(path: string): boolean {
  return importerOf(path) === sound;
}

function importerOf(path: string): Importer | undefined {
  return IMPORTERS[extname(path).slice(1).toLowerCase()];
}

export interface ImportedAsset {
  /** An ES module that imports only its `sharedModules`. */
  readonly source: string;
  /** The sources of modules that other assets may import too, by name. */
  readonly sharedModules: ReadonlyMap<string, string>;
  /** Every file that was read, the asset's own included. */
  readonly files: readonly string[];
  /** Sentences for the user, each of which starts with a file's path. */
  readonly warnings: readonly string[];
}

/** An asset that cannot be imported. A change to one of `files` may fix it. */
export class AssetError extends UserError {
  readonly files: readonly string[];

  constructor(message: string, files: readonly string[], options?: ErrorOptions) {
    super(message, options);
    this.files = files;
  }
}

/** The error for a failure that no importer has a message of its own for. */
export function unreadableAsset(path: string, files: readonly string[], cause: unknown): AssetError {
  return new AssetError(`${path}: cannot read it: ${messageOf(cause)}`, files, { cause });
}

/** Turns an asset into a module, for any bundler. `id` is its absolute path, and any query. It throws only AssetError. */
export async function importAsset(id: string, platform: ImportJob['platform']): Promise<ImportedAsset> {
  const [suffix = ''] = new RegExp(`(\\${TILED_QUERY}|${FONT_QUERY})$`, 'i').exec(id) ?? [];
  const [path, query] = [id.slice(0, id.length - suffix.length), new URLSearchParams(suffix)];
  const job = new ImportJob(platform);
  try {
    const importer = suffix === TILED_QUERY ? tiled : importerOf(path)!;
    let source = await importer(path, job, query);
    // Only the loader can load a cartridge again for an old replay, so a page is spared the second copy.
    if (job.dependsOnRules && platform === 'node') {
      source = withOldRules(source, await importer(path, new ImportJob(platform, true), query));
    }
    return { source, sharedModules: job.sharedModules, files: [...job.files], warnings: job.warnings };
  } catch (error) {
    if (error instanceof UserError) throw new AssetError(error.message, [...job.files]);
    throw unreadableAsset(path, [...job.files], error);
  }
}
