// Moves compiled code to another place in its module. This is a pass of its own, so that no edit can straddle a move.
import MagicString from 'magic-string';
import type { Node } from './tree.js';

const MARK = /\/\*\$rc\$([<>@])([\w-]*)\*\//g;

const idOf = ({ type, start, end }: Node): string => `${type}${start}-${end}`;

/** What goes before and after code that is to be moved to a node's `destination`. */
export function moving(to: Node): [before: string, after: string] {
  return [`/*$rc$<${idOf(to)}*/`, '/*$rc$>*/'];
}

export function destination(node: Node): string {
  return `/*$rc$@${idOf(node)}*/`;
}

export function withMoves(code: string): MagicString {
  const text = new MagicString(code);
  const marks = [...code.matchAll(MARK)];
  const destinations = new Map(marks.filter(([, kind]) => kind === '@').map((mark) => [mark[2], mark.index]));
  const open: RegExpExecArray[] = [];
  for (const mark of marks) {
    const end = mark.index + mark[0].length;
    text.remove(mark.index, end);
    if (mark[1] === '<') open.push(mark);
    const first = mark[1] === '>' && open.pop();
    if (first) text.move(first.index, end, destinations.get(first[2])!);
  }
  return text;
}
