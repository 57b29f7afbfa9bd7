// Puts one file through the compile step, for a bundler that is not rcade's own.
import type { SourceMapInput } from '@jridgewell/trace-mapping';
import { PREFIX } from '../state/runtime/names.js';
import { compileModule, runtimeNames, startOf } from './module.js';
import { statementsOf } from './outline.js';
import { packageOf, placesIn, positionsIn, withinPackages } from './places.js';

export interface FileOptions {
  /** The file's name in a refusal. */
  readonly name: string;
  /** The names of the files that it imports. */
  readonly imported: readonly string[];
  /** Where to import the runtime from. */
  readonly runtime: string;
  /** A module that no other file imports, and whose source is `preludeFor(runtime)`. */
  readonly prelude: string;
  /** Whether a CommonJS file must get its runtime with `require`, because an import would make it an ES module. */
  readonly mayRequire: boolean;
  /** Returns the source map back to the author's file. Without one, the lines are unknown and only the file is named. */
  readonly readMap: (() => SourceMapInput) | undefined;
}

/** Returns undefined if the file is not strict JavaScript. */
export function compileFile(
  source: string,
  { name, imported, runtime, prelude, mayRequire, readMap }: FileOptions,
): { code: string; map: string } | undefined {
  const file = withinPackages(name);
  const positionOf = positionsIn(source);
  const placeOf = readMap && placesIn(readMap);
  const placeAt = (offset: number): string => {
    const position = positionOf(offset);
    return file + (placeOf ? `:${placeOf(position)?.line ?? position.line}` : '');
  };
  const compiled = compileModule(source, { placeAt, fileAt: () => file, isPackage: file.includes('node_modules/') });
  if (!compiled) return undefined;
  const { text, isEsModule, importsRom } = compiled;
  const imports = [...compiled.imports, 'beginFile', 'endFile'];
  const isCommonJs = mayRequire && !isEsModule && /\b(module|exports|require)\b/.test(source);
  const header = isCommonJs
    ? `const { ${runtimeNames(imports, ': ')} } = require(${JSON.stringify(runtime)});`
    : `import { ${runtimeNames(imports, ' as ')} } from ${JSON.stringify(runtime)};`;
  // A cartridge's imports run before its own code, so only an import can tell the runtime that they are about to.
  const opening = importsRom ? `import ${JSON.stringify(prelude)};` : '';
  text.prependLeft(startOf(source), `${opening}${header}${PREFIX}beginFile();`);
  const ending = [unitOf(name), imported.map(unitOf), importsRom].map((it) => JSON.stringify(it));
  text.append(`\n;${PREFIX}endFile(${ending});`);
  return { code: text.toString(), map: compiled.map().toString() };
}

/** What a module's `import` and `export … from` statements name. */
export function importsOf(source: string): string[] {
  return statementsOf(source).flatMap((it) =>
    'source' in it && it.source?.type === 'Literal' ? [String(it.source.value)] : [],
  );
}

/** A file of a package counts as the whole package. */
function unitOf(name: string): string {
  return packageOf(name) ?? name;
}

export function preludeFor(runtime: string): string {
  return `import { beginLoading } from ${JSON.stringify(runtime)}; beginLoading();`;
}
