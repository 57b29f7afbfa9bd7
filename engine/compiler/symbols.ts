import { identifierOf } from './bindings.js';
import { parentOf, propertyOf, type Tree } from './tree.js';

/** Whether the module may give an object a symbol key. Looking for those makes every snapshot slower. */
export function usesSymbols(tree: Tree): boolean {
  return tree.scopes[0]!.through.map(identifierOf).some((node) => {
    if (node.name !== 'Symbol') return false;
    const use = parentOf(node);
    if (!propertyOf(use)) return use.type !== 'UnaryExpression' && use.type !== 'BinaryExpression';
    if (propertyOf(use) === 'for') return true;
    // A built-in symbol such as `Symbol.iterator` is mostly read, or put on a prototype.
    const around = parentOf(use);
    if (around.type !== 'MemberExpression')
      return /^(Property|PropertyDefinition|VariableDeclarator)$/.test(around.type);
    return parentOf(around).type === 'AssignmentExpression' && propertyOf(around.object) !== 'prototype';
  });
}
