/** A random seed that starts with a letter, so that no spreadsheet reads it as a number or a date. */
export function randomSeed(): string {
  return `k${crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36)}`;
}

/** The seed of a new game for which nobody has chosen one. */
export function defaultSeed(rom: { readonly seed?: 'daily' }): string {
  return rom.seed === 'daily' ? new Date().toISOString().slice(0, 10) : randomSeed();
}

/** A cryptographically random token, in hexadecimal. */
export function randomToken(bytes = 16): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
