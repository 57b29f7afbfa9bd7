import { type Finding, packageAt } from './finding.js';

/** Something that can give game code a value that another run, or another machine, would not get. */
export interface Hazard {
  /** What is wrong with it. This follows its name in a message. */
  readonly problem: string;
  /** What to write instead. */
  readonly remedy: string;
  /** Whether it is reported when a package uses it while loading. Many read the clock then, and do no harm. */
  readonly mattersAtLoad?: boolean;
}

const CLOCK = { problem: 'reads the wall clock, which no replay can repeat', remedy: 'Count ram.ticks instead' };
const TIMER = {
  problem: 'runs code later, outside any tick, so a replay cannot repeat it',
  remedy: 'Call setTimeout or setInterval from startup or custom, where they count game time',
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
  problem: "depends on the machine's language data",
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

function all(hazard: Hazard, names: string, prefix = ''): (readonly [string, Hazard])[] {
  return names.split(' ').map((name) => [prefix + name, hazard]);
}

/**
 * By name. A name that starts with a dot is a method of any object. Compiled code cannot use the timers, promises, storage
 * or the network in a tick, so those are found while a module loads, or through an alias.
 */
export const HAZARDS: ReadonlyMap<string, Hazard> = new Map([
  ...all(CLOCK, 'process.hrtime process.uptime'),
  ...all(TIMER, 'setTimeout setInterval setImmediate queueMicrotask process.nextTick'),
  ...all(PROMISE, 'Promise'),
  ...all(STORAGE, 'localStorage sessionStorage indexedDB node:fs'),
  ...all(NETWORK, 'fetch WebSocket BroadcastChannel'),
  ...all(HOST, 'process.cwd process.memoryUsage process.cpuUsage'),
  ...all({ ...HOST, mattersAtLoad: true }, 'node:os node:child_process'),
  ...all(LOCALE, 'Collator DateTimeFormat NumberFormat PluralRules ListFormat RelativeTimeFormat', 'Intl.'),
  ...all(LOCALE, '.localeCompare .toLocaleString .toLocaleDateString .toLocaleTimeString'),
  ...all(LOCALE, '.toLocaleLowerCase .toLocaleUpperCase'),
  ...all(TIME_ZONE, 'getFullYear getMonth getDate getDay getHours getMinutes getTimezoneOffset', 'Date.prototype.'),
  ...all(COLLECTOR, 'WeakRef FinalizationRegistry'),
]);

export function hazardFinding(hazard: string, place: string): Finding {
  const { problem, remedy } = HAZARDS.get(hazard)!;
  const [library, name] = [packageAt(place), hazard.replace(/^\./, '')];
  const advice = library ? `Avoid this part of ${library}` : remedy;
  return { kind: 'source', name, place, message: `${place}: ${name} ${problem}. ${advice}.` };
}
