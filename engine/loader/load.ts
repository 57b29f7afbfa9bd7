import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { UserError } from '../../common/errors.js';
import { CartridgeError } from '../core/cartridge-error.js';
import { type AnyROM, isRom } from '../core/rom.js';
import { type Bundle, bundle, shortPath } from './bundle.js';
import { type CartridgeScript, sourceToImport } from './script.js';

export interface Loaded {
  readonly rom: AnyROM;
  /** The cartridge's `explore` export, unchecked. It is undefined if there is none. */
  readonly explore?: unknown;
  readonly bundle: Bundle;
  readonly script: CartridgeScript;
}

/** Each bundle that has been run, by the name that its lines have in a stack trace. */
const scripts = new Map<string, Bundle>();
const maps = new WeakMap<Bundle, SourceMap>();

export async function load(entry: string): Promise<Loaded> {
  return instantiate(await bundle(entry));
}

/** Runs a bundle's module code afresh, so that it shares no variable with an earlier instance. */
export async function instantiate(compiled: Bundle): Promise<Loaded> {
  const script = { name: `rcade-cartridge-${scripts.size + 1}`, code: compiled.code };
  scripts.set(script.name, compiled);
  const source = Buffer.from(sourceToImport(script)).toString('base64');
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
  return { rom: exported.default, explore: exported.explore, bundle: compiled, script };
}

/** `file.ts:14` for a position in a bundle. Lines count from 1 and columns from 0. */
export function placeIn(compiled: Bundle, line: number, column: number): string | undefined {
  const map = maps.get(compiled) ?? new SourceMap(JSON.parse(compiled.map));
  maps.set(compiled, map);
  const found = map.findEntry(line - 1, column);
  if (!('originalSource' in found) || found.originalSource.startsWith('engine:')) return undefined;
  const file = resolve(dirname(compiled.entry), decodeURIComponent(found.originalSource));
  return `${shortPath(file)}:${found.originalLine + 1}`;
}

/** The lines of cartridge source that an error passed through, innermost first. */
export function placesOf(error: unknown): string[] {
  return placesInStack(error instanceof Error ? (error.stack ?? '') : '');
}

export function placesInStack(stack: string): string[] {
  const places = [...stack.matchAll(/(rcade-cartridge-\d+):(\d+):(\d+)/g)].map(([, name, line, column]) => {
    const compiled = scripts.get(name!);
    return compiled && placeIn(compiled, Number(line), Number(column) - 1);
  });
  return [...new Set(places.filter((place) => place !== undefined))];
}

/** The message with the cartridge's own file and line, and none of the engine's. */
export function explain(error: CartridgeError): string {
  const [place, ...callers] = placesOf(error.cause);
  const entry = [...scripts.values()].at(-1)?.entry;
  const where = place ?? (entry && shortPath(entry));
  return [
    `${where ? `${where}: ` : ''}${error.message}`,
    ...callers.slice(0, 5).map((caller) => `  called from ${caller}`),
  ].join('\n');
}
