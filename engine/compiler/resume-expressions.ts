// Lets a generator return to a `yield` in the middle of an expression. What was computed before it is kept:
//
//   total() + (yield)    becomes    (step ? kept : kept = total()) + (yield)
import type { Resumption } from './resume.js';
import { isFunction, type Node, type NodeOf, parentOf } from './tree.js';

export function resumeExpression(node: Node, generator: Resumption): void {
  switch (node.type) {
    case 'LogicalExpression':
      if (generator.yields(node.right))
        generator.skip(node.left, { '&&': 'true', '||': 'false', '??': 'null' }[node.operator]);
      return;
    case 'ConditionalExpression':
      resumeBranches(node, generator);
      return;
    case 'SequenceExpression':
      for (const it of beforeLastYield(node.expressions, generator)) generator.skip(it);
      return;
  }
  for (const operand of operandsToKeep(node, generator)) keep(operand, generator);
  if (callsMethodAfterYield(node, generator)) keepMethod(node, generator);
  if (updatesAfterYield(node, generator)) keepOldValue(node, generator);
}

export function resumeBranches(
  { test, consequent, alternate }: NodeOf<'ConditionalExpression' | 'IfStatement'>,
  generator: Resumption,
): void {
  if (generator.yields(consequent) || generator.yields(alternate)) generator.skip(test, generator.isWithin(consequent));
}

/**
 * The variables in which an expression keeps what it has computed before one of its yields. They are in the order of
 * evaluation, so that each has the same place in the list at every later `yield`, and is saved under the same key.
 */
export function keptBefore(yielding: Node, node: Node, generator: Resumption): string[] {
  const operands = operandsToKeep(node, generator).filter((it) => !isConstant(it, generator));
  if (callsMethodAfterYield(node, generator)) operands.push(node.callee);
  if (updatesAfterYield(node, generator)) operands.push(node.left);
  const computed = operands.filter(({ end }) => end <= yielding.start).sort((a, b) => a.end - b.end);
  return computed.map((operand) => generator.variableFor(operand));
}

export function beforeLastYield<T extends Node>(nodes: readonly T[], generator: Resumption): T[] {
  return nodes.slice(0, Math.max(0, nodes.map((node) => generator.yields(node)).lastIndexOf(true)));
}

function operandsToKeep(node: Node, generator: Resumption): Node[] {
  const operands = operandsOf(node);
  // The parts of `a[b]` in `a[b](yield)` or `a[b] = yield` count only if a later operand yields.
  return beforeLastYield(operands, generator).flatMap((it) => (isReference(it) ? operandsOf(it) : it));
}

/** Whether a node stands for a place, such as the left side of an assignment, and not for a value. */
function isReference(node: Node): boolean {
  const parent = parentOf(node);
  if (parent.type === 'CallExpression') return parent.callee === node && node.type === 'MemberExpression';
  return parent.type === 'AssignmentExpression' && parent.left === node;
}

/** In the order in which they are evaluated. */
function operandsOf(node: Node): Node[] {
  switch (node.type) {
    case 'ArrayExpression':
      return node.elements.filter((element) => element !== null);
    case 'ObjectExpression':
      return node.properties.flatMap((it): Node[] =>
        it.type !== 'Property' ? [it] : it.computed ? [it.key, it.value] : [it.value],
      );
    case 'CallExpression':
    case 'NewExpression':
      return [node.callee, ...node.arguments];
    case 'MemberExpression':
      return node.computed ? [node.object, node.property] : [node.object];
    case 'BinaryExpression':
    case 'AssignmentExpression':
      return [node.left, node.right];
    case 'TemplateLiteral':
      return node.expressions;
    default:
      return [];
  }
}

/** Whether evaluating a node again is as good as keeping its value. */
function isConstant(node: Node, { plan }: Resumption): boolean {
  if (parentOf(node).type === 'TemplateLiteral') return false;
  if (node.type === 'Identifier') return plan.bindings.of(node)?.isReassigned === false && !isImported(node, plan);
  return isFunction(node) || ['Literal', 'ThisExpression', 'Super', 'PrivateIdentifier'].includes(node.type);
}

