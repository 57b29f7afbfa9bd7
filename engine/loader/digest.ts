import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { onDisk } from '../../common/node/disk.js';
import type { Bundle } from './bundle.js';

/** Names a cartridge by the contents of its files, wherever they are kept and whatever line endings a checkout gave them. */
export function digestOf({ files }: Bundle): string {
  const digests = files.map((file) => {
    const bytes = onDisk(file, 'read', () => readFileSync(file));
    return sha256(/\.png$/i.test(file) ? bytes : String(bytes).replace(/^\ufeff|\r(?=\n)/g, ''));
  });
  return sha256(digests.sort().join());
}

function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}
