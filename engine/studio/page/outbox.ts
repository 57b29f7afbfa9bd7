// Drafts wait here, in the browser's storage, until a server has written them. All the tabs of an address share it.
import { type Draft, parseDraft } from '../protocol.js';

const PREFIX = 'rcade draft ';

/** Returns false if the storage is full or blocked. */
export function putInOutbox(draft: Draft): boolean {
  return attempt(() => localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft))) !== null;
}

export function draftsInOutbox(): Draft[] {
  return (attempt(() => Object.values(localStorage)) ?? []).flatMap((json) => parseDraft(json) ?? []);
}

/** With `text`, a draft that has changed since then is left there. */
export function removeFromOutbox({ id, text }: Pick<Draft, 'id'> & Partial<Draft>): void {
  attempt(() => {
    const isSame = text === undefined || text === parseDraft(localStorage.getItem(PREFIX + id))?.text;
    if (isSame) localStorage.removeItem(PREFIX + id);
  });
}

function attempt<T>(work: () => T): T | null {
  try {
    return work();
  } catch {
    return null;
  }
}
