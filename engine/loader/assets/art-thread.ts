// Art is imported on a thread of its own. pngjs and our schemas of Tiled make objects such as `{ x: [0], y: [0] }`, after
// which V8 boxes the numbers of every `{ x, y }` on that thread. That would make a physics library four times slower.
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '../../../common/node/package-root.js';
import type { ArtAnswer, ArtRequest } from './art-worker.js';
import { AssetError, type ImportedAsset, unreadableAsset } from './importers.js';

/** It stays for hot reloads, but does not keep the process alive while it is idle. */
let worker: Worker | undefined;
let lastImport: Promise<unknown> = Promise.resolve();

/** Does what `importAsset` does, on that thread. */
export function importArt(...request: ArtRequest): Promise<ImportedAsset> {
  const imported = lastImport.then(() => ask(request));
  lastImport = imported.catch(() => {});
  return imported;
}

async function ask(request: ArtRequest): Promise<ImportedAsset> {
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
