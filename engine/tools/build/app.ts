import { join } from 'node:path';
import { replaceFile } from '../../../common/node/disk.js';
import { packageRoot } from '../../../common/node/package-root.js';
import { render } from '../../core/draw.js';
import { RAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import type { IconOptions } from '../../render/palette/icon.js';
import { checkFolder } from './files.js';
import { iconPng } from './icons.js';

const [PAGE, MANIFEST] = ['index.html', 'manifest.webmanifest'];
export const SERVICE_WORKER = 'service-worker.js';

const ICONS: readonly (IconOptions & { readonly src: string; readonly purpose: string })[] = [
  { src: 'icon-192.png', purpose: 'any', size: 192 },
  { src: 'icon-512.png', purpose: 'any', size: 512 },
  // A phone cuts this one to its own shape, and keeps at least a circle of 80%, which holds a square of 56%.
  { src: 'icon-maskable.png', purpose: 'maskable', size: 512, share: 0.5625, isOpaque: true },
];
const FILES = [PAGE, MANIFEST, ...ICONS.map(({ src }) => src)];

/** What an app's page needs in its head. */
export const APP_LINKS = `<link rel="manifest" href="${MANIFEST}">
<link rel="icon" href="icon-192.png">
<link rel="apple-touch-icon" href="icon-maskable.png">`;

/** Throws a UserError if writing to this folder would replace files that are not from an earlier build. */
export function checkAppFolder(folder: string): void {
  checkFolder(folder, PAGE, [...FILES, SERVICE_WORKER]);
}

/** Writes a page with all that a browser needs to install it. Every address is relative, so the folder can go anywhere. */
export async function writeAppFolder(folder: string, rom: AnyROM, page: string): Promise<void> {
  const picture = rom.icon ?? render.ram(RAM.init(rom, { history: false }));
  const worker = await serviceWorker();
  replaceFile(join(folder, PAGE), page);
  replaceFile(join(folder, MANIFEST), `${JSON.stringify(manifestOf(rom), null, 2)}\n`);
  replaceFile(join(folder, SERVICE_WORKER), worker);
  for (const icon of ICONS) replaceFile(join(folder, icon.src), iconPng(picture, rom.palette, icon));
}

/** It has no `id`, because that would be relative to the site and not to the folder. The default is `start_url`. */
function manifestOf({ title }: AnyROM): object {
  return {
    name: title,
    start_url: './',
    scope: './',
    display: 'fullscreen',
    background_color: '#000000',
    theme_color: '#000000',
    icons: ICONS.map(({ src, size, purpose }) => ({ src, sizes: `${size}x${size}`, type: 'image/png', purpose })),
  };
}

async function serviceWorker(): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [join(packageRoot(), 'dist/engine/hosts/app/service-worker.js')],
    absWorkingDir: packageRoot(),
    define: { APP_FILES: JSON.stringify(FILES) },
    bundle: true,
    write: false,
  });
  return outputFiles[0]!.text;
}
