import type { Row } from './row.js';

/**
 * Drops each press of an action that is already down, and each release of one that is already up.
 * Any input makes an absent player present, so such a row from an absent player becomes a `join` instead.
 */
export function withoutRepeats(rows: readonly Row[]): Row[] {
  // Only the players who are seated have an entry.
  const down = new Map([[1, new Set<string>()]]);
  return rows.flatMap((row): Row | Row[] => {
    const { player, event, value } = row;
    if (event === 'save') return row;
    const isSeated = down.has(player);
    const held = down.get(player) ?? new Set();
    if (event === 'leave') down.delete(player);
    else down.set(player, held);
    const isRepeat = event === 'press' ? held.has(value) : event === 'release' && !held.has(value);
    if (event === 'press') held.add(value);
    if (event === 'release') held.delete(value);
    if (!isRepeat) return row;
    return isSeated ? [] : { ...row, event: 'join', value: '' };
  });
}
