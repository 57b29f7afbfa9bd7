import { readFileSync } from 'node:fs';
import { onDisk } from '../../common/node/disk.js';
import { sha256 } from '../../common/node/sha256.js';
import type { Bundle } from './bundle.js';
import { tsconfigEffects } from './digest-tsconfig.js';

const SOURCE_FILE = /\.([cm]?[jt]sx?|json|txt)$/i;
const BINARY_FILE = /\.(png|ase|aseprite|wav|ogg|mp3)$/i;

/**
 * Identifies a cartridge by the contents of its files, wherever they are kept and whatever line endings a checkout
 * gave them. The settings of a tsconfig.json that change how a file is compiled count too.
 */
export function digestOf(bundle: Bundle): string {
  const digests = bundle.files.map((file) => {
    const bytes = onDisk(file, 'read', () => readFileSync(file));
    // A map may name a picture that has any extension, so the contents count too.
    const isBinary = BINARY_FILE.test(file) || (!SOURCE_FILE.test(file) && bytes.includes(0));
    return sha256(isBinary ? bytes : String(bytes).replace(/^\ufeff|\r(?=\n)/g, ''));
  });
  const effects = tsconfigEffects(bundle).map(({ settings }) => settings);
  return sha256([...digests, ...effects].sort().join());
}
