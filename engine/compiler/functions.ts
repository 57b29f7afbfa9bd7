// Tags each function that may reach the RAM as shared, as a closure, or as refused.
import { PREFIX } from '../state/runtime/names.js';
import { literal, type Output } from './output.js';
import type { Closure, Plan } from './plan.js';
import { siteOf, superProperty } from './sites.js';
import {
  type FunctionNode,
  isFunction,
  isInOptionalChain,
  isMadeOnce,
  keyOf,
  memberOf,
  type Node,
  type NodeOf,
  nameOf,
  parentOf,
  propertyOf,
  runsOnce,
} from './tree.js';
import { usesOf } from './uses.js';

/** Code to put before and after an expression. */
type Wrapper = readonly [before: string, after: string];

const PURE = '/* @__PURE__ */ ';

function nest(...wrappers: readonly Wrapper[]): Wrapper {
  return [
    wrappers.map(([before]) => before).join(''),
    wrappers
      .map(([, after]) => after)
      .reverse()
      .join(''),
  ];
}

export function tagFunction(node: FunctionNode, plan: Plan, out: Output): void {
  const closure = plan.closures.get(node);
  const member = memberOf(node);
  if (node.type === 'FunctionDeclaration') declareFunction(node, closure, plan, out);
  else if (member?.type === 'MethodDefinition' || (member && member.kind !== 'init' && !closure)) return;
  else if (closure) tagClosure(closure, plan, out);
  else if (isMadeOnce(node)) tagShared(node, plan, out);
  else if (!member && nameOf(node) !== undefined && (node.generator || plan.refusedFunctions.has(node))) {
    out.wrap(
      node,
      ...nest(['(', ')'], refusing(node, plan, out), generatorMark(node, plan, out), naming(node, plan, out)),
    );
  }
}

function tagClosure(closure: Closure, plan: Plan, out: Output): void {
  const { node } = closure;
  const isKeyed = nameOf(node) === undefined;
  if (isKeyed) storeKey(node, out);
  const { parameters, before, after } = siteOf(closure, plan, out, isKeyed);
  const needsThis = closure.captures.some(({ binding }) => binding === 'this');
  const factory: Wrapper = needsThis
    ? [`{ ${superProperty(node, plan, out)}make(${parameters}) { return `, ' } }.make']
    : [`(${parameters}) => `, ''];
  wrapValue(
    node,
    nest(
      asAccessor(node, out),
      [`(${before}`, `${after})`],
      factory,
      generatorMark(node, plan, out),
      naming(node, plan, out),
    ),
    out,
  );
}

/** `get x() {…}` becomes `x: new Accessor('get', 'x', …)`, which `withAccessors` then puts in its place. */
function asAccessor(node: FunctionNode, out: Output): Wrapper {
  const member = memberOf(node);
  if (member?.type !== 'Property' || member.kind === 'init') return ['', ''];
  const { properties } = parentOf(member) as NodeOf<'ObjectExpression'>;
  const isSecond = properties.some(
    (it) => it.start < member.start && it.type === 'Property' && keyOf(it) === keyOf(member),
  );
  if (isSecond) out.replace(member.key, literal(PREFIX + keyOf(member)));
  return [`new ${out.use('Accessor')}(${literal(member.kind)}, ${literal(keyOf(member))}, `, ')'];
}

function tagShared(node: FunctionNode, plan: Plan, out: Output): void {
  const name = nameOf(node);
  if (runsOnce(node)) return;
  if (parentOf(node).type === 'Property' && !node.id) {
    // The object's functions are shared together.
    if (!node.generator || node.async || plan.surroundings.uses(node, 'super')) return;
    if (name === undefined) storeKey(node, out);
    wrapValue(node, nest(generatorMark(node, plan, out), naming(node, plan, out)), out);
  } else if (name !== undefined) {
    const sharing: Wrapper = [`(${PURE}${out.use('share')}(`, `, ${literal(name)}, ${usesOf(node, plan, out)}))`];
    out.wrap(node, ...nest(sharing, generatorMark(node, plan, out)));
  }
}

