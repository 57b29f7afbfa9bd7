/** A word that no spreadsheet takes for a number or a date. */
export function randomSeed(): string {
  return `k${crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36)}`;
}

/** Bits that nobody can guess, in hexadecimal. */
export function randomToken(bytes = 16): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );
}
