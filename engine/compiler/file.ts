// Puts one file through the compile step, for a bundler that is not rcade's own.
import type { SourceMapInput } from '@jridgewell/trace-mapping';
import { compileModule, runtimeNames, startOf } from './module.js';
import { placesIn, positionsIn, withinPackages } from './places.js';

export interface FileOptions {
  /** The file's name in a refusal. */
  readonly name: string;
  /** Where to import the runtime from. */
  readonly runtime: string;
  /** Whether a CommonJS file must get its runtime with `require`, because an import would make it an ES module. */
  readonly mayRequire: boolean;
  /** Returns the source map back to the author's file. Without one, the lines are unknown and only the file is named. */
  readonly readMap: (() => SourceMapInput) | undefined;
}

/** Returns undefined if there is nothing to change, or if the file is not strict JavaScript. */
export function compileFile(
  source: string,
  { name, runtime, mayRequire, readMap }: FileOptions,
): { code: string; map: string } | undefined {
  const positionOf = positionsIn(source);
  const placeOf = readMap && placesIn(readMap);
  const placeAt = (offset: number): string => {
    const position = positionOf(offset);
    return withinPackages(name) + (placeOf ? `:${placeOf(position)?.line ?? position.line}` : '');
  };
  const compiled = compileModule(source, { placeAt });
  if (!compiled || compiled.imports.length === 0) return undefined;
  const { text, imports, isEsModule } = compiled;
  const isCommonJs = mayRequire && !isEsModule && /\b(module|exports|require)\b/.test(source);
  const header = isCommonJs
    ? `const { ${runtimeNames(imports, ': ')} } = require(${JSON.stringify(runtime)});`
    : `import { ${runtimeNames(imports, ' as ')} } from ${JSON.stringify(runtime)};`;
  text.prependLeft(startOf(source), header);
  return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() };
}
