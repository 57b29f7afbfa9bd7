/** A cartridge and all that it imports, as one module. */
export interface Bundle {
  readonly entry: string;
  readonly code: string;
  /** A source map, as JSON, whose sources are relative to the entry's folder. */
  readonly map: string;
  /** The files that it was made from. */
  readonly files: readonly string[];
}
