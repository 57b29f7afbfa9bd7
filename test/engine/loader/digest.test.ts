import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { bundleAsWritten } from '../../../engine/loader/bundle.js';
import { digestOf } from '../../../engine/loader/digest.js';
import { tsconfigAdvice } from '../../../engine/loader/digest-tsconfig.js';
import { Folder } from '../../support/folder.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const FIELDS = "import { type Game } from 'rcade';\nexport default class Thing { x = 0; target?: Game }\n";

async function under(compilerOptions) {
  const folder = new Folder({ 'game/index.ts': FIELDS });
  if (compilerOptions) folder.write('tsconfig.json', JSON.stringify({ compilerOptions }));
  const bundle = await bundleAsWritten(folder.path('game/index.ts'));
  return { digest: digestOf(bundle), advice: tsconfigAdvice(bundle) };
}

test('a tsconfig.json in a parent folder counts only when it changes how code is compiled, and is then named', async () => {
  const firstRelease = sha256(sha256(FIELDS));
  const [none, harmless, old] = [
    await under(),
    await under({ target: 'es2022', strict: true, verbatimModuleSyntax: true }),
    await under({ target: 'es2020' }),
  ];
  expect([none.digest, harmless.digest]).toEqual([firstRelease, firstRelease]);
  expect(old.digest).not.toBe(firstRelease);
  expect((await under({ target: 'esnext', useDefineForClassFields: false })).digest).toBe(old.digest);
  expect(old.advice).toMatch(/rcade-test-\w+.tsconfig\.json changes how .*index\.ts is compiled/);
  expect([none.advice, harmless.advice]).toEqual([undefined, undefined]);
  expect((await under({ experimentalDecorators: true })).advice).toContain('{"experimentalDecorators":true}');
});

test('text counts without its line endings, and binary files count byte for byte', () => {
  const digest = (name, ...bytes) => digestOf({ files: [new Folder({ [name]: Buffer.from(bytes) }).path(name)] });
  expect(digest('level.tmx', 65, 13, 10)).toBe(digest('level.tmx', 65, 10));
  for (const name of ['a.png', 'a.ase', 'a.aseprite', 'a.wav', 'a.ogg', 'a.MP3', 'a.other']) {
    expect(digest(name, 0, 13, 10), name).not.toBe(digest(name, 0, 10));
    expect(digest(name, 0, 254), name).not.toBe(digest(name, 0, 255));
  }
});
