import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, sep } from 'node:path';
import { transform } from 'esbuild';
import { expect, test } from 'vitest';
import { COMMAND_NAMES } from '../engine/play/commands.js';
import { LOCAL_CONTROLS } from '../engine/play/controls.js';
import { SHORTCUTS } from '../engine/studio/page/shortcuts.js';
import { CLI, Folder, ROOT, until } from './support/folder.js';
import { Terminal } from './support/terminal.js';
import { linkPackage, typeErrors } from './support/typecheck.js';

const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => pattern.test(name) && !name.includes('node_modules'))
    .map((name) => `${folder}/${name.replaceAll(sep, '/')}`);

const PAGES = ['README.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page) =>
  [...textOf(page).matchAll(/^```(\w*) ?(.*)\n([\s\S]*?)^```/gm)].map(([, language, name, body]) => ({
    language,
    name,
    body,
  }));

const PAGES_TO_PLAY = PAGES.filter((page) => blocksOf(page).length > 0);

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  Array.from(
    textOf(page)
      .replace(/^```[\s\S]*?^```/gm, '')
      .matchAll(/^#+ (.*)/gm),
    ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
  );

/** Whether a path from the root, with or without an anchor, leads nowhere. */
function isBroken(link) {
  const [path, anchor] = link.split('#');
  return !existsSync(join(ROOT, path)) || (anchor !== undefined && !anchorsOf(path).includes(anchor));
}

/** Runs a line in a terminal, leaves whatever it starts that would wait for a person, and returns the screen. */
async function runLine(folder, line) {
  const terminal = new Terminal(folder, ['sh', '-c', line], { columns: 200, rows: 100 });
  const waiting = /^tick \d.*x {2}|^lobby {2}|Ctrl-[CD] /m;
  await until(
    () => terminal.status !== undefined || waiting.test(terminal.text),
    () => `${line}\n${terminal.text}`,
  );
  if (terminal.status === undefined) terminal.type('\x03');
  return { status: await terminal.exits(), screen: terminal.text };
}

/**
 * A page is played from top to bottom in one folder. A block with a file name is written to that file, a `ts`
 * block named `*.run.ts` is also run, each line of an `sh` block is run, and a `text` block is what the last one printed.
 */
test.each(PAGES_TO_PLAY)('every example in %s works', async (page) => {
  const folder = new Folder({ 'path/rcade': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(folder.path('path/rcade'), 0o755);
  folder.env.PATH = folder.path('path') + delimiter + folder.env.PATH;
  linkPackage(folder);
  let printed = '';
  for (const { language, name, body } of blocksOf(page)) {
    if (name) folder.write(name, body);
    if (name.endsWith('.ts')) folder.write(name.replace(/ts$/, 'js'), (await transform(body, { loader: 'ts' })).code);
    if (language === 'text' && !name) expect(printed).toContain(body.trim());
    else if (language !== 'sh') expect(name, `a ${language} block needs a file name`).not.toBe('');
    // The lines that start with npm are what CI and the package's tests run.
    const lines = language === 'sh' ? body.split('\n').filter((line) => line && !line.startsWith('npm ')) : [];
    if (name.endsWith('.run.ts')) lines.push(`"${process.execPath}" ${name.replace(/ts$/, 'js')}`);
    for (const line of lines) {
      const { status, screen } = await runLine(folder, line);
      expect(status, `${line}\n${screen}`).toBe(line.includes('# fails') ? 1 : 0);
      printed = screen;
    }
  }
  if (blocksOf(page).some(({ language }) => language === 'ts')) expect(await typeErrors(folder)).toBe('');
});

test.each(PAGES)('every link in %s leads to a file and a heading that exist', (page) => {
  const links = Array.from(textOf(page).matchAll(/\]\(([^):]+)\)/g), ([, target]) =>
    target.startsWith('#') ? page + target : join(dirname(page), target),
  );
  expect(links.filter(isBroken)).toEqual([]);
});

test('the README links to every page', () => {
  expect(PAGES.slice(1).filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
});

test('every page and heading that a message or a comment names exists', () => {
  const mentions = ['bin', 'common', 'engine', 'examples', 'games', 'inputs', 'test']
    .flatMap((folder) => filesIn(folder, /\.(tsx?|md)$/))
    .flatMap((file) =>
      Array.from(textOf(file).matchAll(/(?<!\w\/)\bdocs\/[\w/-]+\.md(#[\w-]+)?/g), ([link]) => ({ file, link })),
    );
  expect(mentions).not.toEqual([]);
  expect(mentions.filter(({ link }) => isBroken(link))).toEqual([]);
});

test('every control, command and flag is in the manual', async () => {
  const folder = new Folder();
  const commands = (await folder.rcade('--help')).stdout.match(/(?<=^ {2})(?!help)[a-z]+(?= )/gm);
  const helps = await Promise.all(commands.map((command) => folder.rcade([command, '--help'])));
  const flags = helps.flatMap(({ stdout }) => stdout.match(/(?<=^ {2})--[a-z-]+/gm) ?? []);
  expect(
    [...commands.map((name) => `rcade ${name}`), ...flags].filter((word) => !textOf('docs/commands.md').includes(word)),
  ).toEqual([]);
  const chords = SHORTCUTS.flatMap(({ keys }) => keys).filter((key) => !/[2-8]/.test(key));
  expect(chords.filter((key) => !textOf('docs/tools.md').includes(`\`${key}\``))).toEqual([]);
  const words = [...COMMAND_NAMES, ...LOCAL_CONTROLS.flatMap(({ keys }) => keys)];
  expect(words.filter((word) => !textOf('docs/playing.md').includes(`\`${word}`))).toEqual([]);
});
