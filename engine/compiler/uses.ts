// Tells the runtime which outer variables a function uses, so that it can find all the state that ticks can reach.
//
//   function hit() { score += BONUS; }    is tagged with    () => [file, { score: [() => score, (v) => score = v], BONUS: () => BONUS }]
import { PREFIX } from '../state/runtime/names.js';
import { identifierOf } from './bindings.js';
import { literal, type Output } from './output.js';
import type { Closure, Plan } from './plan.js';
import { type Node, parentOf, propertyOf } from './tree.js';

const NEVER_STATE = ['undefined', 'arguments', 'eval', 'Math', 'Object', 'require'];

export function accessorsFor(code: string, isAssigned: boolean): string {
  return isAssigned ? `[() => ${code}, (${PREFIX}v) => ${code} = ${PREFIX}v]` : `() => ${code}`;
}

/** The function that gives a closure's `Site`. */
export function siteVariable(closure: Closure, plan: Plan, out: Output): string {
  const purpose = closure.isBody ? 'body' : 'site';
  return plan.homes.get(closure)!.type === 'Program'
    ? out.unique(purpose, closure.node)
    : out.global(purpose, closure.node);
}

/** The code for a `Uses`. A closure gets its local variables from its factory, so they are listed only if asked for. */
export function usesOf(node: Node, plan: Plan, out: Output, withLocals = true, more: readonly string[] = []): string {
  const used = new Map<string, { name: string; isAssigned: boolean }>();
  for (const reference of plan.bindings.scopeOf(node)!.through) {
    const identifier = identifierOf(reference);
    const binding = plan.bindings.of(identifier);
    if (
      binding
        ? binding.scope.block === node || (!withLocals && !binding.isOfProgram)
        : NEVER_STATE.includes(identifier.name)
    )
      continue;
    // Naming a whole namespace would keep a bundler from dropping any of it.
    const isNamespace =
      binding?.declarations[0]?.type === 'ImportNamespaceSpecifier' || out.namespaces.includes(identifier.name);
    const member = isNamespace ? propertyOf(parentOf(identifier)) : undefined;
    const code = (binding?.local ?? identifier.name) + (member ? `.${member}` : '');
    const entry = used.get(code) ?? {
      name: member && member !== 'default' ? member : out.sourceNameOf(identifier),
      isAssigned: false,
    };
    entry.isAssigned ||= reference.isWrite() && !binding?.isBoxed && (binding?.isAssignable ?? true);
    used.set(code, entry);
  }
  const names = new Set<string>();
  const entries = Array.from(used, ([code, { name, isAssigned }]) => {
    const key = names.has(name) ? code : name;
    names.add(key);
    return `${key === '__proto__' ? `[${literal(key)}]` : literal(key)}: ${accessorsFor(code, isAssigned)}`;
  });
  entries.push(...more);
  const sites = plan.sitesIn(node).map((closure) => siteVariable(closure, plan, out));
  if (entries.length + sites.length === 0) return out.fileOf(node);
  return `() => [${[out.fileOf(node), `{ ${entries.join(', ')} }`, ...sites].join(', ')}]`;
}
