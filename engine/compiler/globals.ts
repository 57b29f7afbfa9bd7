// Sends the globals that a replay depends on through their stand-ins, and guards those that a tick may not use.
import { portableMath } from '../../common/math/portable.js';
import { INTL_CLASSES, REGIONAL_METHODS } from '../state/runtime/regional.js';
import { UNREPLAYABLE } from '../state/runtime/unreplayable.js';
import { literal, type Output } from './output.js';
import type { Plan } from './plan.js';
import { isCallee, isInOptionalChain, type Node, type NodeOf, parentOf, propertyOf } from './tree.js';

const TIMERS = ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval'];
const DEFINERS = ['Object', 'Reflect'];
const OLD_DEFINERS = ['__defineGetter__', '__defineSetter__'];

/** For each global, the members that its stand-in changes. */
const CHANGED = new Map<string | undefined, readonly string[]>([
  ['Math', ['random', ...Object.keys(portableMath)]],
  ['Date', ['now', 'parse']],
  ['Intl', INTL_CLASSES],
  ['performance', ['now']],
  ['crypto', ['getRandomValues', 'randomUUID']],
  ['WeakMap', ['prototype']],
  ['WeakSet', ['prototype']],
  ['Proxy', ['revocable']],
  ['EventTarget', []],
  ...TIMERS.map((name) => [name, ['call', 'apply', 'bind']] as const),
  ...DEFINERS.map((name) => [name, ['defineProperty', 'defineProperties', 'create']] as const),
]);

const GLOBAL_OBJECTS = ['globalThis', 'window', 'self', 'global'];

export function redirectGlobals(node: Node, plan: Plan, out: Output): void {
  if (node.type === 'BinaryExpression' && node.operator === '**') {
    out.replaceToken('**', node.left.end, ',');
    out.wrap(node, `${out.use('power')}(`, ')');
  } else if (node.type === 'AssignmentExpression' && node.operator === '**=') rewriteRaise(node, out);
  else if (node.type === 'AssignmentExpression') guardAssignment(node.left, out);
  else if (node.type === 'UpdateExpression') guardAssignment(node.argument, out);
  else if (node.type === 'ImportExpression') out.wrap(node, `(${out.use('guard')}('import()'), `, ')');
  else if (node.type === 'Identifier' || node.type === 'MemberExpression') {
    const name = globalNameOf(node, plan);
    if (needsStandIn(node, name)) {
      if (name === 'Math') out.wrap(node, `(${out.use('mathOr')}(`, '))');
      else out.wrap(node, `(${out.use('standIn')}(`, `, ${literal(name)}))`);
    } else guardUse(node, name, out);
    if (node.type === 'MemberExpression') redirectRegional(node, out);
  }
}

/**
 * Sends a call such as `date.getHours()` through `regional`. `a?.b.getHours()` is left alone, since wrapping `a?.b` in a
 * call would end the optional chain.
 */
function redirectRegional(node: NodeOf<'MemberExpression'>, out: Output): void {
  const { object } = node;
  const method = propertyOf(node)!;
  if (!REGIONAL_METHODS.has(method) || !isCallee(node) || object.type === 'Super' || isInOptionalChain(object)) return;
  out.wrap(object, `${out.use('regional')}((`, `), ${literal(method)})`);
}

/** No snapshot looks at a function's `prototype` field, or into a built-in, so a tick may not assign to them. */
function guardAssignment(target: Node, out: Output): void {
  if (target.type !== 'MemberExpression') return;
  const { object } = target;
  if (object.type === 'Identifier' && propertyOf(target) === 'prototype') {
    out.wrap(object, `${out.use('replacesPrototype')}(`, ')');
  } else if (object.type === 'Identifier' && object.name === 'Math') {
    const key = propertyOf(target);
    if (key && !CHANGED.get('Math')!.includes(key))
      out.wrap(object, `${out.use('extendsMath')}(`, `, ${literal(key)})`);
  } else if (object.type === 'MemberExpression' && object.object.type === 'Identifier') {
    if (propertyOf(object) === 'prototype') out.wrap(object.object, `${out.use('extendsPrototype')}(`, ')');
  }
}

