import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { onDisk, statOf } from '../../common/node/disk.js';

/** The text of a file in the data folder, if it exists. Bytes that are not text are left for its parser to refuse. */
export function readStoredText(path: string): string | undefined {
  return statOf(path) && legacyHookDecode(onDisk(path, 'read', () => readFileSync(path)));
}
