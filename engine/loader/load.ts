import { url as debuggerUrl } from 'node:inspector';
import { pathToFileURL } from 'node:url';
import { UserError } from '../../common/errors.js';
import { shortPath, withShortPaths } from '../../common/node/paths.js';
import { say } from '../../common/node/say.js';
import { CartridgeError } from '../core/cartridge-error.js';
import { type AnyROM, isRom } from '../core/rom.js';
import { FIRST_WHOLE_PROGRAM_FORMAT } from '../core/world.js';
import { setCode } from '../replay/code.js';
import { endLoading, loading } from '../state/runtime/index.js';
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
/** The ROMs whose modules used the deterministic globals while they loaded. */
const dependOnFormat = new WeakSet<AnyROM>();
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
  const script = { name: nameScript(compiled), code: compiled.code };
  const source = Buffer.from(forDebugger(sourceToImport(script), compiled)).toString('base64');
  let exported: { default?: unknown; explore?: unknown };
  Object.assign(loading, { isNative: compiled.loadsNatively === true, hasUsedStandIn: false });
  try {
    exported = await import(/* @vite-ignore */ `data:text/javascript;base64,${source}`);
  } catch (error) {
    endLoading();
    throw new CartridgeError('the cartridge failed to load', error);
  } finally {
    loading.isNative = false;
  }
  if (!isRom(exported.default)) {
    throw new UserError(
      `${shortPath(compiled.entry)}: this is not a cartridge. It needs "export default ROM.init({ ... })".`,
    );
  }
  const loaded = { rom: exported.default, explore: exported.explore, bundle: compiled, script };
  cartridges.set(loaded.rom, loaded);
  setCode(loaded.rom, digestOf(compiled));
  if (loading.hasUsedStandIn) dependOnFormat.add(loaded.rom);
  return loaded;
}

/** The cartridge as a replay of this format knew it. It is loaded again only if that could make a difference. */
export async function forFormat(loaded: Loaded, format: number): Promise<Loaded> {
  if (format >= FIRST_WHOLE_PROGRAM_FORMAT || !dependOnFormat.has(loaded.rom)) return loaded;
  return instantiate({ ...loaded.bundle, loadsNatively: true });
}

/** The same for a ROM, which stays as it is if the loader did not make it. */
export async function romForFormat(rom: AnyROM, format: number): Promise<AnyROM> {
  const loaded = cartridgeOf(rom);
  return loaded ? (await forFormat(loaded, format)).rom : rom;
}

/** Under `node --inspect`, adds the source map by which a debugger shows the author's own files. */
function forDebugger(code: string, compiled: Bundle): string {
  if (!debuggerUrl()) return code;
  const map = JSON.parse(compiled.map);
  const sources = map.sources.map((source: string) => new URL(source, pathToFileURL(compiled.entry)).href);
  return withInlineMap({ code, map: JSON.stringify({ ...map, sources }) });
}
