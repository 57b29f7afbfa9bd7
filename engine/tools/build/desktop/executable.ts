// Follows "Single executable applications" in Node's manual.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../../../common/errors.js';
import { statOf } from '../../../../common/node/disk.js';

const FUSE = 'NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2';
const USE_OFFICIAL_NODE = 'Build with the Node from https://nodejs.org.';

/** Throws a UserError unless a copy of this Node would run on other machines. */
export function checkNode(): void {
  const { variables } = process.config;
  if (Object.entries(variables).some(([name, value]) => name.startsWith('node_shared') && value === true))
    throw new UserError(`this Node needs libraries that a player's machine may not have. ${USE_OFFICIAL_NODE}`);
  if (!Reflect.get(variables, 'single_executable_application'))
    throw new UserError(`this Node cannot make a single executable. ${USE_OFFICIAL_NODE}`);
}

/** The licences of Node and of the libraries inside it. */
export function nodeLicence(): string {
  const places = ['../LICENSE', '../../share/doc/nodejs/LICENSE', '../../share/doc/node/LICENSE', '../../LICENSE'];
  const texts = places
    .map((place) => join(process.execPath, place))
    .flatMap((path) => (statOf(path) ? readFileSync(path, 'utf8') : []));
  if (texts[0] !== undefined) return texts[0];
  throw new UserError(`a program must include Node's LICENSE file, and this Node has none. ${USE_OFFICIAL_NODE}`);
}

/** A copy of this Node that runs this script. */
export function executableOf(script: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'rcade-desktop-'));
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(program, args, { cwd: folder, stdio: 'pipe' });
  try {
    const config = { main: 'game.js', output: 'game.blob', disableExperimentalSEAWarning: true };
    const program = join(folder, 'program');
    writeFileSync(join(folder, config.main), script);
    writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
    run(process.execPath, '--experimental-sea-config', 'config.json');
    copyFileSync(process.execPath, program);
    // A Mac runs no program whose signature is wrong or missing.
    if (process.platform === 'darwin') run('codesign', '--remove-signature', program);
    const postject = createRequire(import.meta.url).resolve('postject/dist/cli.js');
    const flags = ['--sentinel-fuse', FUSE, '--macho-segment-name', 'NODE_SEA'];
    run(process.execPath, postject, program, 'NODE_SEA_BLOB', config.output, ...flags);
    if (process.platform === 'darwin') run('codesign', '--sign', '-', program);
    return readFileSync(program);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
