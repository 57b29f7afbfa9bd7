import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { UserError } from '../../../../common/errors.js';
import { alreadyExists, copyTree, onDisk, replaceFile, statOf } from '../../../../common/node/disk.js';
import { packageRoot } from '../../../../common/node/package-root.js';
import type { Loaded } from '../../../loader/load.js';
import { fileNameOf } from '../../../storage/data-folder.js';
import { licenceOf, licencesOf } from '../licences.js';
import { checkNode, executableOf, nodeLicence } from './executable.js';
import { desktopScript, RUNTIME, type ScriptOptions } from './script.js';

const LICENCES = 'LICENSES.txt';
/** The first line of the licences, which also marks a folder as an earlier build. */
const PREFACE = 'This program was made with rcade, and includes the following software.';
/** Its licence asks for no text beside a binary, and the binding has none to copy. */
const SDL_NOTICE = '== SDL (Zlib)\n\nSimple DirectMedia Layer, https://www.libsdl.org/license.php';
const BINDING = '@kmamal/sdl';
/** What the SDL binding needs to run, without its sources in C++ and its types. */
const BINDING_FILES = ['package.json', 'src/javascript', 'dist'];

export interface DesktopOptions extends ScriptOptions {
  /** Replace files that are not from an earlier build. */
  readonly force?: boolean;
}

/** Writes a program for this system, with all that it needs. Returns the program's path. */
export async function writeDesktopFolder(
  folder: string,
  { rom, bundle }: Loaded,
  options: DesktopOptions,
): Promise<string> {
  const program = join(folder, fileNameOf(rom.name) + (process.platform === 'win32' ? '.exe' : ''));
  const [runtime, licences] = [join(folder, RUNTIME), join(folder, LICENCES)];
  const isEarlierBuild = statOf(licences)?.isFile() && readFileSync(licences, 'utf8').startsWith(PREFACE);
  const taken = [program, runtime, licences].find(statOf);
  if (taken && !isEarlierBuild && !options.force) throw alreadyExists(taken);
  const binding = findBinding();
  checkNode();
  const { code, sources, sounds } = await desktopScript(bundle.entry, options);
  const engine = packageRoot();
  const libraries = licencesOf(sources.filter((file) => !file.startsWith(join(engine, 'dist'))));
  const texts = [
    PREFACE,
    licenceOf(engine),
    libraries,
    licenceOf(binding),
    SDL_NOTICE,
    `== Node.js\n\n${nodeLicence()}`,
  ];
  const executable = executableOf(code);

  replaceFile(licences, texts.join('\n\n'));
  replaceFile(program, executable);
  onDisk(folder, 'write', () => {
    chmodSync(program, 0o755);
    for (const part of ['sounds', 'node_modules'])
      if (isEarlierBuild) rmSync(join(runtime, part), { recursive: true, force: true });
    for (const name of BINDING_FILES) copyTree(join(binding, name), join(runtime, 'node_modules', BINDING, name));
  });
  for (const [name, bytes] of sounds) replaceFile(join(runtime, name), bytes);
  return program;
}

/** The folder of the SDL binding. It is not loaded, since that would need a display's libraries. */
function findBinding(): string {
  const places = createRequire(import.meta.url).resolve.paths(BINDING) ?? [];
  const folder = places.map((place) => join(place, BINDING)).find(statOf);
  if (folder && statOf(join(folder, 'dist/sdl.node'))) return folder;
  throw new UserError(
    `a desktop program needs the SDL binding, ${BINDING}, which ${folder ? 'has no binary' : 'is not installed'}. ` +
      `In a project, run "npm install ${BINDING}", "npm install-scripts approve ${BINDING}" and "npm rebuild ${BINDING}". ` +
      `For a global install, install rcade again with --allow-scripts=${BINDING}.`,
  );
}
