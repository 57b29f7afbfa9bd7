import { url as debuggerUrl } from 'node:inspector';
import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UserError } from '../../common/errors.js';
import { shortPath, withShortPaths } from '../../common/node/paths.js';
import { say } from '../../common/node/say.js';
import { CartridgeError } from '../core/cartridge-error.js';
import { type AnyROM, isRom } from '../core/rom.js';
import { type Bundle, bundle } from './bundle.js';
import { withInlineMap } from './inline-map.js';
import { type CartridgeScript, sourceToImport } from './script.js';

export interface Loaded {
  readonly rom: AnyROM;
  /** The cartridge's `explore` export, unchecked. It is undefined if there is none. */
  readonly explore?: unknown;
  readonly bundle: Bundle;
  readonly script: CartridgeScript;
}

/** Each bundle that has been run, by the file name that a stack trace shows for it. */
const scripts = new Map<string, Bundle>();
const maps = new WeakMap<Bundle, SourceMap>();
const cartridges = new WeakMap<AnyROM, Loaded>();
const shownWarnings = new Set<string>();

/** Bundles and runs a cartridge. Any new warnings go to standard error. */
export async function load(entry: string): Promise<Loaded> {
  const compiled = await bundle(entry);
  for (const warning of takeNewWarnings(compiled)) say(`warning: ${warning}`);
  return instantiate(compiled);
}

/** Returns those of a bundle's warnings that this process has not returned before. */
export function takeNewWarnings({ warnings }: Bundle): string[] {
  const fresh = warnings.filter((warning) => !shownWarnings.has(warning));
  for (const warning of fresh) shownWarnings.add(warning);
  return fresh.map(withShortPaths);
}

/** Returns undefined for a ROM that was not made by the loader. */
export function cartridgeOf(rom: AnyROM): Loaded | undefined {
  return cartridges.get(rom);
}

/** Runs a bundle's top-level code again, so that it shares no variable with an earlier instance. */
export async function instantiate(compiled: Bundle): Promise<Loaded> {
  const script = { name: `rcade-cartridge-${scripts.size + 1}`, code: compiled.code };
  scripts.set(script.name, compiled);
  const source = Buffer.from(forDebugger(sourceToImport(script), compiled)).toString('base64');
  let exported: { default?: unknown; explore?: unknown };
  try {
    exported = await import(/* @vite-ignore */ `data:text/javascript;base64,${source}`);
  } catch (error) {
    throw new CartridgeError('the cartridge failed to load', error);
  }
  if (!isRom(exported.default)) {
    throw new UserError(
      `${shortPath(compiled.entry)}: this is not a cartridge. It needs "export default ROM.init({ ... })".`,
    );
  }
  const loaded = { rom: exported.default, explore: exported.explore, bundle: compiled, script };
  cartridges.set(loaded.rom, loaded);
  return loaded;
}

/** Under `node --inspect`, adds the source map by which a debugger shows the author's own files. */
function forDebugger(code: string, compiled: Bundle): string {
  if (!debuggerUrl()) return code;
  const map = JSON.parse(compiled.map);
  const sources = map.sources.map((source: string) => new URL(source, pathToFileURL(compiled.entry)).href);
  return withInlineMap({ code, map: JSON.stringify({ ...map, sources }) });
}

/** Returns `file.ts:14` for a position in a bundle. Lines count from 1 and columns from 0. */
export function placeIn(compiled: Bundle, line: number, column: number): string | undefined {
  const map = maps.get(compiled) ?? new SourceMap(JSON.parse(compiled.map));
  maps.set(compiled, map);
  const found = map.findEntry(line - 1, column);
  if (!('originalSource' in found) || found.originalSource.startsWith('engine:')) return undefined;
  const file = resolve(dirname(compiled.entry), decodeURIComponent(found.originalSource));
  return `${shortPath(file)}:${found.originalLine + 1}`;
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
