/** JavaScript with its source map. */
export interface MappedCode {
  readonly code: string;
  /** A source map, as JSON, whose sources are relative to the entry's folder. */
  readonly map: string;
}

/** A cartridge and everything that it imports, as one module. It can be sent to a worker or another process. */
export interface Bundle extends MappedCode {
  readonly entry: string;
  /** The files that it was made from. */
  readonly files: readonly string[];
  /** What the user should know about its assets. */
  readonly warnings: readonly string[];
}
