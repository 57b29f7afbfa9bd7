import { Preferences } from '../../play/menu/preferences.js';
import { withStorage } from './local-storage.js';

/** A player's preferences for a game, kept in the browser's storage. */
export function browserPreferences({ name }: { readonly name: string }): Preferences {
  const key = `rcade:options:${name}`;
  return new Preferences({
    read: () => withStorage((storage) => storage.getItem(key) ?? undefined),
    write: (json) => withStorage((storage) => storage.setItem(key, json)),
  });
}
