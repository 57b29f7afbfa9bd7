// What compiled code gets in place of some globals. Outside a game and its loading, each acts as the real thing.
import { UserError } from '../../../common/errors.js';
import { portableMath } from '../../../common/math/portable.js';
import { RestorableEventTarget } from './event-target.js';
import { type AnyFunction, isCompiledFunction, share } from './functions.js';
import { keepByReference } from './hidden.js';
import { hasPresentRules, loading } from './loading.js';
import { makeProxy, makeRevocableProxy } from './proxies.js';
import { redefined } from './redefined.js';
import { INTL_CLASSES, intlArguments, utcArguments, wrapDateToString } from './regional.js';
import { running } from './running.js';
import { guard } from './unreplayable.js';
import { weakMapStandIn, weakSetStandIn } from './weak.js';

// biome-ignore lint/suspicious/noExplicitAny: these stand for functions of every signature
type Callable = (...values: any[]) => unknown;
type Members = Record<string, Callable>;

const host = globalThis as unknown as Members;

/** A file that a site loads early may turn out to be a game's, and portable maths does the site no harm. */
function isDeterministic(isMaths = false): boolean {
  if (!running.globals) {
    if (loading.earlyFile && !isMaths) loading.earlyFile.hasReadHost = true;
    return isMaths && loading.earlyFile !== undefined;
  }
  if (!running.inGame) loading.hasUsedStandIn = true;
  return true;
}

function disguised(standIn: Callable, name: string, real: AnyFunction | undefined): Callable {
  return Object.defineProperty(share(standIn, name), 'length', { value: real?.length });
}

/**
 * A property for a stand-in of `owner`. An alias such as `var sin = Math.sin` outlives the loading, so the function
 * decides each time that it is called. If the program replaces the real function, a new one wraps that.
 */
function switching(owner: object, name: string, inGame: Callable, isMaths = false): PropertyDescriptor {
  const members = owner as Members;
  let wrapped: Callable | undefined;
  let wrapper: Callable | undefined;
  return {
    get() {
      // A tick never calls the real function, and looking it up takes as long as a sine.
      if (wrapper && running.inGame && running.globals) return wrapper;
      const real = members[name]!;
      if (real === wrapped || real === wrapper) return wrapper;
      wrapped = real;
      wrapper = disguised(
        (...values) => (isDeterministic(isMaths) ? inGame(...values) : real.apply(owner, values)),
        name,
        real,
      );
      return wrapper;
    },
    set(this: object, replacement: Callable) {
      // An object that only inherits from the stand-in, as after `Object.create(Math)`, gets a field of its own.
      if (!Object.hasOwn(this, name)) return void Reflect.set({}, name, replacement, this);
      const isOwn = typeof replacement === 'function' && replacement !== wrapper && isCompiledFunction(replacement);
      if (name === 'random' && isOwn && hasPresentRules()) {
        throw new UserError(
          "a game cannot replace Math.random, which follows the run's seed. Call your generator by its own name.",
        );
      }
      members[name] = replacement;
    },
  };
}

const random = (): number => running.globals!.random();
const now = (): number => running.globals!.now();
const wholeNow = (): number => Math.floor(now());

/** `Math` converts its arguments to numbers, and ignores any extra ones, as in `angles.map(Math.sin)`. */
function converting(portable: Callable, count: number, takesAnyCount: boolean): Callable {
  if (takesAnyCount) return (...values) => portable(...values.map((value) => +value));
  return count === 1 ? (x) => portable(+x) : (x, y) => portable(+x, +y);
}

function mathStandIn(real: Math): object {
  const members: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(real);
  members.random = switching(real, 'random', random);
  for (const [name, portable] of Object.entries<Callable>(portableMath)) {
    members[name] = switching(real, name, converting(portable, real[name as 'sin'].length, name === 'hypot'), true);
  }
  return keepByReference(Object.create(real, members));
}

function dateStandIn(real: DateConstructor): object {
  // A game's dates come from this stand-in or from a checkpoint, and opening a checkpoint makes the stand-in too.
  wrapDateToString();
  const { get } = switching(real, 'now', wholeNow);
  const { parse } = real;
  const parseInUtc = disguised((text) => parse(utcArguments([`${text}`])[0] as string), 'parse', parse);
  const standIn: DateConstructor = new Proxy(real, {
    get(_, key) {
      if (key === 'now') return get!();
      return key === 'parse' && real.parse === parse ? parseInUtc : Reflect.get(real, key);
    },
    // The usual text names the time zone, which differs between machines.
    apply: () => (isDeterministic() ? new real(wholeNow()).toUTCString() : real()),
    construct: (_, values, target) =>
      Reflect.construct(
        real,
        values.length === 0 && isDeterministic() ? [wholeNow()] : utcArguments(values),
        target === standIn ? real : target,
      ),
  });
  return share(standIn);
}

