// A menu needs these before the code for online play has loaded.
import type { Entry } from '../../play/menu/page.js';

const LABELS = { newRoom: 'play online', quickMatch: 'quick match', joinWithCode: 'join with a code' };

/** A way into a match. */
export type Way = keyof typeof LABELS;

export function onlineEntries(take: (way: Way) => void): Entry[] {
  return Object.entries(LABELS).map(([way, label]) => ({ label, act: () => take(way as Way) }));
}
