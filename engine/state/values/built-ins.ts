import type { HiddenState } from '../runtime/hidden.js';

const { getTime, setTime } = Date.prototype;

/** Undefined for an object that has the prototype but was not made by the class. */
function unlessHollow(read: () => unknown[]): unknown[] | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const DATES: HiddenState = {
  names: ['time'],
  create: (plain) => Object.setPrototypeOf(new Date(0), Object.getPrototypeOf(plain)),
  read: (date) => unlessHollow(() => [getTime.call(date)]),
  write: (date, [time]) => setTime.call(date, time as number),
};

const PATTERNS: HiddenState = {
  names: ['source', 'flags', 'lastIndex'],
  create: (plain) => Object.setPrototypeOf(/(?:)/, Object.getPrototypeOf(plain)),
  read: (pattern: RegExp) => unlessHollow(() => [pattern.source, pattern.flags, pattern.lastIndex]),
  write(pattern: RegExp, [source, flags, lastIndex]) {
    if (pattern.source !== source || pattern.flags !== flags) pattern.compile(source as string, flags as string);
    if (pattern.lastIndex !== lastIndex) pattern.lastIndex = lastIndex as number;
  },
};

/** The built-in classes whose instances hold a few values that their methods can read and set. */
export const BUILT_INS: readonly (readonly [name: string, prototype: object, hidden: HiddenState])[] = [
  ['Date', Date.prototype, DATES],
  ['RegExp', RegExp.prototype, PATTERNS],
];