function globalNameOf(node: Node, { bindings }: Plan): string | undefined {
  if (node.type === 'Identifier') {
    const isForeign = bindings.of(node)?.isImport ?? true;
    return isForeign && bindings.referenceAt(node)?.isReadOnly() ? node.name : undefined;
  }
  if (node.type !== 'MemberExpression') return undefined;
  // `globalThis` always exists, so a stand-in for one of its members cannot cut an optional chain short.
  if (node.object.type === 'Identifier' && node.object.name === 'globalThis') {
    const { property } = node;
    return property.type === 'Literal' && typeof property.value === 'string' ? property.value : propertyOf(node);
  }
  if (isInOptionalChain(node)) return undefined;
  // Any object may be the global one, as in `root.performance`. But a method that has such a name must keep its `this`.
  const isMethod = isCallee(node) || parentOf(node).type === 'TaggedTemplateExpression';
  return isGlobalObject(node.object) || !isMethod ? propertyOf(node) : undefined;
}

function isGlobalObject(node: Node): boolean {
  return node.type === 'Identifier' && GLOBAL_OBJECTS.includes(node.name);
}

/** Comparing a global, assigning to it, or reading a member that does not change needs the real one. */
function needsStandIn(node: Node, name: string | undefined): boolean {
  const changed = CHANGED.get(name);
  if (!changed) return false;
  const parent = parentOf(node);
  if (parent.type === 'MemberExpression' && parent.object === node) {
    const call = parentOf(parent);
    if (propertyOf(parent) === 'create' && call.type === 'CallExpression' && call.arguments.length < 2) return false;
    return parent.computed ? !DEFINERS.includes(name!) : changed.includes(propertyOf(parent)!);
  }
  if (isGivenMembers(node)) return false;
  if (parent.type === 'BinaryExpression' && name === 'EventTarget') return parent.operator === 'instanceof';
  if (DEFINERS.includes(name!)) return parent.type === 'VariableDeclarator' && parent.id.type === 'ObjectPattern';
  if (parent.type === 'Property') return parentOf(parent).type === 'ObjectExpression';
  if ('left' in parent && parent.left === node) return parent.type === 'LogicalExpression';
  return !['UnaryExpression', 'BinaryExpression', 'UpdateExpression', 'ArrayPattern', 'RestElement'].includes(
    parent.type,
  );
}

/** Whether a call adds members to this object, as in `Object.assign(Math, { clamp })`. They must go on the real `Math`. */
function isGivenMembers(node: Node): boolean {
  const call = parentOf(node);
  if (call.type !== 'CallExpression' || call.arguments[0] !== node || call.callee.type !== 'MemberExpression')
    return false;
  const { object } = call.callee;
  const isDefiner = object.type === 'Identifier' && DEFINERS.includes(object.name);
  const methods = call.arguments[1]?.type === 'Literal' ? ['set', 'defineProperty'] : ['assign', 'defineProperties'];
  return isDefiner && methods.includes(propertyOf(call.callee)!);
}

/** Asking whether a global exists, or comparing something with it, is no use of it. */
function guardUse(node: NodeOf<'Identifier' | 'MemberExpression'>, name: string | undefined, out: Output): void {
  const parent = parentOf(node);
  const isUsed =
    ('callee' in parent && parent.callee === node) || (parent.type === 'MemberExpression' && parent.object === node);
  if (!isUsed) return;
  const isUnreplayable = name !== undefined && Object.hasOwn(UNREPLAYABLE, name) && propertyOf(parent) !== 'prototype';
  if (node.type === 'Identifier') {
    const value = `typeof ${name} === 'undefined' ? void 0 : ${name}`;
    if (isUnreplayable) out.wrap(node, `(${out.use('guardGlobal')}(${literal(name)}, ${value}), `, ')');
  } else if (isUnreplayable && isGlobalObject(node.object)) {
    out.wrap(node.object, `(${out.use('guard')}(${literal(name)}), `, ')');
  } else if (isCallee(node) && node.object.type !== 'Super' && !isInOptionalChain(node)) {
    const method = propertyOf(node)!;
    if (method === 'then') out.wrap(node.object, `${out.use('thenable')}((`, '))');
    else if (OLD_DEFINERS.includes(method)) out.wrap(node.object, `${out.use('redefined')}((`, '))');
    else if (TIMERS.includes(method)) out.wrap(node.object, `${out.use('ownerFor')}((`, `), ${literal(method)})`);
  }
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
