// A built-in iterator does not tell what it runs over, so the calls that make one are rewritten to pass that on.
import { literal, type Output } from './output.js';
import { type Node, type NodeOf, propertyOf } from './tree.js';

/** Makes an expression give an iterator that can be restored, in place of an iterable. */
export function iterateOver(node: Node, out: Output): void {
  if (splitCall(node, out)) out.wrap(node, `${out.use('iterate')}(`);
  else out.wrap(node, `${out.use('iterate')}((`, '))');
}

/** Handles a class that is iterable through one of its fields: `[Symbol.iterator]() { return this.items.values(); }`. */
export function noteIterator({ key, computed, value }: NodeOf<'MethodDefinition'>, out: Output): void {
  const [first] = value.body.body;
  if (!computed || !isIteratorSymbol(key) || value.generator || first?.type !== 'ReturnStatement') return;
  if (first.argument && splitCall(first.argument, out)) out.wrap(first.argument, `${out.use('handOn')}(`);
}

function isIteratorSymbol(node: Node): boolean {
  return propertyOf(node) === 'iterator' && (node as { object: { name?: string } }).object.name === 'Symbol';
}

/** Rewrites `source.values()` and its kin to `source, "values")`. Returns false, and does nothing, for any other node. */
function splitCall(node: Node, out: Output): boolean {
  if (node.type !== 'CallExpression' || node.arguments.length > 0) return false;
  const { callee } = node;
  if (callee.type !== 'MemberExpression' || callee.object.type === 'Super' || callee.start !== node.start) return false;
  if (callee.computed ? !isIteratorSymbol(callee.property) : !/^(keys|values|entries)$/.test(propertyOf(callee)!))
    return false;
  const key = callee.computed ? out.read(callee.property) : literal(propertyOf(callee));
  out.replace({ start: out.find(callee.computed ? '[' : '.', callee.object.end), end: node.end }, `, ${key})`);
  return true;
}
