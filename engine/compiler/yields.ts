// Where the yields of a generator are, and which generators can be resumed at all of them.
import { PREFIX } from '../state/runtime/names.js';
import { type Bindings, identifierOf } from './bindings.js';
import type { Surroundings } from './surroundings.js';
import { above, type FunctionNode, isClass, type Node, parentOf, propertyOf } from './tree.js';

/** The variable that holds the number of the `yield` to which a generator is on its way back, or 0 once it is there. */
export const STEP = `${PREFIX}step`;

/** Why a generator must be left as it is, if it must. `contents` are the classes and yields directly inside it. */
export function whyNotResumable(
  node: FunctionNode,
  contents: readonly Node[],
  bindings: Bindings,
  surroundings: Surroundings,
): string | undefined {
  if (surroundings.uses(node, 'arguments')) return 'uses arguments';
  if (contents.some(isClass)) return 'contains a class';
  if (isUsedAsClass(node, bindings)) return 'is used as a class';
  for (const inner of contents.filter(({ type }) => type === 'YieldExpression')) {
    const around = above(inner, (at, child) => at === node || awkwardPlace(at, child) !== undefined)!;
    if (around !== node) return `has a yield in ${awkwardPlace(around, undefined)}`;
  }
  return undefined;
}

/** Without a `child`, this names the kind of place whichever part of it is meant. */
function awkwardPlace(node: Node, child: Node | undefined): string | undefined {
  switch (node.type) {
    case 'ArrayPattern':
    case 'ObjectPattern':
      return 'a destructuring pattern';
    case 'ChainExpression':
      return 'an optional chain';
    case 'TaggedTemplateExpression':
      return 'a tagged template';
    case 'ImportExpression':
      return 'an import';
    case 'SwitchCase':
      return !child || child === node.test ? 'the label of a case' : undefined;
    case 'ForInStatement':
    case 'ForOfStatement':
      return !child || child === node.left ? 'the variable of a loop' : undefined;
    case 'AssignmentExpression':
      return ['&&=', '||=', '??=', '**='].includes(node.operator) ? `an assignment with ${node.operator}` : undefined;
    case 'CallExpression':
      return node.callee.type === 'ChainExpression' ? 'an optional chain' : undefined;
    default:
      return undefined;
  }
}

/** Restorable generators all have one prototype, which `g.prototype` and `instanceof g` would show. */
function isUsedAsClass(node: FunctionNode, bindings: Bindings): boolean {
  const names = [...bindings.declaredBy(node), ...bindings.declaredBy(parentOf(node))].filter((it) => !it.isParameter);
  return names
    .flatMap(({ references }) => references.map((reference) => parentOf(identifierOf(reference))))
    .some(
      (use) =>
        use && (propertyOf(use) === 'prototype' || (use.type === 'BinaryExpression' && use.operator === 'instanceof')),
    );
}

/** The numbers of the first and the last yield inside a node. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** Numbers a generator's yields from 1, in the order of the source, and finds the span of each node that has any. */
export function spansOf(generator: FunctionNode, contents: readonly Node[]): Map<Node, Span> {
  const spans = new Map<Node, Span>();
  // A yield inside the operand of another comes first.
  const yields = contents
    .filter(({ type }) => type === 'YieldExpression')
    .sort((a, b) => a.end - b.end || b.start - a.start);
  for (const [index, node] of yields.entries()) {
    for (let at: Node = node; at !== generator; at = parentOf(at)) {
      spans.set(at, { first: spans.get(at)?.first ?? index + 1, last: index + 1 });
    }
  }
  return spans;
}
