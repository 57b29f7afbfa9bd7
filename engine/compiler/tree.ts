// The syntax tree of a module, and the questions about it that need no knowledge of variables.
import * as acorn from 'acorn';
import { base, fullAncestor, type RecursiveVisitors } from 'acorn-walk';
import { analyze, type Scope } from 'eslint-scope';

export type Node = acorn.AnyNode;
export type NodeOf<Type extends Node['type']> = Extract<Node, { type: Type }>;
export type FunctionNode = NodeOf<'FunctionDeclaration' | 'FunctionExpression' | 'ArrowFunctionExpression'>;
export type ClassNode = NodeOf<'ClassDeclaration' | 'ClassExpression'>;
export type LoopNode = NodeOf<
  'ForStatement' | 'ForInStatement' | 'ForOfStatement' | 'WhileStatement' | 'DoWhileStatement'
>;

export interface Tree {
  /** The source with its comments blanked out, in which punctuation can be found by a plain search. */
  readonly bare: string;
  /** Every node, children before their parent. */
  readonly nodes: readonly Node[];
  readonly scopes: readonly Scope[];
}

type Linked = Node & { parent?: Node; runsOnce?: boolean };

/** The standard walker passes over the properties of a pattern, and goes straight to their values. */
const WALKER: RecursiveVisitors<unknown> = {
  ...base,
  ObjectPattern(node, state, visit) {
    for (const property of node.properties) visit(property, state);
  },
};

/** Returns undefined for a syntax error, and for an expression that is nested too deeply to walk. */
export function parse(source: string): Tree | undefined {
  try {
    return parseOrThrow(source);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

function parseOrThrow(source: string): Tree {
  let bare = '';
  const program = acorn.parse(source, {
    ecmaVersion: 'latest',
    sourceType: 'module',
    ranges: true,
    // A CommonJS file may return.
    allowReturnOutsideFunction: true,
    onComment(_, __, start, end) {
      bare += source.slice(bare.length, start) + ' '.repeat(end - start);
    },
  });
  const { scopes } = analyze(program as never, { ecmaVersion: 2022, sourceType: 'module', ignoreEval: true });
  const nodes: Node[] = [];
  fullAncestor(
    program,
    (node: Linked, _, ancestors) => {
      node.parent = ancestors[ancestors.length - 2];
      nodes.push(node);
    },
    WALKER,
  );
  return { bare: bare + source.slice(bare.length), nodes, scopes };
}

/** Undefined only for the whole module, and for a name in an export list. */
export function parentOf(node: Node): Node {
  return (node as Linked).parent!;
}

/** The nearest node above this one that passes a test. The test is also given the child by which it was reached. */
export function above(node: Node, test: (ancestor: Node, child: Node) => boolean): Node | undefined {
  for (let child = node, at = parentOf(node); at; child = at, at = parentOf(at)) if (test(at, child)) return at;
  return undefined;
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function isFunction(node: Node): node is FunctionNode {
  return (
    node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression' || node.type === 'FunctionDeclaration'
  );
}

export function isClass(node: Node): node is ClassNode {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
}

export function isLoop(node: Node): node is LoopNode {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type);
}

export function isCallee(node: Node): boolean {
  const parent = parentOf(node);
  return parent?.type === 'CallExpression' && parent.callee === node;
}

export function isInOptionalChain(node: Node): boolean {
  if (node.type === 'MemberExpression') return node.optional || isInOptionalChain(node.object);
  return node.type === 'CallExpression' && (node.optional || isInOptionalChain(node.callee));
}

/** The function, field or static block whose code a node is. Undefined at the top level. */
export function ownerOf(node: Node): Node | undefined {
  return above(
    node,
    (at, child) =>
      isFunction(at) || at.type === 'StaticBlock' || (at.type === 'PropertyDefinition' && at.value === child),
  );
}

/** The property or class member of which a function is the method, getter or setter. */
export function memberOf(node: FunctionNode): NodeOf<'Property' | 'MethodDefinition'> | undefined {
  const parent = parentOf(node);
  const isMember =
    parent.type === 'MethodDefinition' || (parent.type === 'Property' && (parent.method || parent.kind !== 'init'));
  return isMember && parent.value === node ? parent : undefined;
}

/** `name` for `object.name`, and undefined for anything else. */
export function propertyOf(node: Node): string | undefined {
  return node.type === 'MemberExpression' && !node.computed && node.property.type === 'Identifier'
    ? node.property.name
    : undefined;
}

/** The name of a property or class member, unless it is computed. */
export function keyOf({
  key,
  computed,
}: NodeOf<'Property' | 'MethodDefinition' | 'PropertyDefinition'>): string | undefined {
  if (computed) return undefined;
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'PrivateIdentifier' ? `#${key.name}` : (key as acorn.Identifier).name;
}

/** The `name` that the language gives a function or class. Undefined if it comes from a computed key. */
export function nameOf(node: FunctionNode | ClassNode): string | undefined {
  if (node.id) return node.id.name;
  const parent = parentOf(node);
  switch (parent.type) {
    case 'VariableDeclarator':
      return parent.id.type === 'Identifier' ? parent.id.name : '';
    case 'AssignmentExpression':
    case 'AssignmentPattern': {
      const isNaming = !('operator' in parent) || ['=', '&&=', '||=', '??='].includes(parent.operator);
      // A name in parentheses names nothing.
      return isNaming && parent.left.type === 'Identifier' && parent.left.start === parent.start
        ? parent.left.name
        : '';
    }
    case 'Property':
      return parent.value !== node || (keyOf(parent) === '__proto__' && !parent.method) ? '' : keyOf(parent);
    case 'PropertyDefinition':
    case 'MethodDefinition':
      return parent.value === node ? keyOf(parent) : '';
    default:
      return parent.type === 'ExportDefaultDeclaration' ? 'default' : '';
  }
}

/**
 * Whether the code directly inside a node runs at most once. That holds for the top level, and for the functions that
 * bundlers wrap around it. The variables of such code belong to the program, and no snapshot copies them.
 */
export function runsOnce(node: Linked): boolean {
  if (node.type === 'Program') return true;
  node.runsOnce ??= isMadeOnce(node) && !repeats(node);
  return node.runsOnce;
}

/** Whether a function or class is itself made at most once. */
export function isMadeOnce(node: Node): boolean {
  const parent = parentOf(node);
  // A field's key is computed with its class, and not for each instance.
  return parent.type === 'PropertyDefinition' && parent.key === node ? isMadeOnce(parent) : runsOnce(parent);
}

function repeats(node: Node): boolean {
  if (isFunction(node)) return !isModuleWrapper(node);
  return isLoop(node) || (node.type === 'PropertyDefinition' && !node.static);
}

/** Such as `(function () { … })()`, or the function in which esbuild puts a CommonJS module. */
function isModuleWrapper(node: FunctionNode): boolean {
  if (node.id || node.generator) return false;
  const parent = parentOf(node);
  if (isCallee(node) || (propertyOf(parent) === 'call' && isCallee(parent))) return true;
  const call = memberOf(node)?.type === 'Property' ? parentOf(parentOf(parent)) : undefined;
  return (
    call?.type === 'CallExpression' && call.callee.type === 'Identifier' && /^__(commonJS|esm)$/.test(call.callee.name)
  );
}
