// Art is imported on a worker thread. Our Tiled schemas make objects such as `{ x: [0], y: [0] }`. After that, V8
// allocates the numbers of every `{ x, y }` on the same thread separately, which makes a physics library up to four times slower.
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '../../common/node/package-root.js';
import type { ArtAnswer, ArtRequest } from './art-worker.js';
import { AssetError, type ImportedAsset, unreadableAsset } from './importers.js';

/** The worker is kept for hot reloads, but does not keep the process alive while it is idle. */
let worker: Worker | undefined;
/** Imports run one at a time, so the worker's next message always answers the current request. */
let lastImport: Promise<unknown> = Promise.resolve();

/** Runs `importAsset` on the worker thread. */
export function importArt(...request: ArtRequest): Promise<ImportedAsset> {
  const imported = lastImport.then(() => ask(request));
  lastImport = imported.catch(() => {});
  return imported;
}

async function ask(request: ArtRequest): Promise<ImportedAsset> {
  // By default a worker inherits Node's flags, and would run any --require script a second time.
  worker ??= new Worker(join(packageRoot(), 'dist/bin/art-worker.cjs'), { execArgv: [] });
  worker.ref();
  worker.postMessage(request);
  const [answer] = (await once(worker, 'message').catch((error) => {
    worker = undefined;
    const [id] = request;
    throw unreadableAsset(id, [id], error);
  })) as [ArtAnswer];
  worker.unref();
  if ('failure' in answer) throw new AssetError(answer.failure, answer.files);
  return answer;
}
