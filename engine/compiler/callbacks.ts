// A function that is only handed to a method which calls it at once cannot reach the RAM, so it is left alone for speed.
import { keyOf, type Node, parentOf, parse, propertyOf } from './tree.js';

// biome-ignore format: a list of names
const ARRAY_METHODS = [
  'forEach', 'map', 'flatMap', 'filter', 'some', 'every', 'find', 'findIndex', 'findLast', 'findLastIndex',
  'reduce', 'reduceRight', 'sort',
];

/** In a bundle, the name `box` always means the engine's. */
const ENGINE_METHODS = ['box.move'];

const DATA = ['Literal', 'TemplateLiteral', 'ArrayExpression', 'ObjectExpression'];

/** The names of array methods that a module may also give to a method of its own. */
export function redefinedMethodsIn(source: string): string[] {
  const names = new Set(parse(source)?.nodes.map(methodDefinedBy) ?? ARRAY_METHODS);
  return ARRAY_METHODS.filter((name) => names.has(name));
}

function methodDefinedBy(node: Node): unknown {
  // Any string may become a key, as in `define(List, 'map', keep)`.
  if (node.type === 'Literal') return node.value;
  if (node.type === 'AssignmentExpression') return DATA.includes(node.right.type) ? undefined : propertyOf(node.left);
  const isMember = node.type === 'Property' || node.type === 'MethodDefinition' || node.type === 'PropertyDefinition';
  if (!isMember || !node.value || parentOf(node).type === 'ObjectPattern') return undefined;
  return DATA.includes(node.value.type) ? undefined : keyOf(node);
}

/** The methods that are known to call their callback at once, and not to keep it. */
export function briefMethods(redefined: readonly string[]): string[] {
  return [...ENGINE_METHODS, ...ARRAY_METHODS.filter((name) => !redefined.includes(name))];
}
