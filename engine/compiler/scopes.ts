// Adds what must happen at the start of a scope: making its boxes, and then its hoisted functions.
import { hoistFunctions } from './functions.js';
import { destination } from './moves.js';
import type { Output } from './output.js';
import type { Plan } from './plan.js';
import { type FunctionNode, isFunction, type Node, type NodeOf, ownerOf, parentOf } from './tree.js';
import { boxesFor } from './variables.js';
import { STEP } from './yields.js';

/** The code for the start of the scope that a node opens. A generator's parameters are not covered. */
export function openingOf(node: Node, plan: Plan, out: Output): string {
  const bindings = plan.bindings.inside(node).filter((it) => !(it.isSaved && it.isParameter));
  const { beforeBoxes, afterBoxes } = hoistFunctions(node, plan, out);
  const factories = plan.isHome(node) ? destination(node) : '';
  return factories + unlessResuming(node, beforeBoxes + boxesFor(bindings, plan, out) + afterBoxes, plan);
}

/** A generator that is on its way back to a `yield` has been through this code before. */
function unlessResuming(node: Node, code: string, plan: Plan): string {
  return code && plan.generators.has(isFunction(node) ? node : ownerOf(node)!) ? `if (!${STEP}) { ${code} }` : code;
}

export function openScope(node: Node, plan: Plan, out: Output): void {
  switch (node.type) {
    case 'BlockStatement':
    case 'StaticBlock':
      if (plan.bindings.scopeOf(node)) out.wrapInside(node, openingOf(node, plan, out));
      break;
    case 'SwitchStatement': {
      const opening = openingOf(node, plan, out);
      if (opening) out.wrap(node, `{ ${opening} `, ' }');
      break;
    }
    case 'CatchClause':
      out.wrapInside(node.body, rebinding(node, node.param, plan, out) + openingOf(node, plan, out));
      break;
    case 'ForInStatement':
    case 'ForOfStatement': {
      const opening = rebinding(node, node.left, plan, out) + openingOf(node, plan, out);
      if (opening) out.wrap(node.body, `{ ${opening} `, ' }');
      break;
    }
    case 'ForStatement':
      boxEachTurn(node, plan, out);
      break;
  }
}

/** In a generator, a loop or `catch` binds a variable of its own, and the author's pattern is assigned from that. */
function rebinding(node: Node, pattern: Node | null | undefined, plan: Plan, out: Output): string {
  if (!pattern || !plan.generators.has(ownerOf(node)!)) return '';
  const given = out.local('given', pattern);
  const inner = pattern.type === 'VariableDeclaration' ? pattern.declarations[0]! : pattern;
  const target = out.read(inner);
  out.take(pattern, node.type === 'CatchClause' ? given : `const ${given} `);
  return unlessResuming(node, `(${target} = ${given});`, plan);
}

/** Each turn of `for (let …; …; …)` has its own copy of the variables, so it gets boxes of its own. */
function boxEachTurn(node: NodeOf<'ForStatement'>, plan: Plan, out: Output): void {
  const boxed = plan.bindings.inside(node).filter(({ isBoxed }) => isBoxed);
  if (boxed.length === 0) return;
  const boxes = (suffix: string): string => {
    const assignments = boxed.map(({ local }) => `${local} = new ${out.use('Variable')}(${local}${suffix})`);
    return `${boxed[0]!.isSaved ? `${STEP} || ` : ''}(${assignments.join(', ')})`;
  };
  out.wrap(node.init!, '', `, ${out.local('boxes', node)} = ${boxes('')}`);
  if (node.update) out.wrap(node.update, `${boxes('.value')}, `);
  else out.text.appendLeft(out.findLast(')', node.body.start), boxes('.value'));
}

/** Adds statements at the start of a function, whose body may be a bare expression. */
export function openFunction(node: FunctionNode, opening: string, out: Output): void {
  if (node.body.type === 'BlockStatement') out.wrapInside(node.body, opening);
  else if (opening) {
    out.text.prependLeft(out.findLast('=>', node.body.start) + 2, ` { ${opening} return (`);
    out.text.appendLeft(node.end, ') }');
  }
}

const NEEDS_SEMICOLON =
  /^((Expression|Return|Throw|Break|Continue|Debugger|DoWhile)Statement|VariableDeclaration|PropertyDefinition|Import\w*Declaration|Export\w+Declaration)$/;

/** Writes out a semicolon that the author left implied, since added code could join the statement to the next. */
export function endStatement(node: Node, plan: Plan, out: Output): void {
  if (plan.tree.bare[node.end - 1] === ';' || !NEEDS_SEMICOLON.test(node.type)) return;
  if ('declaration' in node && node.declaration?.type.endsWith('Declaration')) return;
  const parent = parentOf(node);
  if (('init' in parent && parent.init === node) || ('left' in parent && parent.left === node)) return;
  out.text.appendLeft(node.end, ';');
}
