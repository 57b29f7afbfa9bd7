// The code that makes a closure through its factory.
//
//   () => n.value + step    becomes    closure(site ??= new Site((n, step) => () => n.value + step, ['n', 'step']), [n, step])
import { PREFIX } from '../state/runtime/names.js';
import { literal, type Output } from './output.js';
import type { Closure, Plan } from './plan.js';
import { homeOf } from './surroundings.js';
import { type FunctionNode, type Node, type NodeOf, runsOnce } from './tree.js';
import { usesOf } from './uses.js';

export interface SiteCode {
  /** The factory's parameters. */
  readonly parameters: string;
  /** What goes before and after the factory. */
  readonly before: string;
  readonly after: string;
}

/** The variable in which a function records that it was called from outside the game. */
export function flagOf(owner: Node, out: Output): string {
  return out.local('outside', owner);
}

/** `extra` names further variables of the compile step's own that the factory needs. */
export function siteOf(closure: Closure, plan: Plan, out: Output, extra: readonly string[] = []): SiteCode {
  const { node, isBody, captures, uses } = closure;
  const added = [...Array.from(closure.flags, (owner) => flagOf(owner, out)), ...extra];
  const values = [...captures.map(({ binding }) => (binding === 'this' ? binding : binding.local)), ...added];
  const names = [
    ...captures.map(({ binding }) =>
      binding === 'this' ? binding : out.sourceNameOf(binding.identifiers[0] as NodeOf<'Identifier'>),
    ),
    ...added.map(() => PREFIX),
  ];
  const assigned = isBody ? undefined : uses.find(({ isWrite }) => isWrite)?.binding.name;
  const mayBeRefused = assigned || (!isBody && node.type !== 'ArrowFunctionExpression');
  const forRefusal = [...(mayBeRefused ? [out.placeOf(node)] : []), ...(assigned ? [assigned] : [])];
  const details = [literal(names), usesOf(node, plan, out, false), ...forRefusal.map((it) => literal(it))];
  const cache = plan.surroundings.isTiedToLocalClass(node) ? '' : `${out.global(isBody ? 'body' : 'site', node)} ??= `;
  const outside = countOfOutside(closure, out);
  return {
    parameters: values.map((value) => (value === 'this' ? `${PREFIX}this` : value)).join(', '),
    before: `${out.use('closure')}(${cache}new ${out.use('Site')}(`,
    after: `, ${details.join(', ')}), [${values.join(', ')}]${outside === '0' ? '' : `, ${outside}`})`,
  };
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
