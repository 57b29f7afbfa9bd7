import { url as debuggerUrl } from 'node:inspector';
import { pathToFileURL } from 'node:url';
import { UserError } from '../../common/errors.js';
import { shortPath, withShortPaths } from '../../common/node/paths.js';
import { say } from '../../common/node/say.js';
import { CartridgeError } from '../core/cartridge-error.js';
import { type AnyROM, isRom } from '../core/rom.js';
import { setCode } from '../replay/code.js';
import { editionOf } from '../state/index.js';
import { type Bundle, bundle } from './bundle.js';
import { digestOf } from './digest.js';
import { withInlineMap } from './inline-map.js';
import { nameScript } from './places.js';
import { type CartridgeScript, sourceToImport } from './script.js';

export interface Loaded {
  readonly rom: AnyROM;
  /** The cartridge's `explore` export, unchecked. It is undefined if there is none. */
  readonly explore?: unknown;
  readonly bundle: Bundle;
  readonly script: CartridgeScript;
}

const cartridges = new WeakMap<AnyROM, Loaded>();
const shownWarnings = new Set<string>();

/** Bundles and runs a cartridge. Any new warnings go to standard error. */
export async function load(entry: string): Promise<Loaded> {
  return loadBundle(await bundle(entry));
}

export function loadBundle(compiled: Bundle): Promise<Loaded> {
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
  return cartridges.get(editionOf(rom));
}

/** Runs a bundle's top-level code again, so that it shares no variable with an earlier instance. */
export async function instantiate(compiled: Bundle): Promise<Loaded> {
  const script = { name: nameScript(compiled), code: compiled.code };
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
  setCode(loaded.rom, digestOf(compiled));
  return loaded;
}

/** Under `node --inspect`, adds the source map by which a debugger shows the author's own files. */
function forDebugger(code: string, compiled: Bundle): string {
  if (!debuggerUrl()) return code;
  const map = JSON.parse(compiled.map);
  const sources = map.sources.map((source: string) => new URL(source, pathToFileURL(compiled.entry)).href);
  return withInlineMap({ code, map: JSON.stringify({ ...map, sources }) });
}
