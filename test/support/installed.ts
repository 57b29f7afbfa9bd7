import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './folder.js';

/** Gives a folder a copy of the package, so that tools treat it as an installed one, and links to these others. */
export function installPackage(folder, others = []) {
  for (const name of ['package.json', 'LICENSE', 'dist', 'games'])
    cpSync(join(ROOT, name), folder.path(`node_modules/rcade/${name}`), { recursive: true });
  const { dependencies } = JSON.parse(folder.read('node_modules/rcade/package.json'));
  for (const name of new Set([...others, ...Object.keys(dependencies)])) {
    mkdirSync(dirname(folder.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), folder.path(`node_modules/${name}`), 'junction');
  }
}
