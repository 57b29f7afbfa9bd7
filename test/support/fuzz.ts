import fc from 'fast-check';

/** CI runs a quick slice with one seed. RCADE_FUZZ=n runs fifty times as many cases, with the seed n. */
export function fuzz(property, runs) {
  const seed = process.env.RCADE_FUZZ;
  return fc.assert(property, { seed: Number(seed ?? 1), numRuns: seed ? 50 * runs : runs });
}
