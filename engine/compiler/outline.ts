// A bundle's code is wrapped in a function, so that it can be loaded again. This finds what a function cannot hold.
import { type AnyNode, parse } from 'acorn';
import { recursive } from 'acorn-walk';

export interface Outline {
  /** The ranges of the statements that must stay at the top level. */
  readonly imports: readonly (readonly [start: number, end: number])[];
  /** Whether it has an `await` outside any function. */
  readonly awaits: boolean;
}

/** There are none if the code has a mistake, which the JS engine will report. */
export function statementsOf(code: string): AnyNode[] {
  try {
    return parse(code, { ecmaVersion: 'latest', sourceType: 'module' }).body;
  } catch {
    return [];
  }
}

/** With `withAliases`, `var a = b` counts as an import too. A later build can drop it only if it is at the top level. */
export function outlineOf(code: string, withAliases: boolean): Outline {
  const statements = statementsOf(code);
  const isImport = (it: AnyNode): boolean =>
    it.type === 'ImportDeclaration' ||
    it.type === 'ExportAllDeclaration' ||
    (withAliases && it.type === 'VariableDeclaration' && it.declarations[0]!.init?.type === 'Identifier');
  return {
    imports: statements.filter(isImport).map(({ start, end }) => [start, end]),
    awaits: statements.some(awaits),
  };
}

function awaits(statement: AnyNode): boolean {
  let found = false;
  recursive(statement, undefined, {
    Function() {},
    AwaitExpression() {
      found = true;
    },
    ForOfStatement(loop, state, visit) {
      found ||= loop.await;
      for (const part of [loop.right, loop.body]) visit(part, state);
    },
  });
  return found;
}

/** Returns the imports on one line, and the code with spaces in their place, so that the rest keeps its positions. */
export function splitOff(code: string, { imports }: Outline): { imports: string; code: string } {
  const texts = imports.map(([start, end]) => code.slice(start, end));
  const blank = (rest: string, [start, end]: readonly number[], index: number): string =>
    rest.slice(0, start) + texts[index]!.replace(/./g, ' ') + rest.slice(end);
  return { imports: texts.join('').replaceAll('\n', ' '), code: imports.reduce(blank, code) };
}

export interface Exported {
  readonly name: string;
  readonly variable: string;
}

/** Reads the `export { … }` that ends a bundle, in which esbuild gives each name a line. Licences may follow it. */
export function exportsOf(ending: string): { exported: Exported[]; licences: string } {
  const end = ending.indexOf('};') + 2;
  const lines = ending.slice(0, end).matchAll(/^ {2}([^\s,]+)(?: as (.+?))?,?$/gm);
  const exported = Array.from(lines, ([, variable, name]) => ({ name: name ?? variable!, variable: variable! }));
  return { exported, licences: ending.slice(end) };
}
