// Compiled code says when a cartridge begins and ends loading. In between, it gets the deterministic globals.
import alea from 'seedrandom/lib/alea.js';
import { UserError } from '../../../common/errors.js';
import { findAdditions } from './additions.js';
import { running } from './running.js';

export const loading = {
  /** A cartridge may import another one. */
  depth: 0,
  /** Set for a replay of format 1 or 2, whose modules loaded with the host's own globals. */
  isNative: false,
  /** Whether that would have made a difference to the last cartridge. */
  hasUsedStandIn: false,
  /** Under another bundler, the file that is loading before any cartridge has asked for it. */
  earlyFile: undefined as { hasReadHost: boolean } | undefined,
  /** What the built-ins held when loading began, which is a site's or another cartridge's. */
  earlierAdditions: new Map<string, unknown>(),
  beforeBegin: (): void => {},
  /** What to do once, when the cartridge that is loading has finished and before any code of a site around it runs. */
  atEnd: [] as (() => void)[],
};

/** The random numbers of each package while it loads. The game's own files go by the name ''. */
const streams = new Map<string, () => number>();
let loadingPackage = '';
/** Those that were loading when each file began. */
const outerPackages: string[] = [];

/** Returns the package that was loading before. */
export function enterPackage(name: string): string {
  const outer = loadingPackage;
  loadingPackage = name;
  return outer;
}

/** Modules load once for all runs, so the numbers cannot depend on a run's seed. */
function random(): number {
  if (!streams.has(loadingPackage)) streams.set(loadingPackage, alea(`loading${loadingPackage}`, { state: true }));
  return streams.get(loadingPackage)!();
}

export function beginLoading(): void {
  if (loading.depth++ > 0) return;
  loading.beforeBegin();
  loading.earlierAdditions = findAdditions();
  streams.clear();
  if (!loading.isNative) running.globals = { random, now: () => 0 };
}

export function endLoading(isInSite = false): void {
  if (--loading.depth > 0) return;
  const tasks = loading.atEnd.splice(0);
  Object.assign(loading, { depth: 0, isNative: false });
  running.globals = undefined;
  if (isInSite) for (const task of tasks) task();
}

const lazyModules = new WeakSet<object>();

/** Marks the function that loads a CommonJS module when it is first required. */
export function lazyModule<T extends object>(require: T): T {
  lazyModules.add(require);
  return require;
}

/** Loads such a module now. No restore could undo its loading, so a tick must not be the first to require it. */
export function loadIfLazy(value: object): void {
  if (!lazyModules.delete(value)) return;
  const outer = { ...running };
  streams.clear();
  Object.assign(running, { inGame: false, globals: { random, now: () => 0 } });
  try {
    (value as () => void)();
  } catch {
    // A tick that requires it gets the same error, and may be expecting that.
  } finally {
    Object.assign(running, outer);
  }
}

/** For each early file that depends on the host's clock or random numbers, the file that read them. */
const readersOfHost = new Map<string, string>();

export function beginFile(): void {
  outerPackages.push(loadingPackage);
  loading.earlyFile = loading.depth > 0 ? undefined : { hasReadHost: false };
}

/** A package's files all go by the package's name. */
export function endFile(name: string, imports: readonly string[], isCartridge: boolean): void {
  const reader = loading.earlyFile?.hasReadHost ? name : imports.map((it) => readersOfHost.get(it)).find(Boolean);
  loading.earlyFile = undefined;
  enterPackage(outerPackages.pop()!);
  if (reader) readersOfHost.set(name, reader);
  if (!isCartridge) return;
  endLoading(true);
  if (!reader) return;
  throw new UserError(
    `${name} imports ${reader}, which the site loaded first. It then read the real clock or random numbers, ` +
      `so the game would not replay. Import ${name} before it.`,
  );
}

interface Exports {
  readonly default?: unknown;
}

/** For each ROM whose loading depended on the rules, and for its counterpart: the ROM under either rules. */
const editions = new WeakMap<object, { readonly present: unknown; readonly old: () => unknown }>();

/** Runs a bundled cartridge's modules. They run again, under the old rules, if an old replay needs that. */
export function load(modules: () => Exports): Exports {
  const run = (isNative: boolean): Exports => {
    begin(isNative);
    try {
      return modules();
    } finally {
      endLoading();
    }
  };
  const exports = run(false);
  if (loading.hasUsedStandIn) pair(exports, () => run(true));
  return exports;
}

/** The same for modules that use `await`. A replay cannot wait for them, so they run again at once. */
export async function loadAsync(modules: () => Promise<Exports>): Promise<Exports> {
  const run = (isNative: boolean): Promise<Exports> => {
    begin(isNative);
    return modules().finally(endLoading);
  };
  const exports = await run(false);
  const old = loading.hasUsedStandIn && (await run(true));
  if (old) pair(exports, () => old);
  return exports;
}

function begin(isNative: boolean): void {
  Object.assign(loading, { isNative, hasUsedStandIn: false });
  beginLoading();
}

function pair({ default: present }: Exports, loadOld: () => Exports): void {
  let old: unknown;
  const both = {
    present,
    old() {
      old ??= loadOld().default;
      editions.set(Object(old), both);
      return old;
    },
  };
  editions.set(Object(present), both);
}

/** A cartridge's ROM as loading makes it under the rules of formats 1 and 2, or else under today's. */
export function editionOf<ROM extends object>(rom: ROM, isOld = false): ROM {
  const both = editions.get(rom);
  return both ? ((isOld ? both.old() : both.present) as ROM) : rom;
}

/** Whether the game code that is running, or loading, is for a replay of format 1 or 2. */
export function hasOldRules(): boolean {
  if (running.inGame) return !running.globals?.timers;
  if (loading.depth > 0) loading.hasUsedStandIn = true;
  return loading.isNative;
}

/** Whether game code is running or loading, and not for such a replay. */
export function hasPresentRules(): boolean {
  return running.globals !== undefined && !hasOldRules();
}
