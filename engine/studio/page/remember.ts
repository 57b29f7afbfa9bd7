// Keeps the tick and the pins over a reload of the page. They are in sessionStorage, so each tab has its own.

import * as v from 'valibot';
import { parseJson } from '../../../common/json.js';
import type { Path } from '../../state/inspect/index.js';
import { Pin } from '../model/pins.js';
import type { Editor } from './editor.js';

const Remembered = v.object({
  tick: v.number(),
  pins: v.array(v.object({ path: v.custom<Path>(Array.isArray), isPosition: v.boolean(), scale: v.number() })),
});

export function keepPlaceOverReload(editor: Editor): void {
  const { studio, connection } = editor;
  const key = `rcade studio ${connection.file.subjects[0]}`;
  const remembered = parseJson(Remembered, storage()?.getItem(key));
  if (remembered) {
    studio.setPins(remembered.pins.map(({ path, isPosition, scale }) => new Pin(path, isPosition, scale)));
    editor.seek(remembered.tick);
  }
  addEventListener('pagehide', () => {
    const pins = studio.pins.map(({ path, isPosition, scale }) => ({ path, isPosition, scale }));
    storage()?.setItem(key, JSON.stringify({ tick: studio.tick, pins } satisfies v.InferOutput<typeof Remembered>));
  });
}

/** A browser that blocks all cookies throws here. The studio still works, and only forgets its place. */
function storage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
