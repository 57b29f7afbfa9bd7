import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'acorn';
import { full } from 'acorn-walk';
import { build, transform } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from './support/folder.js';

/** From the top down. A folder may import from the rows below its own. */
const LAYERS = [
  ['bin/'],
  ['engine/index.ts', 'engine/index-in-node.ts', 'engine/node.ts', 'engine/browser.ts', 'engine/vite.ts'],
  ...['studio', 'hosts', 'tools', 'loader', 'compiler', 'assets'].map((it) => [`engine/${it}/`]),
  ...['storage', 'play', 'net', 'replay', 'core'].map((it) => [`engine/${it}/`]),
  ['engine/render/', 'engine/audio/'],
  ...['helpers', 'history', 'state'].map((it) => [`engine/${it}/`]),
  ['inputs/'],
  ['common/'],
];
const IMPURE_FOLDERS = ['inputs/files/', 'common/node/', 'common/system/'];
/** These are written as a user's code is. */
const CARTRIDGES = /^(games\/[^/]+|engine\/tools\/new\/template)\//;

const folderOf = (path) => LAYERS.flat().find((folder) => path.startsWith(folder));
const layerOf = (path) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));
const slashed = (path) => path.replaceAll('\\', '/');
const read = (file) => readFileSync(join(ROOT, file), 'utf8');

function isPure(path) {
  if (path.startsWith('engine/studio/model/')) return true;
  return layerOf(path) >= layerOf('engine/play/') && !IMPURE_FOLDERS.some((folder) => path.startsWith(folder));
}

const SOURCES = ['bin', 'common', 'engine', 'games', 'inputs']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => slashed(join(folder, name))))
  .filter((file) => /\.tsx?$/.test(file) && !file.endsWith('template/demo-test.ts'));