function isImported(node: Node, plan: Resumption['plan']): boolean {
  const binding = plan.bindings.of(node);
  return node.type === 'Identifier' && (!binding || binding.isImport);
}

function keep(node: Node, generator: Resumption): void {
  const { out, kept, plan } = generator;
  if (kept.has(node)) return;
  if (isConstant(node, generator)) {
    kept.set(node, out.read(node));
    return;
  }
  const parent = parentOf(node);
  const variable = generator.variableFor(node);
  const isShorthand = parent.type === 'Property' && parent.shorthand;
  // A shorthand property that has been spelled out already has its name in front of its value.
  const name = isShorthand ? `${(parent.key as NodeOf<'Identifier'>).name}: ` : '';
  if (isShorthand) out.take(node, out.read(node).replace(name, ''));
  const keeping = `(${generator.isPast(node)} ? ${variable} : ${variable} = `;
  kept.set(node, variable);
  if (node.type === 'SpreadElement') {
    const [open, close] = parent.type === 'ObjectExpression' ? '{}' : '[]';
    out.wrap(node.argument, `${keeping}${open}...(`, `)${close})`);
  } else if (parent.type === 'TemplateLiteral') out.wrap(node, `${keeping}\`\${`, '}`)');
  else if (isImported(node, plan)) kept.set(node, keepIfRestorable(node, out.read(node), generator));
  else out.wrap(node, `${keeping}(`, '))');
  if (isShorthand) out.wrap(node, name);
}

/** For what may be a part of the program, such as `console` or one of its methods. `again` looks it up anew. */
function keepIfRestorable(node: Node, again: string, generator: Resumption): string {
  const variable = generator.variableFor(node);
  const value = `${variable} ?? ${again}`;
  generator.out.wrap(
    node,
    `(${generator.isPast(node)} || (${variable} = ${generator.out.use('keepable')}(`,
    `)), ${value})`,
  );
  return `(${value})`;
}

/** Code that reads a member again, from the object and key that were kept. */
function memberAgain({ object, property, computed }: NodeOf<'MemberExpression'>, { kept, plan }: Resumption): string {
  if (computed) return `${kept.get(object)}[${kept.get(property)}]`;
  return `${object.type === 'Super' ? 'super' : `(${kept.get(object)})`}.${plan.tree.bare.slice(property.start, property.end)}`;
}

type MethodCall = NodeOf<'CallExpression'> & { callee: NodeOf<'MemberExpression'> };

function callsMethodAfterYield(node: Node, generator: Resumption): node is MethodCall {
  return (
    node.type === 'CallExpression' &&
    node.callee.type === 'MemberExpression' &&
    node.arguments.some((it) => generator.yields(it))
  );
}

function keepMethod(node: MethodCall, generator: Resumption): void {
  const { out, kept } = generator;
  const { callee } = node;
  keepIfRestorable(callee, memberAgain(callee, generator), generator);
  out.replaceToken('(', callee.end, `, ${callee.object.type === 'Super' ? 'this' : kept.get(callee.object)}, `);
  out.wrap(node, `${out.use('invoke')}(`);
}

function updatesAfterYield(node: Node, generator: Resumption): node is NodeOf<'AssignmentExpression'> {
  return node.type === 'AssignmentExpression' && node.operator !== '=' && generator.yields(node.right);
}

/** `a += yield` reads `a` before it yields. */
function keepOldValue(node: NodeOf<'AssignmentExpression'>, generator: Resumption): void {
  const { out } = generator;
  const { left, operator } = node;
  const variable = generator.variableFor(left);
  const old = left.type === 'MemberExpression' ? memberAgain(left, generator) : out.read(left);
  const keeping = `(${generator.isPast(left)} ? ${variable} : ${variable} = ${old})`;
  out.replaceToken(operator, left.end, `= ${keeping} ${operator.slice(0, -1)} (`);
  out.wrap(node, '', ')');
}
