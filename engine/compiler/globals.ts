// Sends `Math`, `Date`, `performance` and `**` through the stand-ins that `deterministicGlobals` switches on.
import { portableMath } from '../../common/math/portable.js';
import { literal, type Output } from './output.js';
import type { Plan } from './plan.js';
import { isCallee, isInOptionalChain, type Node, type NodeOf, parentOf, propertyOf } from './tree.js';

/** For each global, the members that its stand-in changes. */
const CHANGED = new Map([
  ['Math', ['random', ...Object.keys(portableMath)]],
  ['Date', ['now']],
  ['performance', ['now']],
]);

const GLOBAL_OBJECTS = ['globalThis', 'window', 'self', 'global'];

export function redirectGlobals(node: Node, plan: Plan, out: Output): void {
  if (node.type === 'BinaryExpression' && node.operator === '**') {
    out.replaceToken('**', node.left.end, ',');
    out.wrap(node, `${out.use('power')}(`, ')');
  } else if (node.type === 'AssignmentExpression' && node.operator === '**=') rewriteRaise(node, out);
  else if (needsStandIn(node, CHANGED.get(globalNameOf(node, plan)!))) out.wrap(node, `(${out.use('standIn')}(`, '))');
}

function globalNameOf(node: Node, { bindings }: Plan): string | undefined {
  if (node.type === 'Identifier') {
    const isForeign = bindings.of(node)?.isImport ?? true;
    return isForeign && bindings.referenceAt(node)?.isReadOnly() ? node.name : undefined;
  }
  if (node.type !== 'MemberExpression' || isInOptionalChain(node)) return undefined;
  // Any object may be the global one, as in `root.performance`. But a method that has such a name must keep its `this`.
  const isMethod = isCallee(node) || parentOf(node).type === 'TaggedTemplateExpression';
  const isGlobalObject = node.object.type === 'Identifier' && GLOBAL_OBJECTS.includes(node.object.name);
  return isGlobalObject || !isMethod ? propertyOf(node) : undefined;
}

/** Comparing a global, assigning to it, or reading a member that does not change needs the real one. */
function needsStandIn(node: Node, changed: readonly string[] | undefined): boolean {
  if (!changed) return false;
  const parent = parentOf(node);
  if (parent.type === 'MemberExpression' && parent.object === node)
    return parent.computed || changed.includes(propertyOf(parent)!);
  if (parent.type === 'Property') return parentOf(parent).type === 'ObjectExpression';
  if ('left' in parent && parent.left === node) return parent.type === 'LogicalExpression';
  return !['UnaryExpression', 'BinaryExpression', 'UpdateExpression', 'ArrayPattern', 'RestElement'].includes(
    parent.type,
  );
}

function rewriteRaise(node: NodeOf<'AssignmentExpression'>, out: Output): void {
  const { left } = node;
  const isSimple =
    left.type !== 'MemberExpression' || left.object.type === 'Super' || left.property.type === 'PrivateIdentifier';
  if (isSimple) {
    let old = out.read(left);
    if (left.type === 'MemberExpression' && left.object.type !== 'Super') {
      out.wrap(left.object, `(${out.global('holder')} = (`, '))');
      old = `${out.global('holder')}.${out.read(left.property)}`;
    }
    out.replaceToken('**=', left.end, `= ${out.use('power')}(${old}, `);
  } else {
    if (left.computed) {
      out.replaceToken('[', left.object.end, ', (');
      out.replace({ start: left.end - 1, end: left.end }, '))');
    } else out.replace({ start: out.find('.', left.object.end), end: left.end }, `, ${literal(propertyOf(left))})`);
    out.wrap(left, `${out.use('raise')}(`);
    out.replaceToken('**=', left.end, '(');
  }
  out.wrap(node, '', ')');
}
