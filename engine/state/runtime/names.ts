// What the compile step and its runtime must agree on.

/** Every name that the compile step adds begins with this. */
export const PREFIX = '$rc$';

/** The variable of a generator that records why it is leaving a `try` block, as `[reason, value]`. */
export const EXIT = '$rc$exit';

/** The reasons. Each `break` or `continue` has its own number, from `FIRST_JUMP` upwards. */
export const THROW = 1;
export const RETURN = 2;
export const FIRST_JUMP = 3;

/** A cartridge that the loader has bundled finds the runtime on the global object, under the symbol of this name. */
export const RUNTIME_KEY = 'rcade.runtime';
