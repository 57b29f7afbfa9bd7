import { localDate } from '../../../common/system/time.js';
import type { AnyROM } from '../../core/rom.js';
import type { Keeper } from '../../play/progress/keeper.js';
import { Progress } from '../../play/progress/progress.js';
import type { BrowserStore } from './browser-store.js';

/** The player's progress in a page. It is written when the page is hidden or the game is closed, and hears of other tabs. */
export function pageProgress(
  rom: AnyROM,
  store: BrowserStore,
  keeper: () => Keeper | undefined,
  signal: AbortSignal,
): Progress {
  const progress = new Progress(rom, store, localDate);
  const flush = (): void => {
    keeper()?.flush();
    store.checkpoints.secure();
  };
  const onStorage = ({ key, oldValue, newValue }: StorageEvent): void => {
    if (key === store.keyOf('save') && newValue !== null) progress.hearOfWrite(oldValue ?? undefined, newValue);
  };
  // A phone may close a hidden page without another event.
  document.addEventListener('visibilitychange', flush, { signal });
  addEventListener('pagehide', flush, { signal });
  addEventListener('storage', onStorage, { signal });
  signal.addEventListener('abort', flush);
  return progress;
}
