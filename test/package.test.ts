import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openDesktop } from './support/desktop.js';
import { Folder, outsideNpm, ROOT } from './support/folder.js';
import { walkerSource } from './support/games.js';
import { Terminal } from './support/terminal.js';
import { typeErrors } from './support/typecheck.js';

const scratch = mkdtempSync(join(tmpdir(), 'rcade-package-'));
const repository = join(scratch, 'repository');
const clone = join(scratch, 'clone');
const sh = (cwd, program, ...args) =>
  String(execFileSync(program, args, { cwd, env: outsideNpm(process.env), stdio: 'pipe' }));
let tarball: string;

beforeAll(() => {
  const files = sh(ROOT, 'git', 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(repository, file));
  sh(repository, 'git', 'init');
  sh(repository, 'git', 'add', '.');
  sh(
    repository,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'test',
  );
  sh(scratch, 'git', 'clone', repository, clone);
  sh(clone, 'npm', 'install', '--prefer-offline');
  // The install has built it, and packing would build it again.
  sh(clone, 'npm', 'pkg', 'delete', 'scripts.prepare');
  tarball = join(
    scratch,
    sh(clone, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim().split('\n').at(-1),
  );
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the README's command plays Snake in a fresh clone", async () => {
  const [, command] = /^(npm .*start)\b/m.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'));
  const folder = new Folder();
  folder.env = outsideNpm(folder.env);
  const terminal = new Terminal(folder, ['sh', '-c', `cd "${clone}" && ${command}`]);
  await terminal.reaches(5);
  terminal.type('q');
  expect([await terminal.exits(), folder.list('data/replays').length]).toEqual([0, 1]);
});

const SCRIPT = `import { loadCartridge, quickload, verify } from 'rcade/node';
const rom = await loadCartridge('game.ts');
const { hash, record } = await quickload(rom, { display: 'none', ticks: 3 });
console.log(hash === (await verify(rom, record)).hash());`;

test.for(['npm pack', 'a git URL'])(
  'installed from %s, it runs and verifies a game, with and without SDL, and has types',
  { timeout: 300_000 },
  async (source, context) => {
    const inference = readFileSync(join(ROOT, 'test/types/inference.ts'));
    const folder = new Folder({
      'package.json': '{ "type": "module" }',
      'game.ts': walkerSource(),
      'inference.ts': inference,
      'script.js': SCRIPT,
    });
    sh(
      folder.root,
      'npm',
      'install',
      '--prefer-offline',
      source === 'npm pack' ? tarball : `git+${pathToFileURL(repository)}`,
    );
    const binding = folder.path('node_modules/@kmamal/sdl');
    rmSync(binding, { recursive: true, force: true });
    const rcade = (args) => folder.spawn(folder.path('node_modules/.bin/rcade'), args.split(' ')).done;
    const playAndVerify = async (game, notice) => {
      const played = await rcade(`run ${game} --ticks 20 --json --record run.csv --force`);
      expect([played.status, played.stderr]).toEqual([0, expect.stringMatching(notice)]);
      expect((await rcade('verify run.csv --json')).json).toMatchObject({ ok: true, hash: played.json.hash });
    };
    for (const game of ['game.ts', 'snake'])
      await playAndVerify(game, /^No window: the SDL binding .* is not installed/);
    expect(await typeErrors(folder)).toBe('');
    expect((await folder.spawn(process.execPath, ['script.js']).done).stdout).toMatch(/true\n$/);

    await openDesktop(context, folder);
    mkdirSync(join(binding, '..'), { recursive: true });
    symlinkSync(realpathSync(join(ROOT, 'node_modules/@kmamal/sdl')), binding);
    await playAndVerify('game.ts', /^Recorded to/);
  },
);
