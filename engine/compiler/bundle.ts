// Puts a bundle through the compile step. Compiling after bundling means that only code which is used gets compiled,
// and that TypeScript is read as it always was. Each module is compiled separately, so that it can be cached.

import { dirname, resolve } from 'node:path';
import remapping from '@jridgewell/remapping';
import { decodedMappings, type SourceMapSegment, TraceMap } from '@jridgewell/trace-mapping';
import { sha256 } from '../../common/node/sha256.js';
import { countLines } from '../../common/text.js';
import { PREFIX, RUNTIME_KEY } from '../state/runtime/names.js';
import { cached } from './cache.js';
import { briefMethods, redefinedMethodsIn } from './callbacks.js';
import type { MappedCode } from './mapped-code.js';
import { compileModule, runtimeNames } from './module.js';
import { type Exported, exportsOf, type Outline, outlineOf, splitOff } from './outline.js';
import { placesIn, positionsIn, withinPackages } from './places.js';
import { namesInSources } from './source-names.js';

/** What esbuild made. */
export interface Bundled extends MappedCode {
  /** The modules in it, as esbuild names them. */
  readonly inputs: readonly string[];
}

/** The lines of a bundle that came from one module. */
interface Section {
  /** The module's path from the entry's folder. It is empty for esbuild's own code. */
  readonly name: string;
  readonly code: string;
  /** How many lines come before it. */
  readonly line: number;
  /** It tells the sections of a bundle apart, also where one module has several. */
  readonly id: string;
}

interface CompiledSection {
  readonly code: string;
  readonly imports: readonly string[];
  /** Its source map's mappings, which take time to make. */
  readonly mappings: string;
}

const SCRIPT = /^$|\.[cm]?[jt]sx?$/;
const ENGINE = 'engine:rcade';
const NO_OUTLINE: Outline = { imports: [], awaits: false };

