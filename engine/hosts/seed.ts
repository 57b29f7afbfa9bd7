/** A word that no spreadsheet takes for a number or a date. */
export function randomSeed(): string {
  return `k${crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36)}`;
}
