// Turns a generator function into an ordinary one that returns a restorable generator.
//
//   function* walk(n) { const to = n * 2; yield to; }
//
// becomes
//
//   function walk(n) {
//     return startGenerator(function* (step, { n, to }) {
//       if (!step) { to = n * 2; }
//       yield step === 1 ? step = 0 : suspend(1, to, { n, to });
//     }, undefined, { n });
//   }
import { BOXED, EXIT, PREFIX, withPrimes } from '../state/runtime/names.js';
import { type Binding, blockOf, identifierOf } from './bindings.js';
import { iterateOver } from './iteration.js';
import { digestsOf, titleOfYield } from './labels.js';
import { literal } from './output.js';
import type { Resumption } from './resume.js';
import { keptBefore, resumeExpression } from './resume-expressions.js';
import { keptAround, recordJump, resumeStatement } from './resume-statements.js';
import { openingOf } from './scopes.js';
import { siteOf, superProperty } from './sites.js';
import { above, contains, isLoop, memberOf, type Node, type NodeOf, nameOf, parentOf } from './tree.js';
import { boxesFor } from './variables.js';
import { STEP } from './yields.js';

/** Rewrites one node of a generator's body. */
export function makeResumable(node: Node, generator: Resumption): void {
  if (node.type === 'YieldExpression') rewriteYield(node, generator);
  else if (generator.yields(node)) {
    resumeExpression(node, generator);
    resumeStatement(node, generator);
  }
  if (node.type === 'BreakStatement' || node.type === 'ContinueStatement') recordJump(node, generator);
}

function rewriteYield(node: NodeOf<'YieldExpression'>, generator: Resumption): void {
  const { out } = generator;
  const step = generator.span(node).last;
  if (node.delegate) {
    out.replaceToken('*', node.start, '');
    iterateOver(node.argument!, out);
  }
  const suspend = out.use(node.delegate ? 'delegate' : 'suspend');
  out.replaceToken('yield', node.start, `yield ${STEP} === ${step} ? ${STEP} = 0 : ${suspend}(${step}, `);
  const variables = variablesAt(node, generator);
  const saved = [...variables.map((it) => [keyOf(it, generator), it.local]), ...temporariesAt(node, generator)];
  out.wrap(node, '', `${node.argument ? '' : 'void 0'}, ${objectOf(saved)})`);
  const needed = variables
    .filter((it) => isUsedAfter(it, node) || keyOf(it, generator).endsWith("'"))
    .map((it) => needOf(it, generator));
  const [digest] = digestsOf(node, generator.plan, out);
  generator.stops[step] = [
    titleOfYield(node, out),
    digest,
    ...needed,
    ...saved.slice(variables.length).map(([key]) => key!),
  ];
}

function objectOf(fields: readonly (readonly string[])[]): string {
  return `{ ${fields.map(([key, code]) => `${key === '__proto__' ? `[${literal(key)}]` : literal(key)}: ${code}`).join(', ')} }`;
}

/** The author's variables that exist at a `yield`. */
function variablesAt(node: Node, { plan, node: generator }: Resumption): Binding[] {
  return plan
    .localsOf(generator)
    .filter((it) => contains(blockOf(it.scope), node) && (it.isBoxed || it.kind !== 'lexical' || !it.isEarly(node)));
}

/** A variable is saved under its name in the source, with a `'` for each variable of that name that it hides. */
function keyOf(binding: Binding, { plan, node, out }: Resumption): string {
  const nameOf = ({ identifiers }: Binding): string => out.sourceNameOf(identifiers[0] as NodeOf<'Identifier'>);
  const name = nameOf(binding);
  const isHidden = (it: Binding): boolean =>
    it.scope !== binding.scope && contains(blockOf(it.scope), blockOf(binding.scope)) && nameOf(it) === name;
  return name + "'".repeat(plan.localsOf(node).filter(isHidden).length);
}

function needOf(binding: Binding, generator: Resumption): string {
  return (binding.isBoxed ? BOXED : '') + keyOf(binding, generator);
}

/** Whether the code that runs after a `yield` may use a variable. A patch may add the others without harm. */
function isUsedAfter({ references, scope }: Binding, node: Node): boolean {
  let from = above(node, ({ type }) => /(Statement|Declaration)$/.test(type))!.start;
  for (let at = parentOf(node); contains(blockOf(scope), at); at = parentOf(at)) {
    if (isLoop(at)) from = at.start;
    if (at === blockOf(scope)) break;
  }
  return references.some((reference) => identifierOf(reference).end > from);
}

/** The variables that the rewriting has added and a `yield` saves. Each is named by its purpose, outermost first. */
function temporariesAt(node: Node, generator: Resumption): [key: string, variable: string][] {
  const variables: string[] = [];
  for (let part = node, at = parentOf(node); at !== generator.node; part = at, at = parentOf(at)) {
    variables.unshift(...keptBefore(node, at, generator), ...keptAround(part, at, generator));
  }
  const distinct = [...new Set(variables)];
  const keys = withPrimes(distinct.map((variable) => PREFIX + generator.purposes.get(variable)));
  for (const [index, variable] of distinct.entries()) generator.keys.set(variable, keys[index]!);
  return distinct.map((variable, index) => [keys[index]!, variable]);
}

/** Moves the body, which is rewritten by now, into a closure of its own. */
export function finishGenerator(generator: Resumption): void {
  const { node, plan, out, stops } = generator;
  const locals = plan.localsOf(node);
  const variables = [
    ...locals.map((it) => [keyOf(it, generator), it.local]),
    ...Array.from(generator.purposes.keys(), (variable) => [generator.keys.get(variable) ?? PREFIX, variable]),
    ...(generator.yieldsInFinally ? [[EXIT, EXIT]] : []),
  ];
  const parameters = locals.filter(({ isParameter }) => isParameter);
  const initial = locals
    .filter((it) => it.isParameter || it.isVar)
    .map((it) => [keyOf(it, generator), it.isParameter ? it.local : 'void 0']);
  stops[0] = ['start', '', ...parameters.map((it) => needOf(it, generator))];
  const name = literal(nameOf(node) || 'generator');
  const site = siteOf(plan.generators.get(node)!, plan, out, false, literal(stops));
  const self = plan.surroundings.uses(node, 'this') ? 'this' : 'void 0';
  out.replaceToken('*', (memberOf(node) ?? node).start, ' ');
  out.wrapInside(
    node.body,
    `${boxesFor(parameters, plan, out)} return ${out.use('startGenerator')}(${site.before}(${site.parameters}) => ` +
      `({ ${superProperty(node, plan, out)}*${name}(${STEP}, ${objectOf(variables)}) {; ${openingOf(node, plan, out)}`,
    `} })[${name}]${site.after}, ${self}, ${objectOf(initial)}); `,
  );
}
