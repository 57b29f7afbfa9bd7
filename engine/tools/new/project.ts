import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { quote, UserError } from '../../../common/errors.js';
import { copyTree, createFile, onDisk, statOf } from '../../../common/node/disk.js';
import { packageRoot } from '../../../common/node/package-root.js';
import { randomToken } from '../../../common/system/random.js';
import { blankReplay } from '../../../inputs/replay.js';
import type { Row } from '../../../inputs/row.js';
import { bundledGames, findGame } from '../../loader/find.js';
import { load } from '../../loader/load.js';
import { rememberCartridge } from '../../storage/data-folder.js';
import { updateReplay } from '../verify.js';

/** The project carries its own copy of rcade, so that it installs anywhere, whatever a registry has under that name. */
const VENDOR = 'vendor/rcade';
const TEMPLATE = 'engine/tools/new/template';

const DEMO: readonly Row[] = [
  { tick: 10, player: 1, event: 'press', value: 'right' },
  { tick: 80, player: 1, event: 'release', value: 'right' },
];

/** Makes a project in a new or empty folder, and returns the game's name. */
export async function createProject(folder: string): Promise<string> {
  const name = basename(resolve(folder));
  if (!/^[\p{L}\d][\p{L}\d ._-]*$/u.test(name) || name.endsWith(' ')) {
    throw new UserError(`a game's name is made of letters, digits, "-" and "_", so it cannot be ${quote(name)}.`);
  }
  if (bundledGames().has(name)) throw new UserError(`${name} is the name of a bundled game. Choose another.`);
  if (statOf(folder) && onDisk(folder, 'read', () => readdirSync(folder)).length > 0) {
    throw new UserError(`${folder} already has files in it. Choose another name.`);
  }
  const root = packageRoot();
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const files = {
    'index.ts': readFileSync(join(root, TEMPLATE, 'index.ts'), 'utf8')
      .replace("'template-id'", `'${randomToken(8)}'`)
      .replace("'template'", `'${name}'`),
    'index.test.ts': readFileSync(join(root, TEMPLATE, 'demo-test.ts'), 'utf8'),
    'package.json': json(projectManifest(name)),
    'tsconfig.json': json(TSCONFIG),
    '.gitignore': 'node_modules/\ngame.html\ninputs.csv\n',
    [`${VENDOR}/package.json`]: json({ ...manifest, scripts: undefined, devDependencies: undefined }),
  };
  for (const [file, content] of Object.entries(files)) createFile(join(folder, file), content);
  for (const part of [...manifest.files, 'LICENSE'].filter((it) => !/^!?(docs|examples|CHANGELOG)/.test(it))) {
    onDisk(folder, 'write', () => copyTree(join(root, part), join(folder, VENDOR, part)));
  }
  const cartridge = await load(findGame(resolve(folder)));
  // This lets the demo replay find its cartridge by name.
  rememberCartridge(cartridge);
  const demo = { ...blankReplay(cartridge.rom, '0'), rows: DEMO, ticks: 120 };
  await updateReplay(cartridge.rom, demo, join(folder, 'demo.csv'));
  return name;
}

function projectManifest(name: string): object {
  return {
    name: name
      .toLowerCase()
      .replace(/[^a-z\d._-]+/g, '-')
      .replace(/^-/, 'game-'),
    private: true,
    type: 'module',
    scripts: {
      start: 'rcade run . --watch',
      test: 'vitest run',
      typecheck: 'tsc',
      check: 'rcade check .',
      build: 'rcade build . --out game.html',
      'record-demo': 'rcade run . --record demo.csv --force',
      'update-demo': 'rcade verify demo.csv --game . --update',
    },
    dependencies: { rcade: `file:${VENDOR}` },
    devDependencies: { typescript: '^7.0.0', vitest: '^4.1.0' },
    // From version 12, npm runs only the install scripts that are listed here. The window needs SDL's.
    allowScripts: { '@kmamal/sdl': true, esbuild: true },
  };
}

/** `paths` and `files` point into the copy, so an editor has the types before anything is installed. */
const TSCONFIG = {
  compilerOptions: {
    strict: true,
    target: 'es2022',
    module: 'preserve',
    noEmit: true,
    skipLibCheck: true,
    paths: { rcade: [`./${VENDOR}/dist/engine/index.d.ts`] },
  },
  include: ['**/*.ts'],
  files: [`${VENDOR}/assets.d.ts`],
  exclude: ['node_modules', 'vendor', '**/*.test.ts'],
};

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
