// What a checkpoint calls a closure or a `yield`. Stored files hold these, so see docs/spec/checkpoints.md before a change.
import { full } from 'acorn-walk';
import { sha256 } from '../../common/node/sha256.js';
import type { Output } from './output.js';
import type { Plan } from './plan.js';
import { isClass, isFunction, isMadeOnce, keyOf, type Node, parentOf, propertyOf, runsOnce } from './tree.js';

/** The names of a function and of those around it, such as `Door.open > after()`. */
export function titleOf(node: Node, out: Output): string {
  const names: string[] = [];
  for (let at = node; at; at = parentOf(at)) {
    if (isClass(at) || (isFunction(at) && !runsOnce(at))) names.unshift(roleOf(at, out));
  }
  return names.filter(Boolean).join(' > ') || 'anonymous';
}

/** What a function is called where it stands: its variable or key, or the call that it is given to. */
function roleOf(node: Node, out: Output): string {
  const keys: string[] = [];
  let [child, at] = [node, parentOf(node)];
  for (; /^(Property|(Object|Array|Conditional|Logical)Expression)$/.test(at.type); [child, at] = [at, parentOf(at)]) {
    if (at.type === 'Property') keys.unshift(keyOf(at) ?? '[]');
  }
  let holder = '';
  if (at.type === 'MethodDefinition' || at.type === 'PropertyDefinition') holder = keyOf(at) ?? '[]';
  else if (at.type === 'VariableDeclarator') holder = lastNameOf(at.id, out);
  else if (at.type === 'AssignmentExpression' || at.type === 'AssignmentPattern') holder = lastNameOf(at.left, out);
  else if (keys.length > 0) holder = '';
  else if ('id' in node && node.id) holder = lastNameOf(node.id, out);
  else if ('callee' in at && at.callee !== child && !isMadeOnce(node)) holder = `${lastNameOf(at.callee, out)}()`;
  return [holder, ...keys].filter(Boolean).join('.');
}

/** `open` for `open` and for `door.open`. A bundler makes up the name of a default export, so that has none. */
function lastNameOf(node: Node, out: Output): string {
  if (node.type === 'SequenceExpression') return lastNameOf(node.expressions.at(-1)!, out);
  const name = node.type === 'Identifier' ? out.sourceNameOf(node) : (propertyOf(node) ?? '');
  return name.endsWith('_default') ? '' : name;
}

/**
 * Two digests that tell functions of one title apart. The first covers every name, literal and operator. The second
 * covers only local variables and what is read from them, so a new price or another bundler leaves it as it is.
 */
export function digestsOf(node: Node, plan: Plan, out: Output): [exact: string, loose: string] {
  const [exact, loose]: [string[], string[]] = [[], []];
  const isLocal = (it: Node): boolean =>
    it.type === 'MemberExpression'
      ? isLocal(it.object)
      : it.type === 'ThisExpression' || plan.bindings.of(it)?.isOfProgram === false;
  full(node, (it: Node) => {
    const name = it.type === 'SequenceExpression' ? '' : lastNameOf(it, out);
    const word = it.type === 'Literal' ? String(it.value) : 'operator' in it ? it.operator : name;
    if (word) exact.push(word);
    if (name && isLocal(it)) loose.push(name);
  });
  return [digestOf(exact), digestOf(loose)];
}

function digestOf(words: readonly string[]): string {
  return sha256(words.join(' ')).slice(0, 6);
}

/** Such as `yield* wait`. */
export function titleOfYield({ delegate, argument }: Node & { type: 'YieldExpression' }, out: Output): string {
  const callee = argument?.type === 'CallExpression' ? ` ${lastNameOf(argument.callee, out)}` : '';
  return `yield${delegate ? '*' : ''}${callee}`;
}
