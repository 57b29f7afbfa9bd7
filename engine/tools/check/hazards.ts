import { isBuiltin } from 'node:module';
import { math } from '../../helpers/math.js';
import { type Finding, packageAt } from './finding.js';

/** Something that can give game code a value that another run, or another machine, would not get. */
export interface Hazard {
  /** What is wrong with it. This follows its name in a message. */
  readonly problem: string;
  /** What to write instead. */
  readonly remedy: string;
  /** Whether `deterministicGlobals` makes it safe in `startup` and `custom`. */
  readonly isReplaceable?: boolean;
  /** Whether it is reported when a package uses it while loading. Many read the clock then, and do no harm. */
  readonly mattersAtLoad?: boolean;
}

const CLOCK = { problem: 'reads the wall clock, which no replay can repeat', remedy: 'Count ram.ticks instead' };
const RANDOM = { problem: 'gives other numbers on every run', remedy: 'Use ram.rng instead' };
const TIMER = {
  problem: 'runs code later, outside any tick, so a replay cannot repeat it',
  remedy: 'Keep a Tasks in ram.objects, and use its after or every',
};
const PROMISE = {
  problem: 'continues outside any tick, so a replay cannot repeat it',
  remedy: 'Write a generator that uses wait and until, and start it in a Tasks',
};
const STORAGE = {
  problem: 'reads stored data, which a replay does not carry',
  remedy: "Use the ROM's saveData for what lasts between runs, and import files that never change",
  mattersAtLoad: true,
};
const NETWORK = {
  problem: 'gets data from outside, which a replay does not carry',
  remedy: 'Import the data as a file instead',
  mattersAtLoad: true,
};
const HOST = {
  problem: 'depends on the machine that runs the game',
  remedy: "Use the ROM's settings for what may vary, and ram's inputs for what the player does",
};
const LOCALE = {
  problem: "depends on the machine's language",
  remedy: 'Compare text with < and >, and format it in draw',
};
const TIME_ZONE = {
  problem: "depends on the machine's time zone",
  remedy: 'Use the UTC methods, or count ram.ticks',
};
const COLLECTOR = {
  problem: 'depends on when the garbage collector runs',
  remedy: 'Hold the object itself, and remove it when the game is done with it',
};

/** What to write for the functions of `Math` that `math` does not have. */
const FORMULAS: Readonly<Record<string, string>> = {
  atan: 'math.atan2(x, 1)',
  asin: 'math.atan2(x, Math.sqrt(1 - x * x))',
  acos: 'math.atan2(Math.sqrt(1 - x * x), x)',
  log2: 'math.log(x) / Math.LN2',
  log10: 'math.log(x) / Math.LN10',
  log1p: 'math.log(1 + x)',
  expm1: 'math.exp(x) - 1',
  cbrt: 'math.pow(x, 1 / 3)',
  sinh: '(math.exp(x) - math.exp(-x)) / 2',
  cosh: '(math.exp(x) + math.exp(-x)) / 2',
  tanh: '1 - 2 / (math.exp(2 * x) + 1)',
  asinh: 'math.log(x + Math.sqrt(x * x + 1))',
  acosh: 'math.log(x + Math.sqrt(x * x - 1))',
  atanh: 'math.log((1 + x) / (1 - x)) / 2',
};

function inexact(replacement: string): Hazard {
  const remedy = `Use ${replacement}, with math imported from rcade`;
  return { problem: 'gives other bits on other JS engines', remedy, isReplaceable: true, mattersAtLoad: true };
}

function all(hazard: Hazard, names: string, prefix = ''): (readonly [string, Hazard])[] {
  return names.split(' ').map((name) => [prefix + name, hazard]);
}

export const ASYNC_FUNCTION = 'async';
export const DYNAMIC_IMPORT = 'import()';

/** By name. A name that starts with a dot is a method of any object. */
const HAZARDS: ReadonlyMap<string, Hazard> = new Map([
  ...all({ ...RANDOM, isReplaceable: true }, 'Math.random'),
  ...all(RANDOM, 'crypto.getRandomValues crypto.randomUUID'),
  ...all({ ...CLOCK, isReplaceable: true }, 'Date Date.now performance.now'),
  ...all(CLOCK, 'process.hrtime process.uptime performance.timeOrigin Temporal.Now'),
  ...all(TIMER, 'setTimeout setInterval setImmediate queueMicrotask process.nextTick'),
  ...all(TIMER, 'requestAnimationFrame requestIdleCallback Worker MessageChannel'),
  ...all(PROMISE, `${ASYNC_FUNCTION} Promise`),
  ...all({ ...PROMISE, remedy: 'Import the module at the top of the file' }, DYNAMIC_IMPORT),
  ...all(STORAGE, 'localStorage sessionStorage indexedDB caches node:fs node:fs/promises'),
  ...all(NETWORK, 'fetch XMLHttpRequest WebSocket EventSource BroadcastChannel'),
  ...all(HOST, 'window document navigator location screen innerWidth innerHeight devicePixelRatio matchMedia'),
  ...all(HOST, 'addEventListener prompt confirm Deno Bun'),
  ...all(HOST, 'env argv cwd platform arch version versions stdin memoryUsage cpuUsage', 'process.'),
  ...all(LOCALE, 'Intl .localeCompare .toLocaleString .toLocaleDateString .toLocaleTimeString'),
  ...all(LOCALE, '.toLocaleLowerCase .toLocaleUpperCase'),
  ...all(TIME_ZONE, 'getFullYear getMonth getDate getDay getHours getMinutes getTimezoneOffset', 'Date.prototype.'),
  ...all(COLLECTOR, 'WeakRef FinalizationRegistry'),
  ['**', inexact('math.pow(x, y), or x * x for a square')],
  ...Object.keys(math).map((name) => [`Math.${name}`, inexact(`math.${name}`)] as const),
  ...Object.entries(FORMULAS).map(([name, formula]) => [`Math.${name}`, inexact(formula)] as const),
]);

export const HAZARD_NAMES: readonly string[] = [...HAZARDS.keys()];

/** Node's modules that only compute. */
const PURE_MODULES = /^node:(assert|buffer|events|path|querystring|string_decoder|url|util|zlib)\b/;

export function hazardNamed(name: string): Hazard | undefined {
  const isHostModule = name.startsWith('node:') && isBuiltin(name) && !PURE_MODULES.test(name);
  return HAZARDS.get(name) ?? (isHostModule ? { ...HOST, mattersAtLoad: true } : undefined);
}

/** `isAtLoad` says that the code runs while the module loads, where `deterministicGlobals` has no effect. */
export function hazardFinding(name: string, place: string, isAtLoad: boolean): Finding {
  const { problem, remedy, isReplaceable } = hazardNamed(name)!;
  const library = packageAt(place);
  const subject = name === ASYNC_FUNCTION ? 'an async function' : name.replace(/^\./, '');
  const setting = 'deterministicGlobals: true in the ROM';
  let advice = `${remedy}.`;
  if (isReplaceable && !isAtLoad) advice = library ? `Set ${setting}.` : `${remedy}, or set ${setting}.`;
  else if (library) advice = `Avoid this part of ${library}.`;
  return {
    kind: 'source',
    name: name.replace(/^\./, ''),
    place,
    message: `${place}: ${subject} ${problem}. ${advice}`,
  };
}
