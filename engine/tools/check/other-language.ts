import { INTL_CLASSES } from '../../state/index.js';

/** The methods that take a locale, and which of their arguments it is. */
const METHODS: readonly (readonly [owner: object, keys: string, position: number])[] = [
  [String.prototype, 'localeCompare', 1],
  [String.prototype, 'toLocaleLowerCase toLocaleUpperCase', 0],
  [Number.prototype, 'toLocaleString', 0],
  [BigInt.prototype, 'toLocaleString', 0],
  [Date.prototype, 'toLocaleString toLocaleDateString toLocaleTimeString', 0],
  [Intl, INTL_CLASSES.join(' '), 0],
];

/** Makes a locale this process's default. Windows takes the default from the user's settings, and ignores `LC_ALL`. */
export function useLanguage(locale: string): void {
  for (const [owner, keys, position] of METHODS) {
    const withLocale = (values: unknown[]): unknown[] =>
      String(values[position] ?? '') === '' ? Object.assign([...values], { [position]: locale }) : values;
    for (const key of keys.split(' ')) {
      const wrapped = new Proxy(Reflect.get(owner, key), {
        apply: (target, self, values) => Reflect.apply(target, self, withLocale(values)),
        construct: (target, values, subclass) => Reflect.construct(target, withLocale(values), subclass),
      });
      Reflect.set(owner, key, wrapped);
    }
  }
  const { navigator } = globalThis as { navigator?: object };
  if (navigator) Object.defineProperties(navigator, { language: { value: locale }, languages: { value: [locale] } });
}
