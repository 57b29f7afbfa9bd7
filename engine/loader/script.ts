import * as engine from '../core/api.js';
import * as runtime from '../state/runtime/index.js';
import { RUNTIME_KEY } from '../state/runtime/index.js';

export const ENGINE_KEY = 'rcade.engine';

/** A cartridge's code, and the file name that a stack trace shows for it. */
export interface CartridgeScript {
  readonly name: string;
  readonly code: string;
}

/** Returns the module to import. It also puts the running engine where that module looks for it. */
export function sourceToImport({ name, code }: CartridgeScript): string {
  Object.assign(globalThis, { [Symbol.for(ENGINE_KEY)]: engine, [Symbol.for(RUNTIME_KEY)]: runtime });
  return `${code}\n//# sourceURL=${name}`;
}
