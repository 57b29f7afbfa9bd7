import * as engine from '../../index.js';

export const ENGINE_KEY = 'rcade.engine';

/** A cartridge's code, under the name that its lines have in a stack trace. */
export interface Script {
  readonly name: string;
  readonly code: string;
}

/** Also puts the running engine where that code looks for `rcade`. */
export function sourceToImport({ name, code }: Script): string {
  Object.assign(globalThis, { [Symbol.for(ENGINE_KEY)]: engine });
  return `${code}\n//# sourceURL=${name}`;
}
