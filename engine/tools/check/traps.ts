import childProcess from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { promiseHooks } from 'node:v8';
import { gameCall } from '../../core/game-call.js';
import type { Bundle } from '../../loader/bundle.js';
import { instantiate, type Loaded } from '../../loader/load.js';
import { placesOf } from '../../loader/places.js';
import { type Finding, packageAt } from './finding.js';
import { HAZARDS, hazardFinding } from './hazards.js';

/** Taking a stack trace is slow, so after this many calls of a hazard only a sample of them is traced. */
const MAX_TRACES = 200;
const SAMPLE_INTERVAL = 499;

/** The functions of Node's modules that read from outside. */
const MODULE_FUNCTIONS: readonly (readonly [hazard: string, owner: object, keys: string])[] = [
  [
    'node:fs',
    fs,
    'readFileSync readFile existsSync accessSync statSync lstatSync readdirSync openSync createReadStream',
  ],
  ['node:fs', fs.promises, 'readFile access stat readdir open'],
  ['node:child_process', childProcess, 'execSync execFileSync spawnSync'],
  ['node:os', os, 'hostname userInfo homedir cpus platform uptime freemem networkInterfaces'],
];
/** Node may lack these. Code that looks for them would use them in a browser. */
const BROWSER_STORAGE = ['localStorage', 'sessionStorage', 'indexedDB'];

/** A function that is called on each use of a hazard. */
type Trap = () => void;

/**
 * Loads a cartridge and runs `work`, with every hazardous function wrapped to report its caller. The wrappers are in
 * place before the cartridge loads, so they also see calls through an alias such as `const get = fetch`.
 */
export async function withTraps<T>(
  bundle: Bundle,
  report: (finding: Finding) => void,
  work: (cartridge: Loaded) => T | Promise<T>,
): Promise<T> {
  let isLoading = true;
  /** Finding the caller uses some of the trapped functions itself. */
  let isTracing = false;
  const trapFor = (name: string): Trap => {
    const calls = { atLoad: 0, inGame: 0 };
    const { mattersAtLoad } = HAZARDS.get(name)!;
    return () => {
      const phase = gameCall.current?.phase;
      if (isTracing || phase === 'draw' || (!phase && (!isLoading || name === 'Promise'))) return;
      const count = calls[phase ? 'inGame' : 'atLoad']++;
      if (count >= MAX_TRACES && count % SAMPLE_INTERVAL !== 0) return;
      isTracing = true;
      const [place] = placesOf(new Error());
      isTracing = false;
      if (place && (phase || mattersAtLoad || !packageAt(place))) report(hazardFinding(name, place));
    };
  };
  const removals = setTraps(trapFor);
  syncBuiltinESMExports();
  try {
    const cartridge = await instantiate(bundle);
    isLoading = false;
    return await work(cartridge);
  } finally {
    for (const remove of removals.reverse()) remove();
    syncBuiltinESMExports();
  }
}

/** Returns the functions that remove the traps. */
function setTraps(trapFor: (hazard: string) => Trap): (() => void)[] {
  const removals = [promiseHooks.onInit(trapFor('Promise')) as () => void];
  const define = (owner: object, key: string, field: PropertyDescriptor): void => {
    const own = Object.getOwnPropertyDescriptor(owner, key);
    Object.defineProperty(owner, key, { ...field, configurable: true });
    removals.push(() => (own ? Object.defineProperty(owner, key, own) : Reflect.deleteProperty(owner, key)));
  };
  const wrap = (hazard: string, owner: object | undefined, key: string): void => {
    const original: unknown = owner && Reflect.get(owner, key);
    if (typeof original !== 'function') return;
    define(owner!, key, { value: watched(original, trapFor(hazard)), writable: true });
  };
  for (const name of BROWSER_STORAGE) define(globalThis, name, { get: trapFor(name), set: trapFor(name) });
  for (const [hazard, owner, keys] of MODULE_FUNCTIONS) for (const key of keys.split(' ')) wrap(hazard, owner, key);
  for (const name of [...HAZARDS.keys()].filter((name) => name !== 'Promise' && !BROWSER_STORAGE.includes(name))) {
    const path = name.split('.');
    const key = path.pop()!;
    const owners = name.startsWith('.')
      ? [String.prototype, Number.prototype, Date.prototype]
      : [path.reduce((owner, step) => owner && Reflect.get(owner, step), globalThis as object | undefined)];
    for (const owner of owners) wrap(name, owner, key);
  }
  return removals;
}

function watched(original: object, trap: Trap): object {
  return new Proxy(original as new (...values: unknown[]) => object, {
    apply(target, self, values) {
      trap();
      return Reflect.apply(target, self, values);
    },
    construct(target, values, subclass) {
      trap();
      return Reflect.construct(target, values, subclass);
    },
  });
}
