// Players in two countries must get the same results. So for a game, local time is UTC and the default language is English.
import { hasPresentRules } from './loading.js';

const LANGUAGE = 'en-US';

type Method = (self: never, values: unknown[]) => unknown;
type Members = Record<string, (...values: unknown[]) => unknown>;

const call = (self: unknown, name: string, values: unknown[]): unknown => (self as Members)[name]!(...values);

const inUtc = (name: string): [string, Method] => [
  name,
  (date, values) => call(date, name.replace(/^[gs]et/, '$&UTC'), values),
];

function withDefaults([locale = LANGUAGE, options]: unknown[], isOfDate: boolean): unknown[] {
  return [locale, isOfDate ? { timeZone: 'UTC', ...(options as object) } : options];
}

const inLanguage = (name: string): [string, Method] => [
  name,
  (self: unknown, values) => call(self, name, withDefaults(values, self instanceof Date)),
];

/** `Thu, 01 Jan 1970 00:00:00 GMT` */
const UTC_TEXT = /^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/;

function neutralMethods(): ReadonlyMap<string, Method> {
  const parts = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds'];
  const cased = ['toLocaleLowerCase', 'toLocaleUpperCase'];
  return new Map<string, Method>([
    ...['getDay', ...parts.flatMap((part) => [`get${part}`, `set${part}`])].map(inUtc),
    ...['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString', ...cased].map(inLanguage),
    ['getTimezoneOffset', (date: Date) => (Number.isNaN(date.getTime()) ? NaN : 0)],
    ['toDateString', (date: Date) => date.toUTCString().replace(UTC_TEXT, '$1 $3 $2 $4')],
    ['toTimeString', (date: Date) => date.toUTCString().replace(UTC_TEXT, '$5 GMT+0000')],
    [
      'localeCompare',
      (text, [other, locale = LANGUAGE, options]) => call(text, 'localeCompare', [other, locale, options]),
    ],
  ]);
}

/** The built-in methods that depend on the time zone or the language, each with what a game gets in its place. */
export const REGIONAL_METHODS = /* @__PURE__ */ neutralMethods();

/** `date.getHours(…)` is compiled to `regional(date, 'getHours').getHours(…)`. */
export function regional(owner: unknown, name: string): unknown {
  const builtIn = owner instanceof Date ? Date.prototype : Array.isArray(owner) ? Array.prototype : undefined;
  const isBuiltIn = builtIn ? Reflect.get(builtIn, name) === (owner as Members)[name] : Object(owner) !== owner;
  if (!isBuiltIn || !(owner as Members | undefined)?.[name] || !hasPresentRules()) return owner;
  return { [name]: (...values: unknown[]) => REGIONAL_METHODS.get(name)!(owner as never, values) };
}

/**
 * `String(date)` calls `toString` without naming it, so the compile step has no call to redirect. This wraps the host's
 * method instead. Outside a game and its loading, the wrapper calls the real one.
 */
export function wrapDateToString(): void {
  const real = Date.prototype.toString;
  const wrapper = {
    toString(this: Date): string {
      return hasPresentRules() ? this.toUTCString().replace(UTC_TEXT, '$1 $3 $2 $4 $5 GMT+0000') : real.call(this);
    },
  };
  Reflect.set(Date.prototype, 'toString', wrapper.toString);
}

/** The classes of `Intl` that take a locale. */
export const INTL_CLASSES =
  'Collator DateTimeFormat DisplayNames ListFormat NumberFormat PluralRules RelativeTimeFormat Segmenter'.split(' ');

/** Adds a game's default locale and time zone to the arguments for one of `INTL_CLASSES`. */
export function intlArguments(name: string, values: unknown[]): unknown[] {
  return hasPresentRules() ? withDefaults(values, name === 'DateTimeFormat') : values;
}

/** A text that names a zone or an offset, or that is only an ISO date, which is always in UTC. */
const IS_ABSOLUTE = /Z$|\b(UTC?|GMT|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?[+-]\d|^[+-]?\d{4,6}(-\d\d){0,2}$/;

/** Rewrites the arguments of `new Date` or `Date.parse`, so that a local time is read as UTC. */
export function utcArguments(values: unknown[]): unknown[] {
  if (!hasPresentRules()) return values;
  if (values.length > 1) return [Reflect.apply(Date.UTC, Date, values)];
  const [text] = values;
  if (typeof text !== 'string' || IS_ABSOLUTE.test(text)) return values;
  return [/\dT\d/.test(text) ? `${text}Z` : `${text} UTC`];
}
