// Adds code to each class, which tags it and lets the copier reach its private members.
import { PREFIX } from '../state/runtime/names.js';
import { generatorMark } from './functions.js';
import { destination } from './moves.js';
import { literal, type Output } from './output.js';
import type { Plan } from './plan.js';
import {
  above,
  type ClassNode,
  isCallee,
  isClass,
  isFunction,
  isMadeOnce,
  keyOf,
  type Node,
  type NodeOf,
  nameOf,
  parentOf,
} from './tree.js';
import { accessorsFor, usesOf } from './uses.js';

type Member = NodeOf<'MethodDefinition' | 'PropertyDefinition'>;

function membersOf(node: ClassNode): Member[] {
  return node.body.body.filter((member) => member.type !== 'StaticBlock');
}

export function tagClass(node: ClassNode, plan: Plan, out: Output): void {
  const details = isMadeOnce(node) ? '' : `, ${describeLocal(node, plan, out)}`;
  const usesSuper = isMadeOnce(node) && plan.tree.bare.slice(node.start, node.end).includes('super');
  const statements = [
    plan.isHome(node.body) ? destination(node.body) : '',
    `${out.use('defineClass')}(${usesSuper ? `${out.global('class', node)} = ` : ''}this, ${literal(nameOf(node) ?? '')}, ${usesOf(node, plan, out, true, staticPrivateFields(node))}${details});`,
    ...markGenerators(node, plan, out),
    exposePrivateMembers(node, out),
    exposePrivateMethods(node, out),
  ];
  // This is not a static block. Safari 15 has none, so esbuild would move the class's private members into slow WeakMaps.
  out.wrapInside(node.body, ` static #${PREFIX}tag = (() => { ${statements.join('')} })();`);
}

/** Only code inside the class can reach these, so they are listed with its variables. */
function staticPrivateFields(node: ClassNode): string[] {
  return membersOf(node)
    .filter((it) => it.static && it.type === 'PropertyDefinition' && it.key.type === 'PrivateIdentifier')
    .map((it) => `${literal(`${nameOf(node) ?? ''}.${keyOf(it)}`)}: ${accessorsFor(`this.${keyOf(it)}`, true)}`);
}

/** The code for a `LocalClass`. */
function describeLocal(node: ClassNode, plan: Plan, out: Output): string {
  const uses = plan.bindings.usesFromOutside(node);
  const changing = uses.find((use) => use.binding.isAssignedByClosure)?.binding.name;
  const readers = Array.from(
    new Set(uses.map(({ binding }) => binding)),
    ({ name, local }) => `[${literal(name)}, () => ${local}]`,
  );
  return `{ place: ${literal(out.placeOf(node))}, captured: [${readers.join(', ')}], changing: ${literal(changing) ?? 'void 0'} }`;
}

/** Only a method that is sure to be found under its name can be marked. */
function markGenerators(node: ClassNode, plan: Plan, out: Output): string[] {
  const methods = membersOf(node).filter((member) => member.type === 'MethodDefinition');
  return methods.flatMap((method, index) => {
    const [before, after] = generatorMark(method.value, plan, out);
    const mayReplace = (later: Member): boolean =>
      later.static === method.static && (later.computed ? !isSymbol(later.key) : keyOf(later) === keyOf(method));
    if (
      !before ||
      method.computed ||
      method.key.type === 'PrivateIdentifier' ||
      methods.slice(index + 1).some(mayReplace)
    )
      return [];
    return `${before}this${method.static ? '' : '.prototype'}[${literal(keyOf(method))}]${after};`;
  });
}

function isSymbol(key: Node): boolean {
  return key.type === 'MemberExpression' && key.object.type === 'Identifier' && key.object.name === 'Symbol';
}

function privateMembersOf(node: ClassNode): Member[] {
  return membersOf(node).filter((member) => !member.static && member.key.type === 'PrivateIdentifier');
}

