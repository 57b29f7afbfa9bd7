import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { statOf } from '../../common/node/disk.js';
import { describePointer } from './common/git-lfs.js';
import { ASSET_EXTENSIONS } from './importers.js';

/** The extensions that esbuild loads by itself, and no extension at all. */
const BUNDLED = /^([cm]?[jt]s|[jt]sx|json|css|txt|)$/;

const IMPORT_THE_MAP = 'Import a map that uses it, as .tmx or .tmj.';

/** What to do instead, for the kinds of file that people are likely to try. The keys list extensions. */
const ADVICE: Readonly<Record<string, string>> = {
  'avif bmp ico jpeg jpg kra ora pcx piskel psd pxo pyxel qoi svg tga tif tiff webp xcf': 'Export it as PNG.',
  'apng gif': 'Export its frames as a PNG sprite sheet, or open it in Aseprite and save it as .aseprite.',
  'aac aif aiff flac it m4a mid midi mod opus s3m wma xm': 'Export it as WAV, Ogg Vorbis or MP3.',
  'fon otb pcf psf ttc': 'Convert it to BDF or TrueType, or export its letters as a PNG for render.makeFont.',
  'tj tsj tx': IMPORT_THE_MAP,
  world: 'Import each of its maps, as .tmx or .tmj.',
  ldtkl: 'Import its project, which is an .ldtk file.',
  xml: 'If it is a BMFont, rename it to .fnt. Otherwise save it as .json, or as .txt to import its text.',
  'csv md toml yaml yml': 'Save it as .json, or as .txt to import its text.',
};

/** The message for a file that is not an asset, or undefined if the bundler can load it. */
export function describeUnsupported(path: string): string | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  if (/^(json|txt)$/.test(extension)) return describePointer(path, readFileSync(path));
  if (extension === 'tsx' && isTileset(path)) return `${path}: a cartridge cannot import a tileset. ${IMPORT_THE_MAP}`;
  const advice = Object.entries(ADVICE).find(([extensions]) => extensions.split(' ').includes(extension))?.[1];
  // A package may tell the bundler to skip a file of its own, such as a native addon.
  if (BUNDLED.test(extension) || (!advice && path.includes('node_modules'))) return undefined;
  const choices = [...ASSET_EXTENSIONS, 'json', 'txt'].map((name) => `.${name}`).join(', ');
  return `${path}: a cartridge cannot import a .${extension} file. ${advice ?? `Export it as one of ${choices}.`}`;
}

function isTileset(path: string): boolean {
  return statOf(path)?.isFile() === true && /^\s*<(\?xml|tileset)\b/.test(readFileSync(path, 'utf8'));
}
