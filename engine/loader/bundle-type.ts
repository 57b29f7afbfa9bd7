import type { MappedCode } from '../compiler/mapped-code.js';

/** A cartridge and everything that it imports, as one module. It can be sent to a worker or another process. */
export interface Bundle extends MappedCode {
  readonly entry: string;
  /** The files that it was made from. */
  readonly files: readonly string[];
  /** What the user should know about its assets. */
  readonly warnings: readonly string[];
}