/** The code imports its runtime from `runtime`, or else finds it where the loader puts it. */
export function compileBundle(entry: string, bundle: Bundled, runtime?: string): MappedCode {
  const fileOf = ({ name }: Section): string => resolve(dirname(entry), name);
  const sections = sectionsOf(bundle).map((section) => {
    const { name, id, code } = section;
    const outline =
      SCRIPT.test(name) || name === ENGINE
        ? cached(fileOf(section), `${id}outline`, code, () => outlineOf(code, name === ENGINE))
        : NO_OUTLINE;
    return { ...section, ...splitOff(code, outline), awaits: outline.awaits };
  });
  const { exported, licences } = exportsOf(sections.at(-1)!.name === 'exports' ? sections.pop()!.code : '');
  const redefined = sections
    .filter(({ name }) => SCRIPT.test(name))
    .flatMap(
      (it) => cached(fileOf(it), `${it.id}methods`, it.code, () => ({ names: redefinedMethodsIn(it.code) })).names,
    );
  const options = { briefMethods: briefMethods(redefined) };
  const placeOf = placesIn(() => bundle.map);
  const interop = Array.from(bundle.code.matchAll(/^var ([\w$]+) = __toESM\(/gm), ([, name]) => name!);
  const nameInSource = namesInSources();

  const modules = sections.map((section): CompiledSection => {
    const { name, id, code, line } = section;
    if (!SCRIPT.test(name)) return unchanged(code);
    const namespaces = interop.filter((it) => code.includes(it));
    return cached(fileOf(section), id, JSON.stringify([name, options, namespaces]) + code, () => {
      const positionOf = positionsIn(code);
      const originAt = (offset: number): ReturnType<typeof placeOf> => {
        const position = positionOf(offset);
        return placeOf({ ...position, line: line + position.line });
      };
      const file = withinPackages(name);
      const placeAt = (offset: number): string => {
        const place = originAt(offset);
        return place ? `${place.file}:${place.line}` : file;
      };
      // A page's cartridge is bundled twice, and then only the source map still knows the files.
      const fileAt = (offset: number): string => originAt(offset)?.file ?? '';
      const isPackage = file.includes('node_modules/');
      const nameAt = (offset: number, given: string): string | undefined => {
        const place = originAt(offset);
        return place && (place.name ?? nameInSource(given, resolve(dirname(entry), place.path), place));
      };
      const compiled = compileModule(code, { ...options, id, isPackage, namespaces, placeAt, fileAt, nameAt });
      if (!compiled) return unchanged(code);
      const { text, map, imports } = compiled;
      return {
        code: text.toString(),
        imports,
        get mappings() {
          return map().mappings as string;
        },
      };
    });
  });

  const awaits = sections.some((it) => it.awaits);
  const imports = new Set([awaits ? 'loadAsync' : 'load', ...modules.flatMap((module) => module.imports)]);
  const header = runtime
    ? `import { ${runtimeNames(imports, ' as ')} } from ${JSON.stringify(runtime)};`
    : `const { ${runtimeNames(imports, ': ')} } = globalThis[Symbol.for('${RUNTIME_KEY}')];`;
  const [opening, closing] = wrapperFor(exported, awaits);
  let map: string | undefined;
  return {
    code: `${header}${sections.map((it) => it.imports).join('')}${opening}\n${modules.map(({ code }) => code).join('')}${closing}${licences}\n`,
    // Only an error or a debugger needs the map, so a reload does not wait for it.
    get map() {
      map ??= joinMaps(sections, modules, bundle.map);
      return map;
    },
  };
}

/** The code that goes around a bundle, so that the runtime can load it again. */
function wrapperFor(exported: readonly Exported[], awaits: boolean): [opening: string, closing: string] {
  const list = (item: (it: Exported, result: string) => string): string =>
    exported.map((it, index) => item(it, `${PREFIX}export${index}`)).join(', ');
  const load = awaits ? `await ${PREFIX}loadAsync(async ` : `${PREFIX}load(`;
  return [
    `const { ${list(({ name }, result) => `${name}: ${result}`)} } = ${load}() => {`,
    `return { ${list(({ name, variable }) => `${name}: ${variable}`)} }; });\n` +
      `export { ${list(({ name }, result) => `${result} as ${name}`)} };`,
  ];
}

function unchanged(code: string): CompiledSection {
  return { code, imports: [], mappings: '' };
}

function idOf(text: string): string {
  return `${sha256(text).slice(0, 8)}_`;
}

/** esbuild starts each module with a comment that holds its path, and puts the exports last. */
function sectionsOf({ code, inputs }: Bundled): Section[] {
  const paths = new Set(inputs);
  const starts = [{ name: '', index: 0 }];
  for (const { 1: path, index } of code.matchAll(/(?<=^|\n\n)\/\/ (.+)\n/g)) {
    if (paths.has(path!)) starts.push({ name: path!, index });
  }
  const exportsAt = code.lastIndexOf('\nexport {');
  if (exportsAt >= starts.at(-1)!.index) starts.push({ name: 'exports', index: exportsAt + 1 });
  let lines = 0;
  return starts.map(({ name, index }, number) => {
    const id = idOf(`${withinPackages(name)} ${starts.slice(0, number).filter((other) => other.name === name).length}`);
    const section = { name, id, code: code.slice(index, starts[number + 1]?.index), line: lines };
    lines += countLines(section.code);
    return section;
  });
}

/** A map from the compiled code, which has a line of imports first, straight to the author's files. */
function joinMaps(sections: readonly Section[], modules: readonly CompiledSection[], bundleMap: string): string {
  const mappings: SourceMapSegment[][] = [[]];
  for (const [index, module] of modules.entries()) {
    const lines = decodedMappings(new TraceMap({ version: 3, sources: [''], names: [], mappings: module.mappings }));
    for (let line = 0, count = countLines(module.code); line < count; line++) {
      mappings.push((lines[line] ?? []).map(([column, , from, at]) => [column, 0, sections[index]!.line + from!, at!]));
    }
  }
  return remapping([{ version: 3, sources: ['bundle'], names: [], mappings }, bundleMap], () => null, true).toString();
}
