// What each function takes from the code around it, apart from variables.
import {
  above,
  type ClassNode,
  contains,
  type FunctionNode,
  isClass,
  isFunction,
  isMadeOnce,
  memberOf,
  type Node,
  ownerOf,
  parentOf,
  type Tree,
} from './tree.js';

export type Use = 'this' | 'super' | 'super()' | 'arguments' | 'new.target' | 'private names';

export class Surroundings {
  readonly #uses = new Map<Node, Set<Use>>();
  /** The top-level statements in which `eval` is called. It may use any variable, so they are left as they are. */
  readonly #withEval: Node[] = [];

  constructor({ nodes }: Tree) {
    for (const node of nodes) {
      if (node.type === 'ThisExpression') this.#note(node, 'this');
      else if (node.type === 'MetaProperty' && node.meta.name === 'new') this.#note(node, 'new.target');
      else if (node.type === 'Identifier' && node.name === 'arguments') this.#note(node, 'arguments');
      else if (node.type === 'Super') {
        this.#note(node, 'this');
        this.#note(node, parentOf(node).type === 'CallExpression' ? 'super()' : 'super');
      } else if (
        node.type === 'PrivateIdentifier' ||
        (node.type === 'MemberExpression' && node.property.type === 'PrivateIdentifier')
      ) {
        for (let at = ownerOf(node); at; at = ownerOf(at)) this.#add(at, 'private names');
      } else if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'eval') {
        this.#withEval.push(above(node, (at) => parentOf(at).type === 'Program')!);
      }
    }
  }

  /** An arrow function uses what the arrow functions inside it use, and so does the function around them. */
  uses(node: Node, use: Use): boolean {
    return this.#uses.get(node)?.has(use) ?? false;
  }

  isNearEval(node: Node): boolean {
    return this.#withEval.some((statement) => contains(statement, node));
  }

  /** Why a function's code could not run outside the place where it stands, if it could not. */
  whyTied(node: FunctionNode): string | undefined {
    if (this.isNearEval(node)) return 'is near a call of eval';
    if (this.uses(node, 'super') && !homeOf(node)) return 'uses super outside a top-level class';
    if (node.type !== 'ArrowFunctionExpression') return undefined;
    const tie = (['arguments', 'new.target', 'super()'] as const).find((use) => this.uses(node, use));
    if (tie) return `uses the ${tie} of the function around it`;
    return this.uses(node, 'this') && mayPrecedeSuper(node)
      ? 'uses this, and may be made before super() is called'
      : undefined;
  }

  /** Each evaluation of a class has its own private names, so code that uses them cannot be reused for the next. */
  isTiedToLocalClass(node: Node): boolean {
    return this.uses(node, 'private names') && above(node, (at) => isClass(at) && !isMadeOnce(at)) !== undefined;
  }

  #note(node: Node, use: Use): void {
    for (let at = ownerOf(node); at; at = at.type === 'ArrowFunctionExpression' ? ownerOf(at) : undefined)
      this.#add(at, use);
  }

  #add(node: Node, use: Use): void {
    this.#uses.set(node, (this.#uses.get(node) ?? new Set<Use>()).add(use));
  }
}

/** The function, field or static block that gives a function its `this`. It may be that function itself. */
export function thisOwnerOf(node: FunctionNode): Node | undefined {
  let owner: Node | undefined = node;
  while (owner?.type === 'ArrowFunctionExpression') owner = ownerOf(owner);
  return owner;
}

/** The top-level class whose base class a function reaches with `super`. */
export function homeOf(node: FunctionNode): { owner: ClassNode; isStatic: boolean } | undefined {
  const thisOwner = thisOwnerOf(node);
  const member = thisOwner && isFunction(thisOwner) ? memberOf(thisOwner) : thisOwner;
  if (!member || member.type === 'Property') return undefined;
  const owner = parentOf(parentOf(member)) as ClassNode;
  return isMadeOnce(owner) ? { owner, isStatic: !('static' in member) || member.static } : undefined;
}

function mayPrecedeSuper(node: FunctionNode): boolean {
  const owner = thisOwnerOf(node);
  if (owner?.type !== 'FunctionExpression') return false;
  const member = memberOf(owner);
  if (member?.kind !== 'constructor' || !(parentOf(parentOf(member)) as ClassNode).superClass) return false;
  const callsSuper = (it: Node): boolean =>
    it.type === 'SequenceExpression'
      ? it.expressions.some(callsSuper)
      : it.type === 'CallExpression' && it.callee.type === 'Super';
  return !owner.body.body.some(
    (it) => it.end <= node.start && it.type === 'ExpressionStatement' && callsSuper(it.expression),
  );
}