/** Has a computed key stored as it is evaluated, since it is also the function's name. */
function storeKey(node: FunctionNode, out: Output): void {
  out.wrap((parentOf(node) as NodeOf<'Property'>).key, `${out.global('key')} = ${out.use('keyOf')}((`, '))');
}

/** Wraps a function. A method first becomes a property whose value is a method of another object. */
function wrapValue(node: FunctionNode, [before, after]: Wrapper, out: Output): void {
  const member = memberOf(node);
  out.wrap(node, member ? `: ${before}` : before, after);
  if (!member) return;
  out.replace({ start: member.start, end: member.computed ? out.find('[', member.start) : member.key.start }, '');
  if (nameOf(node) === '__proto__') out.replace(member.key, '["__proto__"]');
}

/** An anonymous function takes its name from where it stands, so it is put in a property of that name. */
function naming(node: FunctionNode, plan: Plan, out: Output): Wrapper {
  const isStarred = node.generator && !plan.generators.has(node);
  const kind = memberOf(node)?.kind;
  const name = kind === 'get' || kind === 'set' ? `${kind} ${nameOf(node)}` : nameOf(node);
  if (node.type === 'FunctionExpression' && node.id) return [`${out.use('named')}(`, `, ${literal(name)})`];
  const key = `[${name === undefined ? out.global('key') : literal(name)}]`;
  if (name === '' && !memberOf(node)) return ['', ''];
  const open = `${out.use('intact')}({ `;
  if (memberOf(node)) return [`${open}${node.async ? 'async ' : ''}${isStarred ? '*' : ''}${key}`, ` })${key}`];
  return [`${open}${name === undefined || name === '__proto__' ? key : literal(name)}: `, ` })${key}`];
}

/** Makes a compiled generator function look like a real one, or says why one was not compiled. */
export function generatorMark(node: FunctionNode, plan: Plan, out: Output): Wrapper {
  if (plan.generators.has(node)) return [`${out.use('generatorFunction')}(`, ')'];
  const reason = plan.refusedGenerators.get(node);
  if (!reason) return ['', ''];
  const refusal = `is a generator that cannot be restored, because its function at ${out.placeOf(node)} ${reason}.`;
  return [`${out.use('refuseGenerators')}(`, `, ${literal(refusal)})`];
}

function refusalOf(node: FunctionNode, plan: Plan, out: Output): string {
  const reason = plan.refusedFunctions.get(node);
  return literal(`is a function that cannot be restored. It was made at ${out.placeOf(node)}, and ${reason}.`);
}

function refusing(node: FunctionNode, plan: Plan, out: Output): Wrapper {
  return plan.refusedFunctions.has(node)
    ? [`${out.use('refuse')}(`, `, ${refusalOf(node, plan, out)}, ${usesOf(node, plan, out)})`]
    : ['', ''];
}

/** The functions of an object literal that are not tagged one by one. */
export function tagMembers(node: NodeOf<'ObjectExpression'>, plan: Plan, out: Output): void {
  const functions = node.properties.flatMap((it) => (it.type === 'Property' && isFunction(it.value) ? it.value : []));
  const accessors = functions.filter((it) => (memberOf(it)?.kind ?? 'init') !== 'init');
  if (accessors.some((it) => plan.closures.has(it))) out.wrap(node, `(${out.use('withAccessors')}(`, '))');
  else if (accessors.length > 0) out.wrap(node, `(${PURE}${out.use('redefined')}(`, '))');
  const refused = functions.filter((it) => plan.refusedFunctions.has(it) && (memberOf(it) || nameOf(it) === undefined));
  if (refused.length > 0) {
    const uses = refused.map((it) => usesOf(it, plan, out));
    out.wrap(node, `(${out.use('refuseMembers')}(`, `, ${refusalOf(refused[0]!, plan, out)}, ${uses.join(', ')}))`);
  } else if (runsOnce(node) && functions.length > 0) {
    const keyIn = (it: Node): string => literal(keyOf(parentOf(it) as NodeOf<'Property'>) ?? null);
    const uses = functions.filter((it) => !runsOnce(it)).map((it) => `[${keyIn(it)}, ${usesOf(it, plan, out)}]`);
    if (uses.length > 0) out.wrap(node, `(${PURE}${out.use('shareMembers')}(`, `, [${uses.join(', ')}]))`);
  }
}

