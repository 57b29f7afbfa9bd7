// The code that makes a closure through its factory.
//
//   () => n.value + step    becomes    closure(site(), [n, step])
//
// and the start of the module gets this, so that a checkpoint can make the closure before any game code has run:
//
//   function site() { return made ??= new Site((n, step) => () => n.value + step, ['&n', 'step'], …); }

import { BOXED, PREFIX } from '../state/runtime/names.js';
import type { Binding } from './bindings.js';
import { digestsOf, titleOf } from './labels.js';
import { moving } from './moves.js';
import { literal, type Output } from './output.js';
import type { Closure, Plan } from './plan.js';
import { homeOf } from './surroundings.js';
import { type FunctionNode, type Node, type NodeOf, runsOnce } from './tree.js';
import { siteVariable, usesOf } from './uses.js';

export interface SiteCode {
  /** The factory's parameters. */
  readonly parameters: string;
  /** What goes before and after the factory. */
  readonly before: string;
  readonly after: string;
  /** The same for a factory that stands apart from the expression that calls it, if it can be moved. */
  readonly apart?: { readonly before: string; readonly after: string; readonly call: string };
}

/** The variable in which a function records that it was called from outside the game. */
export function flagOf(owner: Node, out: Output): string {
  return out.local('outside', owner);
}

/** `isKeyed` is for a function under a computed key, which names it. `yields` is the code for a generator's list of them. */
export function siteOf(closure: Closure, plan: Plan, out: Output, isKeyed = false, yields?: string): SiteCode {
  const { node, isBody, captures, uses } = closure;
  const variables: (readonly [code: string, name: string])[] = [
    ...captures.map(({ binding }) =>
      binding === 'this' ? (['this', 'this'] as const) : ([binding.local, nameWithBox(binding, out)] as const),
    ),
    ...Array.from(closure.flags, (owner) => [flagOf(owner, out), `${PREFIX}outside`] as const),
    ...(isKeyed ? [[out.global('key'), `${PREFIX}key`] as const] : []),
  ];
  const values = variables.map(([code]) => code);
  const assigned = isBody ? undefined : uses.find(({ isWrite }) => isWrite)?.binding.name;
  const mayBeRefused = assigned || (!isBody && node.type !== 'ArrowFunctionExpression');
  const label = [titleOf(node, out), ...digestsOf(node, plan, out)].map((it) => literal(it));
  const details = [
    literal(variables.map(([, name]) => name)),
    usesOf(node, plan, out, false),
    `[${[...label, ...(yields ? [yields] : [])].join(', ')}]`,
    ...[...(mayBeRefused ? [out.placeOf(node)] : []), ...(assigned ? [assigned] : [])].map((it) => literal(it)),
  ];
  const [open, close] = definitionOf(closure, plan, out);
  const [before, after] = [`${open}new ${out.use('Site')}(`, `, ${details.join(', ')})${close}`];
  const outside = countOfOutside(closure, out);
  const site = plan.homes.has(closure) ? `${siteVariable(closure, plan, out)}()` : '';
  const isShared = isBody && values.length === 0 && site !== '';
  const start = `${out.use(isShared ? 'sharedBody' : 'closure')}(${site}`;
  const end = isShared ? ')' : `, [${values.join(', ')}]${outside === '0' ? '' : `, ${outside}`})`;
  return {
    parameters: values.map((value) => (value === 'this' ? `${PREFIX}this` : value)).join(', '),
    before: start + before,
    after: after + end,
    apart: site ? { before, after, call: start + end } : undefined,
  };
}

/** The author's name for a variable, marked if the variable is kept in a `Variable`. */
function nameWithBox({ identifiers, isBoxed }: Binding, out: Output): string {
  return (isBoxed ? BOXED : '') + out.sourceNameOf(identifiers[0] as NodeOf<'Identifier'>);
}

/** What goes around `new Site(…)`, to make it once and to move it to its home. */
function definitionOf(closure: Closure, plan: Plan, out: Output): [open: string, close: string] {
  if (plan.surroundings.isTiedToLocalClass(closure.node)) return ['', ''];
  const cache = `${out.global(closure.isBody ? 'madeBody' : 'made', closure.node)} ??= `;
  const home = plan.homes.get(closure);
  if (!home) return [cache, ''];
  const name = siteVariable(closure, plan, out);
  const [before, after] = moving(home);
  // Modules that import each other can call a function before the first statement of its module has run.
  return home.type === 'Program'
    ? [`${before}function ${name}() { return ${cache}`, `; }${after}`]
    : [`${before}${name} = () => ${cache}`, `;${after}`];
}

/** An expression for how many of the first captured values belong to the program and not to the game. */
function countOfOutside({ captures, flags }: Closure, out: Output): string {
  let count = '0';
  for (const [index, { owner }] of captures.entries()) {
    if (index + 1 < captures.length && captures[index + 1]!.owner === owner) continue;
    if (!owner || runsOnce(owner)) count = String(index + 1);
    else if (flags.has(owner)) count = `${flagOf(owner, out)} ? ${index + 1} : ${count}`;
  }
  return count;
}

/** The start of an object literal whose methods find the same `super` as a function does. */
export function superProperty(node: FunctionNode, plan: Plan, out: Output): string {
  if (!plan.surroundings.uses(node, 'super')) return '';
  const { owner, isStatic } = homeOf(node)!;
  return `__proto__: ${out.use('superOf')}(${out.global('class', owner)}${isStatic ? '' : '.prototype'}), `;
}
