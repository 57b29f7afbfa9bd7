import * as v from 'valibot';
import { parseJson } from '../../../common/json.js';
import type { GameStore } from './store.js';

/** Each reason has this limit of its own, so a string of conflicts cannot push out the copy from before an erase. */
const MAX_COPIES = 5;

const copy = v.object({
  reason: v.picklist(['conflict', 'damaged', 'replaced', 'older']),
  /** When it was set aside, in local time. That is not known for a copy from an older release. */
  date: v.optional(v.string()),
  text: v.string(),
});

/** Save data that was set aside instead of being lost. */
export type Copy = v.InferOutput<typeof copy>;

/** Newest first. */
export function readCopies(store: GameStore): Copy[] {
  const older = store.olderCopies().map((text): Copy => ({ reason: 'older', text }));
  return [...parseCopies(store.read('copies')), ...older];
}

export function keepCopy(store: GameStore, copy: Copy): void {
  store.update('copies', (text) => {
    const copies = [copy, ...parseCopies(text).filter((other) => other.text !== copy.text)];
    const surplus = copies.filter(({ reason }) => reason === copy.reason).slice(MAX_COPIES);
    return JSON.stringify(copies.filter((other) => !surplus.includes(other)));
  });
}

function parseCopies(text: string | undefined): Copy[] {
  return parseJson(v.array(copy), text) ?? [];
}
