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
import { EXIT } from '../state/runtime/names.js';
import { blockOf } from './bindings.js';
import { iterateOver } from './iteration.js';
import { literal } from './output.js';
import type { Resumption } from './resume.js';
import { keptBefore, resumeExpression } from './resume-expressions.js';
import { keptAround, recordJump, resumeStatement } from './resume-statements.js';
import { openingOf } from './scopes.js';
import { siteOf, superProperty } from './sites.js';
import { contains, memberOf, type Node, type NodeOf, nameOf, parentOf } from './tree.js';
import { usesOf } from './uses.js';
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
  out.wrap(node, '', `${node.argument ? '' : 'void 0'}, { ${savedAt(node, generator).join(', ')} })`);
}

/** The variables that exist at a `yield`. */
function savedAt(node: Node, generator: Resumption): string[] {
  const names = generator.plan
    .localsOf(generator.node)
    .filter((it) => contains(blockOf(it.scope), node) && (it.isBoxed || it.kind !== 'lexical' || !it.isEarly(node)))
    .map(({ local }) => local);
  for (let part = node, at = parentOf(node); at !== generator.node; part = at, at = parentOf(at)) {
    names.push(...keptBefore(node, at, generator), ...keptAround(part, at, generator));
  }
  return [...new Set(names)];
}

/** Moves the body, which is rewritten by now, into a closure of its own. */
export function finishGenerator(generator: Resumption): void {
  const { node, plan, out } = generator;
  const locals = plan.localsOf(node);
  const variables = [
    ...locals.map(({ local }) => local),
    ...generator.added,
    ...(generator.yieldsInFinally ? [EXIT] : []),
  ];
  const parameters = locals.filter(({ isParameter }) => isParameter);
  const initial = locals.flatMap((it) =>
    it.isParameter ? it.local : it.isVar ? `[${literal(it.local)}]: void 0` : [],
  );
  const name = literal(nameOf(node) || 'generator');
  const [open, close] = bodyFactory(generator);
  const self = plan.surroundings.uses(node, 'this') ? 'this' : 'void 0';
  out.replaceToken('*', (memberOf(node) ?? node).start, ' ');
  out.wrapInside(
    node.body,
    `${boxesFor(parameters, plan, out)} return ${out.use('startGenerator')}(${open}({ ${superProperty(node, plan, out)}` +
      `*${name}(${STEP}, { ${variables.join(', ')} }) {; ${openingOf(node, plan, out)}`,
    `} })[${name}]${close}, ${self}, { ${initial.join(', ')} }); `,
  );
}

/** A body that captures nothing is made once, and shared by all of the function's generators. */
function bodyFactory({ node, plan, out }: Resumption): [open: string, close: string] {
  const body = plan.generators.get(node)!;
  if (body.captures.length === 0 && !plan.surroundings.isTiedToLocalClass(node)) {
    return [`${out.global('body', node)} ??= ${out.use('share')}(`, `, '', ${usesOf(node, plan, out, false)})`];
  }
  const { parameters, before, after } = siteOf(body, plan, out);
  return [`${before}(${parameters}) => `, after];
}
