// Makes each loop report its turns to a `LoopGuard`, if one is installed. Only code for development goes through this.
import { parse } from 'acorn';
import { full } from 'acorn-walk';
import MagicString from 'magic-string';
import { TURN_KEY } from '../core/loop-guard.js';
import { literal } from './output.js';
import { type Position, positionsIn } from './places.js';
import { isLoop, type Node } from './tree.js';

/** `placeOf` gives the author's `file:line`. A loop with no such place is the bundler's own, and is left alone. */
export function guardLoops(source: string, placeOf: (position: Position) => string | undefined): MagicString {
  const text = new MagicString(source);
  const positionOf = positionsIn(source);
  full(parse(source, { ecmaVersion: 'latest', sourceType: 'module' }), (node: Node) => {
    if (!isLoop(node)) return;
    const place = placeOf(positionOf(node.start));
    if (!place) return;
    text.prependRight(node.body.start, `{ globalThis.${TURN_KEY}?.(${literal(place)}); `);
    text.appendLeft(node.body.end, ' }');
  });
  return text;
}
