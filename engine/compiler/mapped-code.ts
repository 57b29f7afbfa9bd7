/** JavaScript with its source map. */
export interface MappedCode {
  readonly code: string;
  /** A source map, as JSON, whose sources are relative to the entry's folder. */
  readonly map: string;
}