function intlStandIn(real: Members): object {
  const regional = (name: string): PropertyDescriptor => {
    const handler: ProxyHandler<Callable> = {
      apply: (target, self, values) => Reflect.apply(target, self, intlArguments(name, values)),
      construct: (target, values, subclass) => Reflect.construct(target, intlArguments(name, values), subclass),
    };
    return { value: real[name] && share(new Proxy(real[name], handler)) };
  };
  return Object.create(real, Object.fromEntries(INTL_CLASSES.map((name) => [name, regional(name)])));
}

/** For an object of the host's, whose other methods need the real one as their `this`. */
function withMethods(real: object, methods: Members): object {
  const getters = new Map(Object.keys(methods).map((name) => [name, switching(real, name, methods[name]!).get!]));
  return new Proxy(real, {
    get(_, key: string) {
      const member: unknown = getters.has(key) ? getters.get(key)!() : Reflect.get(real, key);
      return typeof member === 'function' && !getters.has(key) ? member.bind(real) : member;
    },
  });
}

function getRandomValues<View extends ArrayBufferView>(view: View): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (let at = 0; at < bytes.length; at++) bytes[at] = 256 * random();
  return view;
}

function randomUUID(): string {
  const digit = (place: string): string => Math.floor(place === 'x' ? 16 * random() : 8 + 4 * random()).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

function timerStandIn(real: Callable, name: string): object {
  const standIn: Callable = (...given) => {
    const timers = running.globals?.timers;
    if (!timers) return real(...given);
    const [first, delay, ...values] = given;
    return name.startsWith('clear') ? timers.clear(first) : timers.set(first, delay, values, name === 'setInterval');
  };
  return disguised(standIn, name, real);
}

function proxyStandIn(): object {
  function standIn(target: object, handler: object): object {
    return makeProxy(target, handler);
  }
  // Like the real one, a bound function can be used with `new` and has no prototype.
  return Object.assign(share(standIn.bind(undefined), 'Proxy'), { revocable: share(makeRevocableProxy) });
}

/** For `Object` and `Reflect`. */
function definingStandIn(real: Members): object {
  const reporting = (name: string, change: Callable): PropertyDescriptor => ({
    value: real[name] && disguised(change, name, real[name]),
  });
  const { defineProperty, defineProperties, create } = real;
  return Object.create(real, {
    defineProperty: reporting('defineProperty', (it, key, field) => defineProperty!(redefined(it), key, field)),
    defineProperties: reporting('defineProperties', (it, fields) => defineProperties!(redefined(it), fields)),
    create: reporting('create', (parent, fields) => (fields ? redefined(create!(parent, fields)) : create!(parent))),
  });
}

const MAKERS: Readonly<Record<string, (real: never, name: string) => object>> = {
  Date: dateStandIn,
  Intl: intlStandIn,
  performance: (real) => withMethods(real, { now }),
  crypto: (real) => withMethods(real, { getRandomValues, randomUUID }),
  setTimeout: timerStandIn,
  setInterval: timerStandIn,
  clearTimeout: timerStandIn,
  clearInterval: timerStandIn,
  WeakMap: weakMapStandIn,
  WeakSet: weakSetStandIn,
  Proxy: proxyStandIn,
  Object: definingStandIn,
  Reflect: definingStandIn,
};

const MATH = /* @__PURE__ */ mathStandIn(Math);
const standIns = new WeakMap<object, object>();

/** Compiled code passes whatever it calls `Math` through this. It may be a program's own value of that name. */
export function mathOr(value: unknown): unknown {
  return value === Math ? MATH : value;
}

/** The same for the other globals that have a stand-in. */
export function standIn(value: object | undefined, name: string): unknown {
  if (!value || value !== host[name]) return value;
  // This one cannot act as the real thing, so a site's own code never gets it.
  if (name === 'EventTarget') return hasPresentRules() ? RestorableEventTarget : value;
  if (!standIns.has(value)) standIns.set(value, keepByReference(MAKERS[name]!(value as never, name)));
  return standIns.get(value);
}

/** What compiled code gets for one of those globals. */
export function standInFor(name: string): AnyFunction {
  return standIn(host[name], name) as AnyFunction;
}

/** `root.setTimeout(…)` is compiled to `ownerFor(root, 'setTimeout').setTimeout(…)`. */
export function ownerFor(owner: unknown, name: string): unknown {
  return owner === host ? { [name]: standIn(host[name], name) } : owner;
}

/** Throws in a tick, unless the program has a value of its own under the name of a global that cannot replay. */
export function guardGlobal(name: string, value: unknown): void {
  if (running.inGame && (value === undefined || value === host[name])) guard(name);
}

/** `base ** exponent`. */
export function power(base: number, exponent: number): number {
  if (!isDeterministic(true)) return base ** exponent;
  // Negating twice converts an operand as `**` does, and leaves a BigInt as it is.
  const x = -(-base);
  const y = -(-exponent);
  return typeof x === 'number' && typeof y === 'number' ? portableMath.pow(x, y) : x ** y;
}

/** `holder[key] **= exponent` is compiled to `raise(holder, key)(exponent)`. */
export function raise(holder: Record<PropertyKey, number>, key: PropertyKey): (exponent: number) => number {
  const base = holder[key]!;
  return (exponent) => {
    const result = power(base, exponent);
    holder[key] = result;
    return result;
  };
}
