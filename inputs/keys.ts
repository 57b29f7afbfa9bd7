import { quote, suggest, UserError } from './errors.js';

// biome-ignore format: grouped as on the devices
export const KEYS = [
  'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm',
  'n', 'o', 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z',
  '1', '2', '3', '4', '5', '6', '7', '8', '9', '0',
  '-', '=', '[', ']', '\\', ';', "'", '`', ',', '.', '/',
  'up', 'down', 'left', 'right', 'space', 'enter', 'escape', 'tab', 'backspace',
  'insert', 'delete', 'home', 'end', 'pageup', 'pagedown', 'shift', 'ctrl', 'alt',
  'f1', 'f2', 'f3', 'f4', 'f5', 'f6', 'f7', 'f8', 'f9', 'f10', 'f11', 'f12',
  'pad-up', 'pad-down', 'pad-left', 'pad-right', 'pad-a', 'pad-b', 'pad-x', 'pad-y',
  'pad-l', 'pad-r', 'pad-start', 'pad-select',
  'mouse-left', 'mouse-middle', 'mouse-right',
] as const;

/** A button. Keyboard keys are named for what that position carries on a US keyboard. */
export type Key = (typeof KEYS)[number];
export type KeyMap = { readonly [K in Key]?: string };
/** Key to action. A list of maps serves local players in order. */
export type Keybinds = KeyMap | readonly KeyMap[];

// biome-ignore format: two sets of four
export const DEFAULT_KEYBINDS = {
  w: 'up', a: 'left', s: 'down', d: 'right',
  up: 'up', left: 'left', down: 'down', right: 'right',
} as const;

export interface Binding {
  readonly key: Key;
  readonly player: number;
  readonly action: string;
}

export function isKey(name: string): name is Key {
  return (KEYS as readonly string[]).includes(name);
}

/** The key that types this character with no modifier, if there is one. */
export function keyOfCharacter(character: string): Key | undefined {
  if (character === ' ') return 'space';
  if (character === '\t') return 'tab';
  return character.length === 1 && isKey(character) ? character : undefined;
}

export function bindingsOf(keybinds: Keybinds): Binding[] {
  return [keybinds].flat().flatMap((map: KeyMap, index) => {
    if (typeof map !== 'object' || map === null) {
      throw new UserError(`keybinds maps keys to actions, as in { space: 'jump' }, but it is ${quote(map)}.`);
    }
    return Object.entries(map).map(([key, action]) => {
      if (!isKey(key)) {
        const advice = suggest(keyOfCharacter(key) ?? key.replace(/^(arrow|key|digit)/i, ''), KEYS);
        throw new UserError(`keybinds has the unknown key ${quote(key)}. ${advice}`);
      }
      if (typeof action !== 'string' || !/^\S(.*\S)?$/.test(action)) {
        throw new UserError(`keybinds.${key} must name an action, such as 'jump', but it is ${quote(action)}.`);
      }
      return { key, player: index + 1, action };
    });
  });
}
