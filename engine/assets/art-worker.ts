// The entry point of the thread that imports art.
import { parentPort } from 'node:worker_threads';
import { type AssetError, type ImportedAsset, importAsset } from './importers.js';

export type ArtRequest = Parameters<typeof importAsset>;
export type ArtAnswer = ImportedAsset | { readonly failure: string; readonly files: readonly string[] };

parentPort!.on('message', async (request: ArtRequest) => {
  const answer: ArtAnswer = await importAsset(...request).catch(({ message, files }: AssetError) => ({
    failure: message,
    files,
  }));
  parentPort!.postMessage(answer);
});