/** Lets the copier make a blank instance of a class with private members, by skipping what a member would do. */
export function skipWhenBlank(member: Member, out: Output): void {
  const owner = parentOf(parentOf(member)) as ClassNode;
  if (member.static || privateMembersOf(owner).length === 0) return;
  const isBlank = `${out.use('blank')}.on`;
  if (member.type === 'PropertyDefinition') {
    // A function under a computed key would lose its name, and making one does no harm.
    const isHarmless =
      !member.value || member.value.type === 'Literal' || (member.computed && isFunction(member.value));
    if (!isHarmless) out.wrap(member.value!, `${isBlank} ? void 0 : (`, ')');
  } else if (member.kind === 'constructor') {
    out.wrapInside(member.value.body, `if (${isBlank}) return${owner.superClass ? ' super()' : ''};`);
  }
}

function exposePrivateMembers(node: ClassNode, out: Output): string {
  const hidden = privateMembersOf(node);
  if (hidden.length === 0) return '';
  const maker = node.body.body.find((member) => member.type === 'MethodDefinition' && member.kind === 'constructor');
  const parameters = maker?.type === 'MethodDefinition' ? maker.value.params.length : 0;
  const names = hidden.filter(({ type }) => type === 'PropertyDefinition').map((field) => keyOf(field));
  const read = `(it) => ${keyOf(hidden[0]!)} in it ? [${names.map((name) => `it.${name}`).join(', ')}] : void 0`;
  const write = `(it, values) => { ${names.map((name, index) => `it.${name} = values[${index}];`).join(' ')} }`;
  const facts = `names: ${literal(names)}, isDerived: ${Boolean(node.superClass)}, parameters: ${parameters}`;
  return `${out.use('definePrivateMembers')}(this, { ${facts}, read: ${read}, write: ${write} });`;
}

/** The private methods of each class that `tagPrivateMethod` has seen used as values. */
const methodValues = new WeakMap<ClassNode, Set<Member>>();

function exposePrivateMethods(node: ClassNode, out: Output): string {
  const methods = Array.from(
    methodValues.get(node) ?? [],
    (it) => `${literal(keyOf(it))}: ${it.static ? 'this' : 'it'}.${keyOf(it)}`,
  );
  return methods.length > 0 ? `${out.use('definePrivateMethods')}(this, (it) => ({ ${methods.join(', ')} }));` : '';
}

/** A private method is not found on the prototype, so it is tagged where it is read, as in `this.#hit.bind(this)`. */
export function tagPrivateMethod(node: NodeOf<'MemberExpression'>, plan: Plan, out: Output): void {
  const { property } = node;
  if (property.type !== 'PrivateIdentifier' || isCallee(node) || !isPlainRead(node)) return;
  const declares = (member: Member): boolean => keyOf(member) === `#${property.name}`;
  const body = above(node, (at) => at.type === 'ClassBody' && membersOf(parentOf(at) as ClassNode).some(declares))!;
  const owner = parentOf(body);
  if (!isClass(owner) || plan.bindings.usesFromOutside(owner).length > 0) return;
  const member = membersOf(owner).find(declares)!;
  if (member.type !== 'MethodDefinition' || member.kind !== 'method') return;
  out.wrap(node, `(${out.use('share')}(`, `, ${literal(keyOf(member))}))`);
  methodValues.set(owner, (methodValues.get(owner) ?? new Set<Member>()).add(member));
}

function isPlainRead(node: NodeOf<'MemberExpression'>): boolean {
  const parent = parentOf(node);
  if (above(node, (at) => at.type === 'ChainExpression') && node.object.type !== 'ThisExpression') return false;
  if ('left' in parent && parent.left === node)
    return parent.type === 'BinaryExpression' || parent.type === 'LogicalExpression';
  if (parent.type === 'Property') return parentOf(parent).type === 'ObjectExpression';
  return !['UpdateExpression', 'ArrayPattern', 'RestElement', 'TaggedTemplateExpression'].includes(parent.type);
}
