// The stand-ins behind `deterministicGlobals`. Each acts as the real thing unless a game that sets it is running.
import { portableMath } from '../../../common/math/portable.js';
import { share } from './functions.js';
import { running } from './running.js';

type NumberFunction = (...values: number[]) => number;

/**
 * A property for a stand-in of `owner`. An alias such as `var sin = Math.sin` is taken before any game runs, so the
 * function decides each time that it is called. If the program replaces the real function, a new one wraps that.
 */
function switching(owner: object, name: string, inGame: NumberFunction): PropertyDescriptor {
  const members = owner as Record<string, NumberFunction | undefined>;
  let wrapped: NumberFunction | undefined;
  let wrapper: NumberFunction | undefined;
  return {
    get() {
      const real = members[name];
      if (real === wrapped || real === wrapper) return wrapper;
      const either: NumberFunction = (...values) => (running.globals ? inGame(...values) : real!.apply(owner, values));
      wrapped = real;
      wrapper = Object.defineProperty(share(either, name), 'length', { value: real?.length });
      return wrapper;
    },
    set(replacement: NumberFunction) {
      members[name] = replacement;
    },
  };
}

const now = (): number => running.globals!.now();
const wholeNow = (): number => Math.floor(now());

/** `Math` converts its arguments to numbers, and ignores any extra ones, as in `angles.map(Math.sin)`. */
function converting(portable: NumberFunction, count: number, takesAnyCount: boolean): NumberFunction {
  if (takesAnyCount) return (...values) => portable(...values.map((value) => +value));
  return count === 1 ? (x) => portable(+x) : (x, y) => portable(+x, +y);
}

function mathStandIn(real: Math): object {
  const members: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(real);
  members.random = switching(real, 'random', () => running.globals!.random());
  for (const [name, portable] of Object.entries<NumberFunction>(portableMath)) {
    members[name] = switching(real, name, converting(portable, real[name as 'sin'].length, name === 'hypot'));
  }
  return Object.create(real, members);
}

function dateStandIn(real: DateConstructor): object {
  const { get } = switching(real, 'now', wholeNow);
  const standIn: DateConstructor = new Proxy(real, {
    get: (_, key) => (key === 'now' ? get!() : Reflect.get(real, key)),
    // The usual text names the time zone, which differs between machines.
    apply: () => (running.globals ? new real(wholeNow()).toUTCString() : real()),
    construct: (_, values, target) =>
      Reflect.construct(
        real,
        running.globals && values.length === 0 ? [wholeNow()] : values,
        target === standIn ? real : target,
      ),
  });
  return share(standIn);
}

function performanceStandIn(real: Performance): object {
  const { get } = switching(real, 'now', now);
  return new Proxy(real, {
    get(_, key) {
      if (key === 'now') return get!();
      const member: unknown = Reflect.get(real, key);
      return typeof member === 'function' ? member.bind(real) : member;
    },
  });
}

const MATH = /* @__PURE__ */ mathStandIn(Math);
const standIns = new WeakMap<object, object>();

/** Compiled code passes whatever it calls `Math`, `Date` or `performance` through this. */
export function standIn(value: unknown): unknown {
  if (value === Math) return MATH;
  if (!value || (value !== Date && value !== globalThis.performance)) return value;
  if (!standIns.has(value)) standIns.set(value, value === Date ? dateStandIn(Date) : performanceStandIn(performance));
  return standIns.get(value);
}

/** `base ** exponent`. */
export function power(base: number, exponent: number): number {
  if (!running.globals) return base ** exponent;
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
