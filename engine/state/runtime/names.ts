// What the compile step and its runtime must agree on.

/** Every name that the compile step adds begins with this. */
export const PREFIX = '$rc$';

/** The variable of a generator that records why it is leaving a `try` block, as `[reason, value]`. */
export const EXIT = '$rc$exit';

/** The reasons. That of a `break` or `continue` is its own code, such as `break outer`. */
export const THROW = 'throw';
export const RETURN = 'return';

/** In a list of variables, this goes before the name of one that is kept in a `Variable`. */
export const BOXED = '&';

/** A place at which a generator can wait, with the variables that it needs to go on from there. */
export type Stop = readonly [title: string, digest: string, ...variables: string[]];

/** What a checkpoint knows a closure by. The body of a generator has stops: its start, and then each `yield`. */
export type Label = readonly [title: string, exact: string, loose: string, stops?: readonly Stop[]];

/** Tells equal names apart, as `x`, `x'` and `x''`. */
export function withPrimes(names: readonly string[]): string[] {
  return names.map((name, index) => name + "'".repeat(names.slice(0, index).filter((it) => it === name).length));
}

/** A cartridge that the loader has bundled finds the runtime on the global object, under the symbol of this name. */
export const RUNTIME_KEY = 'rcade.runtime';
