// Maps a position in a bundle back to the author's own file and line.
import { dirname, resolve } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { shortPath } from '../../common/node/paths.js';
import type { CartridgeError } from '../core/cartridge-error.js';
import type { Bundle } from './bundle.js';

/** Each bundle that has been run, by the file name that a stack trace shows for it. */
const scripts = new Map<string, Bundle>();
const maps = new WeakMap<Bundle, TraceMap>();

/** Registers a bundle and returns the script name to run it under. `placesInStack` looks for that name in stack traces. */
export function nameScript(compiled: Bundle): string {
  const name = `rcade-cartridge-${scripts.size + 1}`;
  scripts.set(name, compiled);
  return name;
}

/** Returns `file.ts:14` for a position in a bundle. Lines count from 1 and columns from 0. */
export function placeIn(compiled: Bundle, line: number, column: number): string | undefined {
  const map = maps.get(compiled) ?? new TraceMap(compiled.map);
  maps.set(compiled, map);
  const found = originalPositionFor(map, { line, column });
  if (found.source === null || found.source.startsWith('engine:')) return undefined;
  return `${shortPath(resolve(dirname(compiled.entry), decodeURIComponent(found.source)))}:${found.line}`;
}

/** Returns the lines of the cartridge that an error passed through, innermost first. */
export function placesOf(error: unknown): string[] {
  // A stack is formatted when it is first read. A test runner's own formatter would drop the scripts' names.
  const { prepareStackTrace } = Error;
  Reflect.set(Error, 'prepareStackTrace', undefined);
  try {
    return placesInStack(error instanceof Error ? (error.stack ?? '') : '');
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
  }
}

export function placesInStack(stack: string): string[] {
  const places = [...stack.matchAll(/(rcade-cartridge-\d+):(\d+):(\d+)/g)].map(([, name, line, column]) => {
    const compiled = scripts.get(name!);
    return compiled && placeIn(compiled, Number(line), Number(column) - 1);
  });
  return [...new Set(places.filter((place) => place !== undefined))];
}

/** Returns the error's message with the cartridge's own file and line, and without those of the engine. */
export function explain(error: CartridgeError): string {
  const [place, ...callers] = placesOf(error.cause);
  const entry = [...scripts.values()].at(-1)?.entry;
  const where = place ?? (entry && shortPath(entry));
  return [
    `${where ? `${where}: ` : ''}${error.message}`,
    ...callers.slice(0, 5).map((caller) => `  called from ${caller}`),
  ].join('\n');
}
