// What would continue outside its tick, or read what no replay carries, is an error in a tick.
import { UserError } from '../../../common/errors.js';
import { type AnyFunction, isCompiledFunction, isMadeInGame } from './functions.js';
import { running } from './running.js';

const WAIT = 'Use setTimeout, or a generator in Tasks';
const LATER = `would continue outside its tick. ${WAIT}`;
const NETWORK = 'gets data that a replay does not carry. Import the data as a file';
const STORAGE = 'holds data that a replay does not carry. Use ram.saveData';

/** By the name of a global. */
export const UNREPLAYABLE: Readonly<Record<string, string>> = {
  Promise: LATER,
  queueMicrotask: LATER,
  setImmediate: LATER,
  requestAnimationFrame: LATER,
  requestIdleCallback: LATER,
  Worker: LATER,
  MessageChannel: LATER,
  fetch: NETWORK,
  XMLHttpRequest: NETWORK,
  WebSocket: NETWORK,
  EventSource: NETWORK,
  localStorage: STORAGE,
  sessionStorage: STORAGE,
  indexedDB: STORAGE,
};

/** Returns whether a tick is running, which then fails. It does not throw, since that would only reject a promise. */
export function failsTick(what: string, problem: string = LATER): boolean {
  if (!running.globals?.timers) return false;
  running.fault ??= new UserError(`${what} cannot be used in startup or custom: it ${problem} instead.`);
  return true;
}

export function guard(what: string, problem: string | undefined = UNREPLAYABLE[what]): void {
  if (failsTick(what, problem)) throw running.fault;
}

/** `value.then(…)` is compiled to `thenable(value).then(…)`. */
export function thenable(value: unknown): unknown {
  if (value instanceof Promise) guard('Promise');
  return value;
}

const LASTS = 'would outlast a rollback. Do it while the module loads';

/** `F.prototype = …` is compiled to `replacesPrototype(F).prototype = …`. */
export function replacesPrototype(owner: unknown): unknown {
  if (running.inGame && typeof owner === 'function' && isCompiledFunction(owner) && !isMadeInGame(owner))
    guard(`An assignment to ${owner.name}.prototype`, LASTS);
  return owner;
}

/** `Math.seed = …` is compiled to `extendsMath(Math, 'seed').seed = …`. */
export function extendsMath(owner: unknown, key: string): unknown {
  if (running.inGame && owner === Math) guard(`A change to Math.${key}`, 'would outlast a rollback. Use a variable');
  return owner;
}

/** Guards an assignment such as `Array.prototype.last = …`. The program's own prototypes are rolled back. */
export function extendsPrototype(owner: AnyFunction | undefined): unknown {
  if (running.inGame && typeof owner === 'function' && Reflect.get(globalThis, owner.name) === owner)
    guard(`A change to ${owner.name}.prototype`, LASTS);
  return owner;
}
