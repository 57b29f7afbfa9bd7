import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import { full } from 'acorn-walk';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from './support/folder.js';

/** From the outside in. A file may import from its own layer and from later ones. */
const LAYERS = ['bin/', 'engine/hosts/', 'engine/', 'inputs/'];
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(layer));
const slashed = (path) => path.replaceAll('\\', '/');

function sourcesIn(folder) {
  const names = readdirSync(join(ROOT, folder), { recursive: true });
  return names.filter((name) => /\.tsx?$/.test(name)).map((name) => slashed(join(folder, name)));
}

/** The imports, type imports too, that break the rules. */
function wrongImports(file, source = readFileSync(join(ROOT, file), 'utf8')) {
  const specifiers = [...source.matchAll(/(?:^(?:import|export|\})[^'"\n]*from |^import |\bimport\()'([^']+)'/gm)].map(
    ([, name]) => name,
  );
  return specifiers.filter((name) => {
    const target = slashed(relative(ROOT, join(ROOT, dirname(file), name)));
    if (file.startsWith('games/'))
      return name !== 'rcade' && !(name.startsWith('.') && target.startsWith(`${file.split('/', 2).join('/')}/`));
    if (name.startsWith('node:')) return layerOf(file) > 1 && !file.startsWith('inputs/files/');
    if (!name.startsWith('.')) return name.startsWith('rcade');
    return layerOf(target) < layerOf(file) || (layerOf(file) === 2 && target.startsWith('inputs/files/'));
  });
}

test('imports run one way, games import only rcade, and only hosts and input files use Node', () => {
  const files = ['bin', 'engine', 'games', 'inputs'].flatMap(sourcesIn);
  expect(files.length).toBeGreaterThan(50);
  expect(files.flatMap((file) => wrongImports(file).map((name) => `${file} imports ${name}`))).toEqual([]);
});

test.each([
  ['inputs/row.ts', "import type { RAM } from '../engine/core/ram.js';"],
  ['engine/core/ram.ts', "import {\n  play,\n} from '../hosts/play.js';"],
  ['engine/hosts/play.ts', "await import('../../bin/run.js');"],
  ['engine/play/deck.ts', "import 'node:fs';"],
  ['games/snake/index.ts', "export { RAM } from '../../engine/index.js';"],
])('the rule catches %s with %j', (file, source) => {
  expect(wrongImports(file, source)).toHaveLength(1);
});

const IMPURE =
  /^(process|Buffer|require|globalThis|window|document|navigator|fetch|WebSocket|performance|Date|crypto|console|set(Timeout|Interval|Immediate)|Intl|Math\.(random|a?sinh?|a?cosh?|a?tanh?|atan2|exp|expm1|log\w*|pow|hypot|cbrt)|\*\*)$/;

function impuritiesIn(code) {
  const names = [];
  full(parse(code, { ecmaVersion: 'latest' }), (node) => {
    names.push(
      node.type === 'MemberExpression' ? `${node.object.name}.${node.property.name}` : (node.name ?? node.operator),
    );
  });
  return names.filter((name) => IMPURE.test(name));
}

test('the main entry reaches nothing impure, and runs with no host around it', async () => {
  const options = {
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    metafile: true,
    minifyIdentifiers: true,
    globalName: 'rcade',
  };
  const { outputFiles, metafile } = await build({ ...options, entryPoints: ['engine/index.ts'] });
  const outsiders = Object.keys(metafile.inputs).filter(
    (file) => !/^(engine\/(core|history|render|audio|index)|inputs\/\w+\.ts)/.test(file),
  );
  expect(outsiders).toEqual(['node_modules/seedrandom/lib/alea.js']);
  expect(impuritiesIn(outputFiles[0].text)).toEqual([]);
  expect(impuritiesIn('Date.now() + Math.sin(2 ** 3)').sort()).toEqual(['**', 'Date', 'Math.sin']);
  const game = "rcade.ROM.init({ name: 'x', screen: { width: 1, height: 1 }, startup: () => ({}), custom() {} })";
  expect(runInNewContext(`${outputFiles[0].text}; rcade.RAM.init(${game}).hash()`)).toMatch(/^h[0-9a-f]{16}$/);
});
