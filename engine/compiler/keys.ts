// What a module shows about the keys that it may give to objects.
import { identifierOf } from './bindings.js';
import { keyOf, type Node, parentOf, propertyOf, type Tree } from './tree.js';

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

/** The names that a module may add to an object that exists. Only by these can a long typed array be asked for its fields. */
export function assignedFields({ nodes }: Tree): string[] {
  const namesIn = (node: Node): (string | undefined)[] => {
    if (node.type === 'AssignmentExpression')
      return /^(\?\?|\|\|)?=$/.test(node.operator) ? [propertyOf(node.left)] : [];
    if (node.type !== 'CallExpression' || propertyOf(node.callee) !== 'assign') return [];
    const members = node.arguments.flatMap((it) => (it.type === 'ObjectExpression' ? it.properties : []));
    return members.map((it) => (it.type === 'Property' ? keyOf(it) : undefined));
  };
  return [...new Set(nodes.flatMap(namesIn))].filter((name) => name !== undefined);
}
