import * as engine from '../core/api.js';

export const ENGINE_KEY = 'rcade.engine';

/** A cartridge's code, under the name that its lines have in a stack trace. */
export interface CartridgeScript {
  readonly name: string;
  readonly code: string;
}

/** Also puts the running engine where that code looks for `rcade`. */
export function sourceToImport({ name, code }: CartridgeScript): string {
  Object.assign(globalThis, { [Symbol.for(ENGINE_KEY)]: engine });
  return `${code}\n//# sourceURL=${name}`;
}
