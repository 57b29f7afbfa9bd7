import { dirname, relative, sep } from 'node:path';

/** Returns a path relative to the working folder, if it is inside that folder. */
export function shortPath(path: string): string {
  const inside = relative(process.cwd(), path);
  return inside.startsWith('..') || inside === '' ? path : inside;
}

/** Removes the working folder from the start of each path in a message. */
export function withShortPaths(text: string): string {
  return dirname(process.cwd()) === process.cwd() ? text : text.replaceAll(process.cwd() + sep, '');
}
