// Lets a generator return to a `yield` through the statements around it. On the way, each statement that it has been
// past is skipped, and each branch and loop is entered without being tested:
//
//   a(); while (b) { yield; }    becomes    if (!step) { a(); } while (step ? true : b) { yield; }
import { EXIT, PREFIX, RETURN, THROW } from '../state/runtime/names.js';
import { iterateOver } from './iteration.js';
import { literal, type Output } from './output.js';
import type { Resumption } from './resume.js';
import { beforeLastYield, resumeBranches } from './resume-expressions.js';
import { above, contains, isLoop, type Node, type NodeOf, parentOf } from './tree.js';
import { STEP } from './yields.js';

export function resumeStatement(node: Node, generator: Resumption): void {
  const { out } = generator;
  switch (node.type) {
    case 'BlockStatement':
    case 'SwitchCase':
      for (const it of beforeLastYield<Node>(node.type === 'SwitchCase' ? node.consequent : node.body, generator)) {
        if (it.type !== 'FunctionDeclaration') skipStatement(it, generator);
      }
      break;
    case 'IfStatement':
      resumeBranches(node, generator);
      break;
    case 'WhileStatement':
      if (generator.yields(node.body)) generator.skip(node.test);
      break;
    case 'DoWhileStatement':
      if (generator.yields(node.test)) skipStatement(node.body, generator);
      break;
    case 'ForStatement':
      if (node.init && node.init.type !== 'VariableDeclaration') generator.skip(node.init);
      if (node.test) generator.skip(node.test);
      if (generator.yields(node.update))
        out.wrap(node.body, `if (!${STEP} || ${generator.isWithin(node.body)}) { `, ' }');
      break;
    case 'ForInStatement':
    case 'ForOfStatement':
      if (generator.yields(node.body)) resumeIteration(node, generator);
      break;
    case 'SwitchStatement':
      if (!node.cases.some((it) => generator.yields(it))) break;
      generator.skip(node.discriminant);
      for (const it of node.cases) if (it.test) generator.skip(it.test, generator.isWithin(it));
      break;
    case 'TryStatement':
      if (generator.yields(node.handler)) out.wrapInside(node.block, `if (${generator.isPast(node.block)}) throw 0;`);
      if (generator.yields(node.finalizer)) resumeFinally(node, generator);
      break;
  }
}

function skipStatement(node: Node, generator: Resumption): void {
  generator.out.wrap(node, `if (!(${generator.isPast(node)})) { `, ' }');
}

/** The declarators of a generator are assignments by now, so they are skipped as expressions are. */
export function resumeDeclaration(node: NodeOf<'VariableDeclaration'>, generator: Resumption): void {
  const parent = parentOf(node);
  if (generator.yields(parent.type === 'ForStatement' && parent.init === node ? parent : node)) {
    for (const declarator of node.declarations) generator.skip(declarator);
  }
}

function resumeIteration(node: NodeOf<'ForInStatement' | 'ForOfStatement'>, generator: Resumption): void {
  const { out } = generator;
  if (node.type === 'ForOfStatement') iterateOver(node.right, out);
  else {
    out.replaceToken('in', node.left.end, 'of');
    out.wrap(node.right, `${out.use('iterateKeys')}((`, '))');
  }
  const iterator = generator.variableFor(node, 'iterator');
  out.wrap(
    node.right,
    `${out.use('loop')}(${generator.isPast(node.right)} ? ${iterator} : ${iterator} = `,
    `, ${STEP})`,
  );
}

/** The variable that a statement needs while the generator is suspended in one of its parts, if any. */
export function keptAround(part: Node, node: Node, generator: Resumption): string[] {
  if (node.type === 'TryStatement' && node.finalizer === part) return [generator.variableFor(node, 'pending')];
  const isIterating = (node.type === 'ForInStatement' || node.type === 'ForOfStatement') && node.body === part;
  return isIterating ? [generator.variableFor(node, 'iterator')] : [];
}

/**
 * A `finally` block ends by going on with whatever interrupted the `try` block. To get back into it with the same
 * throw, return or jump pending, the generator records which it was, and does it again.
 */
function resumeFinally(node: NodeOf<'TryStatement'>, generator: Resumption): void {
  const { out } = generator;
  const exit = generator.variableFor(node, 'pending');
  const error = `${PREFIX}error`;
  const actions = [
    [THROW, `throw ${exit}[1]`],
    [RETURN, `return ${exit}[1]`],
    ...(generator.jumps.get(node) ?? []).map((jump) => [jumpCode(jump as Jump), jumpCode(jump as Jump)]),
  ];
  const again = actions.map(([reason, action]) => `if (${exit}?.[0] === ${literal(reason)}) ${action};`).join(' ');
  if (!node.handler) out.replaceToken('try', node.start, '');
  out.wrap(
    { start: node.start, end: (node.handler ?? node.block).end },
    `try { if (${generator.isWithin(node.finalizer!)}) { ${again} } else try { `,
    ` ${EXIT} = void 0; } catch (${error}) { ${EXIT} = [${literal(THROW)}, ${error}]; throw ${error}; } }`,
  );
  out.wrapInside(node.finalizer!, `if (!${STEP}) ${exit} = ${EXIT};`, ` ${EXIT} = ${exit};`);
}

type Jump = NodeOf<'BreakStatement' | 'ContinueStatement'>;

function jumpCode({ type, label }: Jump): string {
  return `${type === 'BreakStatement' ? 'break' : 'continue'} ${label?.name ?? ''}`.trim();
}

/** Records a `return`, which may be pending while a `finally` block yields. */
export function recordReturn(node: NodeOf<'ReturnStatement'>, out: Output): void {
  if (node.argument) out.wrap(node.argument, `(${EXIT} = [${literal(RETURN)}, (`, ')])[1]');
  else out.replaceToken('return', node.start, `return (${EXIT} = [${literal(RETURN)}])[1]`);
}

/** Does the same for a `break` or `continue` that leaves a `try` statement with such a block. */
export function recordJump(node: Jump, generator: Resumption): void {
  const { out, jumps } = generator;
  let isPending = false;
  for (let at = parentOf(node), target = targetOf(node); at !== target; at = parentOf(at)) {
    if (at.type !== 'TryStatement' || !generator.yields(at.finalizer) || contains(at.finalizer!, node)) continue;
    jumps.set(at, [...(jumps.get(at) ?? []), node]);
    isPending = true;
  }
  if (isPending) out.wrap(node, `{ ${EXIT} = [${literal(jumpCode(node))}]; `, ' }');
}

function targetOf(jump: Jump): Node {
  return above(jump, (at) => {
    if (jump.label) return at.type === 'LabeledStatement' && at.label.name === jump.label.name;
    return isLoop(at) || (at.type === 'SwitchStatement' && jump.type === 'BreakStatement');
  })!;
}
