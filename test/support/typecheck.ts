import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './folder.js';

/** Makes `import 'rcade'` in a folder give the built checkout. */
export function linkPackage(folder) {
  mkdirSync(folder.path('node_modules'), { recursive: true });
  symlinkSync(ROOT, folder.path('node_modules/rcade'), 'junction');
  folder.write('package.json', '{ "type": "module" }');
}

/** Compiles a folder's TypeScript strictly, the package's own declarations included, and returns the errors. */
export async function typeErrors(folder) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'nodenext',
    target: 'es2022',
    types: ['rcade/assets'],
    skipLibCheck: false,
  };
  if (!folder.has('tsconfig.json'))
    folder.write(
      'tsconfig.json',
      JSON.stringify({ compilerOptions, exclude: ['node_modules', '*/vendor', '*/*.test.ts'] }),
    );
  const { stdout, stderr } = await folder.spawn(process.execPath, [
    join(ROOT, 'node_modules/typescript/bin/tsc'),
    '--pretty',
    'false',
  ]).done;
  return stdout + stderr;
}