/** A declaration is hoisted, so one stays. It becomes the factory, unless that moves away. The scope then assigns to it. */
function declareFunction(node: FunctionNode, closure: Closure | undefined, plan: Plan, out: Output): void {
  if (!node.id) out.text.appendLeft(out.find('(', node.start), ` ${declaredName(node, plan, out)}`);
  if (parentOf(node).type === 'SwitchCase') out.wrap(node, '', markOf(node, plan, out));
  if (!closure) return;
  out.replace(node.id!, '');
  const { parameters, apart } = siteOf(closure, plan, out);
  const declaration = `function ${declaredName(node, plan, out)}`;
  const factory: Wrapper = apart
    ? [`${declaration}() {}${apart.before}(${parameters}) => `, apart.after]
    : [`${declaration}(${parameters}) { return `, ' }'];
  out.wrap(node, ...nest(factory, generatorMark(node, plan, out), naming(node, plan, out)));
}

function declaredName(node: FunctionNode, plan: Plan, out: Output): string {
  if (!node.id) return `${PREFIX}default`;
  return plan.bindings.declaredBy(node)[0]!.isSaved ? out.local('factory', node) : node.id.name;
}

/** The statement that tags a declared function which is not a closure. */
function markOf(node: FunctionNode, plan: Plan, out: Output): string {
  const name = declaredName(node, plan, out);
  const sharing: Wrapper = [`${out.use('share')}(`, `, ${literal(nameOf(node))}, ${usesOf(node, plan, out)})`];
  const tagging: Wrapper = plan.refusedFunctions.has(node)
    ? nest(refusing(node, plan, out), [`${out.use('named')}(`, `, ${literal(nameOf(node))})`])
    : ['', ''];
  // Of two declarations of one name, the later is the one that counts.
  const isHidden = plan.bindings
    .declaredBy(node)[0]
    ?.declarations.some((it) => isFunction(it) && it.start > node.start);
  const [before, after] = nest(isMadeOnce(node) ? sharing : tagging, generatorMark(node, plan, out));
  return before && !isHidden ? `${before}${name}${after};` : '';
}

/** The statements that tag or make the functions that a scope declares. */
export function hoistFunctions(scope: Node, plan: Plan, out: Output): { beforeBoxes: string; afterBoxes: string } {
  let [beforeBoxes, afterBoxes] = ['', ''];
  for (const statement of statementsOf(scope)) {
    const node = 'declaration' in statement ? statement.declaration : statement;
    if (node?.type !== 'FunctionDeclaration') continue;
    const closure = plan.closures.get(node);
    if (!closure) {
      beforeBoxes += markOf(node, plan, out);
      continue;
    }
    const { local, isBoxed, isSaved } = plan.bindings.declaredBy(node)[0]!;
    const { before, after, apart } = siteOf(closure, plan, out);
    const variable = isBoxed ? `${local}.value` : local;
    afterBoxes += `${variable} = ${apart?.call ?? before + (isSaved ? declaredName(node, plan, out) : variable) + after};`;
  }
  return { beforeBoxes, afterBoxes };
}

function statementsOf(scope: Node): readonly Node[] {
  if (isFunction(scope)) return statementsOf(scope.body);
  return scope.type === 'Program' || scope.type === 'BlockStatement' || scope.type === 'StaticBlock' ? scope.body : [];
}

/** Rewrites `target.bind(…)`. */
export function tagBound(node: NodeOf<'CallExpression'>, out: Output): void {
  const { callee } = node;
  if (callee.type !== 'MemberExpression' || propertyOf(callee) !== 'bind' || callee.object.type === 'Super') return;
  if (node.optional || isInOptionalChain(callee.object)) return;
  if (callee.optional) {
    out.replace({ start: out.find('?.', callee.object.end), end: callee.end }, `, true)`);
    out.replaceToken('(', callee.end, '?.(');
  } else out.replace({ start: out.find('.', callee.object.end), end: callee.end }, ')');
  out.wrap(callee, `${out.use('bindOf')}(`);
}
