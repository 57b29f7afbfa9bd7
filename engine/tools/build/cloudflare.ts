import { join } from 'node:path';
import { replaceFile, statOf } from '../../../common/node/disk.js';
import { packageRoot } from '../../../common/node/package-root.js';
import { checkFolder } from './files.js';

/** The folder that Cloudflare serves. */
export const PUBLIC_FOLDER = 'public';
const [PAGE, WORKER, CONFIG] = [`${PUBLIC_FOLDER}/index.html`, 'worker.js', 'wrangler.jsonc'];

/** Throws a UserError if writing to this folder would replace files that are not from an earlier build. */
export function checkCloudflareFolder(folder: string): void {
  checkFolder(folder, PAGE, [WORKER, CONFIG]);
}

/** Writes what `wrangler deploy` publishes. The author may have edited the configuration, so only `force` replaces it. */
export async function writeCloudflareFolder(folder: string, game: string, page: string, force = false): Promise<void> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [join(packageRoot(), 'dist/engine/hosts/cloudflare/worker.js')],
    absWorkingDir: packageRoot(),
    bundle: true,
    format: 'esm',
    write: false,
  });
  replaceFile(join(folder, PAGE), page);
  replaceFile(join(folder, WORKER), outputFiles[0]!.text);
  if (force || !statOf(join(folder, CONFIG)))
    replaceFile(join(folder, CONFIG), `${JSON.stringify(configFor(game), null, 2)}\n`);
}

function configFor(game: string): object {
  // The name becomes a part of the address.
  const words = game
    .toLowerCase()
    .slice(0, 50)
    .match(/[a-z0-9]+/g);
  const bindings = [
    { name: 'ROOMS', class_name: 'RoomObject' },
    { name: 'GUESSES', class_name: 'GuessesObject' },
  ];
  return {
    name: words?.join('-') ?? 'game',
    main: WORKER,
    compatibility_date: '2026-06-01',
    // Sockets have the page's own path, so the Worker must see them before the page is served.
    assets: { directory: PUBLIC_FOLDER, binding: 'ASSETS', run_worker_first: ['/'] },
    durable_objects: { bindings },
    // The free plan has only the SQLite kind of object.
    migrations: [{ tag: 'v1', new_sqlite_classes: bindings.map(({ class_name }) => class_name) }],
  };
}