/** What a file imports, types included: a package's name, or else the path of a file without its extension. */
function importsOf(file, source = read(file)) {
  const found = source.matchAll(/(?:^(?:import|export|\})[^'"\n]*from |^import |\bimport\()'([^']+)'/gm);
  return Array.from(found, ([, name]) => {
    const path = name.startsWith('.') && slashed(relative(ROOT, join(ROOT, dirname(file), name)));
    return path ? { path: path.replace(/\.js$/, '.ts') } : { name };
  });
}

/** Others reach `state/` through its indexes, and through `marks.ts`. The compiler also knows the runtime that its output calls. */
function mayUseState(file, path) {
  if (file.startsWith('engine/state/') || /^engine\/state\/(index|marks|runtime\/index|inspect\/index)\.ts$/.test(path))
    return true;
  return file.startsWith('engine/compiler/') && path.startsWith('engine/state/runtime/');
}

function breaksARule(file, { name, path }) {
  const [cartridge] = CARTRIDGES.exec(file) ?? [];
  if (cartridge) return name !== 'rcade' && !path?.startsWith(cartridge);
  if (name) return name.startsWith('rcade') || (isPure(file) && (isBuiltin(name) || name === 'ws'));
  if (isPure(file) && !isPure(path)) return true;
  if (path.startsWith('engine/state/') && !mayUseState(file, path)) return true;
  return folderOf(path) !== folderOf(file) && layerOf(path) <= layerOf(file);
}

const wrongImports = (file, source) => importsOf(file, source).filter((target) => breaksARule(file, target));

test('imports run downwards, games import only rcade, and no pure folder imports Node', () => {
  expect(SOURCES.length).toBeGreaterThan(50);
  expect(SOURCES.filter((file) => !CARTRIDGES.test(file) && layerOf(file) < 0)).toEqual([]);
  expect(SOURCES.flatMap((file) => wrongImports(file).map((it) => `${file} imports ${it.name ?? it.path}`))).toEqual(
    [],
  );
});

test.each([
  ['engine/assets', ['common', 'font', 'map', 'picture', 'sound'], /^(art-\w+|importers|plugin|unsupported)\.ts$/],
  ['engine/render', ['maps', 'palette', 'raster', 'sprites', 'text'], /^(scene|render|options)\.ts$/],
])('%s has its folders, and only its entry points beside them', (folder, parts, entryPoint) => {
  expect(
    readdirSync(join(ROOT, folder))
      .filter((name) => !entryPoint.test(name))
      .sort(),
  ).toEqual(parts);
});

test.each([
  ['inputs/row.ts', "import type { RAM } from '../engine/core/ram.js';"],
  ['engine/core/ram.ts', "import {\n  play,\n} from '../hosts/node/play.js';"],
  ['engine/hosts/node/play.ts', "await import('../../../bin/run.js');"],
  ['engine/play/playback.ts', "import 'node:fs';"],
  ['engine/play/playback.ts', "import { now } from '../../common/system/time.js';"],
  ['engine/audio/mixer.ts', "import type { Bitmap } from '../render/raster/bitmap.js';"],
  ['engine/core/world.ts', "import { Copier } from '../state/copy/copier.js';"],
  ['engine/compiler/plan.ts', "import { load } from '../loader/load.js';"],
  ['games/snake/index.ts', "export { RAM } from '../../engine/index.js';"],
])('the rule catches %s with %j', (file, source) => {
  expect(wrongImports(file, source)).toHaveLength(1);
});

/** One cycle among these `[from, to]` edges, or undefined. */
function findCycle(edges) {
  const finished = new Set();
  const visit = (node, above) => {
    if (above.includes(node)) return [...above.slice(above.indexOf(node)), node];
    if (finished.has(node)) return undefined;
    finished.add(node);
    for (const [from, to] of edges) {
      const cycle = from === node && to !== node && visit(to, [...above, node]);
      if (cycle) return cycle;
    }
  };
  return edges.map(([from]) => visit(from, [])).find(Boolean);
}

test('no file, and no folder, imports itself through others, even for a type', () => {
  const files = SOURCES.flatMap((file) =>
    importsOf(file).flatMap(({ path }) => (path ? [[file.replace(/x$/, ''), path]] : [])),
  );
  expect(findCycle(files)).toBeUndefined();
  expect(findCycle(files.map((edge) => edge.map(dirname)))).toBeUndefined();
  expect(findCycle(['ab', 'bc', 'ad', 'cb'].map((edge) => [...edge]))).toEqual(['b', 'c', 'b']);
});

const IMPURE =
  /^(process|Buffer|require|globalThis|window|document|navigator|fetch|WebSocket|performance|Date(\.now)?|crypto|console|set(Timeout|Interval|Immediate)|Intl|Math\.(random|a?sinh?|a?cosh?|a?tanh?|atan2|exp|expm1|log\w*|pow|hypot|cbrt)|\*\*)$/;

function impuritiesIn(code) {
  const names = [];
  full(parse(code, { ecmaVersion: 'latest', sourceType: 'module' }), (node) => {
    names.push(
      node.type === 'MemberExpression' ? `${node.object.name}.${node.property.name}` : (node.name ?? node.operator),
    );
  });
  return names.filter((name) => IMPURE.test(name));
}

const HOST_GLOBALS =
  /^(process|Buffer|require|window|document|navigator|location|(local|session)Storage|fetch|WebSocket|performance|Date|crypto|set(Timeout|Interval|Immediate)|requestAnimationFrame|addEventListener)$/;

/** The first two wrap the host's clocks, timers and time zone for compiled code. The last copies a game's own dates. */
const STAND_INS = [
  'engine/state/runtime/globals.ts',
  'engine/state/runtime/regional.ts',
  'engine/state/values/built-ins.ts',
];

/** The minifier renames every local variable, so a name that is left is a global. */
async function hostGlobalsIn(source) {
  const { code } = await transform(source, { loader: 'ts', format: 'iife', minifyIdentifiers: true });
  const names = [];
  full(parse(code, { ecmaVersion: 'latest' }), (node) => node.type === 'Identifier' && names.push(node.name));
  return names.filter((name) => HOST_GLOBALS.test(name));
}

test('no pure folder uses a global of Node, the DOM or the wall clock', async () => {
  const withoutImports = (file) => read(file).replace(/^(import|export)\b[^;(=]*? from '[^']+';$/gm, '');
  const uses = SOURCES.filter((file) => isPure(file) && !STAND_INS.includes(file)).map(async (file) =>
    (await hostGlobalsIn(withoutImports(file))).map((name) => `${file} uses ${name}`),
  );
  expect((await Promise.all(uses)).flat()).toEqual([]);
  expect(await hostGlobalsIn('export const f = (document: string) => document + window.name')).toEqual(['window']);
});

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
    (file) =>
      !/^(engine\/(core|helpers|history|state|render|audio|index)|(inputs|common|common\/math)\/[\w-]+\.ts)/.test(file),
  );
  expect(outsiders.map((file) => file.replace(/.*node_modules/, 'node_modules')).sort()).toEqual([
    'node_modules/damerau-levenshtein/index.js',
    'node_modules/fflate/esm/browser.js',
    'node_modules/seedrandom/lib/alea.js',
    'node_modules/valibot/dist/index.mjs',
  ]);
  // Snapshots know the class of a date, and read no clock. Checkpoints are compressed, and name the globals' stand-ins.
  // Loading looks for the functions that a game has added to the built-ins.
  const own = await build({
    ...options,
    entryPoints: ['engine/index.ts'],
    format: 'esm',
    external: ['fflate', '*/globals.js', '*/additions.js'],
  });
  expect([...new Set(impuritiesIn(own.outputFiles[0].text))]).toEqual(['Date']);
  expect(impuritiesIn('Date.now() + Math.sin(2 ** 3)').sort()).toEqual(['**', 'Date', 'Date.now', 'Math.sin']);
  const game = "rcade.ROM.init({ name: 'x', screen: { width: 1, height: 1 }, startup: () => ({}), custom() {} })";
  expect(runInNewContext(`${outputFiles[0].text}; rcade.RAM.init(${game}).hash()`)).toMatch(/^h[0-9a-f]{16}$/);
});
