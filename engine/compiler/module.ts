// The compile step for one module. docs/architecture.md explains what it does and why.
import remapping, { type DecodedSourceMap, type SourceMap } from '@jridgewell/remapping';
import type MagicString from 'magic-string';
import { PREFIX } from '../state/runtime/names.js';
import { skipWhenBlank, tagClass, tagPrivateMethod } from './classes.js';
import { tagBound, tagFunction, tagMembers } from './functions.js';
import { finishGenerator, makeResumable } from './generators.js';
import { redirectGlobals } from './globals.js';
import { noteIterator } from './iteration.js';
import { assignedFields, usesSymbols } from './keys.js';
import { withMoves } from './moves.js';
import { literal, type Origin, Output, type RuntimeName } from './output.js';
import { markPackages } from './packages.js';
import { Plan } from './plan.js';
import { Resumption } from './resume.js';
import { recordReturn, resumeDeclaration } from './resume-statements.js';
import { endStatement, openFunction, openingOf, openScope } from './scopes.js';
import { flagOf } from './sites.js';
import {
  contains,
  type FunctionNode,
  isClass,
  isFunction,
  memberOf,
  type Node,
  type NodeOf,
  ownerOf,
  parse,
  propertyOf,
} from './tree.js';
import { finishDeclaration, rewriteVariables, spellOutShorthand } from './variables.js';

export interface ModuleOptions extends Origin {
  /** The methods that are known not to keep a callback. */
  readonly briefMethods?: readonly string[];
}

export interface CompiledModule {
  readonly text: MagicString;
  /** The source map of `text`, with any edits that it has had since. */
  readonly map: () => SourceMap;
  /** The parts of the runtime that the code expects to find in scope. */
  readonly imports: readonly RuntimeName[];
  /** Whether the source has an `import` or `export` statement. */
  readonly isEsModule: boolean;
  /** Whether it imports `ROM` from rcade, as a cartridge does. */
  readonly importsRom: boolean;
}

/**
 * Returns undefined for what is not strict JavaScript. Such code is left as it is: the JS engine reports a real
 * mistake, and a function from a sloppy-mode script is refused if it reaches the RAM.
 */
export function compileModule(source: string, options: ModuleOptions): CompiledModule | undefined {
  const tree = parse(source);
  if (!tree) return undefined;
  const plan = new Plan(tree, options.briefMethods ?? []);
  const out = new Output(source, tree, options);
  const generators = new Map<Node | undefined, Resumption>();
  for (const { node } of plan.generators.values()) generators.set(node, new Resumption(node, plan, out));
  const mocks = tree.nodes.filter(isHoistedMock);

  for (const node of tree.nodes) {
    if (mocks.some((mock) => contains(mock, node))) continue;
    rewriteNode(node, generators, plan, out);
    redirectGlobals(node, plan, out);
  }

  const program = tree.nodes.at(-1) as NodeOf<'Program'>;
  markPackages(program, options, out);
  const hoisted = openingOf(program, plan, out);
  const fields = options.isPackage ? [] : assignedFields(tree);
  const opening = [
    ...Array.from(out.files, ([file, variable]) => `${variable} = ${literal(file)};`),
    hoisted,
    usesSymbols(tree) ? `${out.use('seen')}.symbols = true;` : '',
    fields.length > 0 ? `${out.use('assignsFields')}(${literal(fields)});` : '',
  ].join('');
  const declarations = out.globals.size > 0 ? `var ${[...out.globals].join(', ')};` : '';
  out.text.prependLeft(startOf(source), declarations + opening);
  const isEsModule = program.body.some(({ type }) => /^(Import|Export)/.test(type));
  const text = withMoves(out.text.toString());
  // `remapping` drops the mappings of a source that has no name, and a bundler expects no name here.
  const map = (): SourceMap =>
    Object.assign(
      remapping([text, out.text].map(mapOf), () => null, true),
      { sources: [''] },
    );
  return { text, map, imports: [...out.imports], isEsModule, importsRom: program.body.some(importsRom) };
}

function mapOf(text: MagicString): DecodedSourceMap {
  return { ...text.generateDecodedMap({ source: 'module', hires: 'boundary' }), version: 3 } as DecodedSourceMap;
}

/** The order matters, because each edit goes around those before it. */
function rewriteNode(node: Node, generators: ReadonlyMap<Node | undefined, Resumption>, plan: Plan, out: Output): void {
  const generator = generators.size > 0 ? generators.get(ownerOf(node)) : undefined;

  // First what lies inside a statement, so that its semicolon comes after that.
  if (isClass(node)) tagClass(node, plan, out);
  rewriteVariables(node, plan, out);
  if (node.type === 'VariableDeclaration') {
    if (generator) resumeDeclaration(node, generator);
    finishDeclaration(node, plan, out);
  }
  if (node.type === 'PropertyDefinition' || node.type === 'MethodDefinition') skipWhenBlank(node, out);
  if (node.type === 'ReturnStatement' && generator?.yieldsInFinally) recordReturn(node, out);
  endStatement(node, plan, out);

  // Then the way back to a yield, and in front of that whatever a scope does first.
  if (generator) makeResumable(node, generator);
  openScope(node, plan, out);

  // Last, the tags that go around a whole value.
  if (isFunction(node)) rewriteFunction(node, generators.get(node), plan, out);
  else if (node.type === 'ObjectExpression') tagMembers(node, plan, out);
  else if (node.type === 'Property' && node.shorthand) spellOutShorthand(node, out);
  else if (node.type === 'MethodDefinition') noteIterator(node, out);
  else if (node.type === 'MemberExpression') tagPrivateMethod(node, plan, out);
  else if (node.type === 'CallExpression' && !node.arguments.some((it) => generator?.yields(it))) tagBound(node, out);
}

function importsRom(node: Node): boolean {
  if (node.type !== 'ImportDeclaration' || node.source.value !== 'rcade') return false;
  return node.specifiers.some(
    (it) => it.type !== 'ImportSpecifier' || (it.imported.type === 'Identifier' && it.imported.name === 'ROM'),
  );
}

/** vitest moves such a call above all imports, where it could not use the runtime. */
function isHoistedMock(node: Node): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false;
  const { object } = node.callee;
  return object.type === 'Identifier' && object.name === 'vi' && /^(mock|hoisted)$/.test(propertyOf(node.callee)!);
}

/** Where code can be added at the top of a module. */
export function startOf(source: string): number {
  return source.startsWith('#!') ? source.indexOf('\n') + 1 : 0;
}

function rewriteFunction(node: FunctionNode, generator: Resumption | undefined, plan: Plan, out: Output): void {
  if (generator) finishGenerator(generator);
  let opening = generator ? '' : openingOf(node, plan, out);
  if (plan.flagged.has(node)) opening = `const ${flagOf(node, out)} = !${out.use('running')}.inGame;${opening}`;
  if (node.type !== 'ArrowFunctionExpression' && !memberOf(node) && !node.async) {
    if (generator) opening = `if (new.target) ${out.use('notConstructor')}();`;
    else if (plan.closures.has(node) && !node.generator) {
      opening = `if (new.target) ${out.use('constructed')}(new.target);${opening}`;
    }
  }
  if (node.async) opening = `if (${out.use('failsTick')}('an async function')) return;${opening}`;
  openFunction(node, opening, out);
  tagFunction(node, plan, out);
}

/** The list that gives compiled code its names for parts of the runtime, for an import or a destructuring. */
export function runtimeNames(imports: Iterable<string>, separator: ' as ' | ': '): string {
  return Array.from(imports, (name) => name + separator + PREFIX + name).join(', ');
}
