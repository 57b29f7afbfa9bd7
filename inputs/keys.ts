import { quote, suggest, UserError } from '../common/errors.js';
import { checkRow, type RowRules } from './row.js';

// biome-ignore format: grouped as on the devices
const KEYS = [
  'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm',
  'n', 'o', 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z',
  '1', '2', '3', '4', '5', '6', '7', '8', '9', '0',
  '-', '=', '[', ']', '\\', ';', "'", '`', ',', '.', '/',
  'up', 'down', 'left', 'right', 'space', 'enter', 'escape', 'tab', 'backspace',
  'insert', 'delete', 'home', 'end', 'pageup', 'pagedown', 'shift', 'ctrl', 'alt',
  'f1', 'f2', 'f3', 'f4', 'f5', 'f6', 'f7', 'f8', 'f9', 'f10', 'f11', 'f12',
  'pad-up', 'pad-down', 'pad-left', 'pad-right', 'pad-a', 'pad-b', 'pad-x', 'pad-y',
  'pad-l', 'pad-r', 'pad-lt', 'pad-rt', 'pad-start', 'pad-select',
  'mouse-left', 'mouse-middle', 'mouse-right', 'wheel-up', 'wheel-down',
] as const;

/** A button. A keyboard key is named after the key in the same position on a US keyboard. */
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
      if (typeof action !== 'string' || action === '__proto__' || !/^\S(.*\S)?$/.test(action)) {
        throw new UserError(`keybinds.${key} must name an action, such as 'jump', but it is ${quote(action)}.`);
      }
      return { key, player: index + 1, action };
    });
  });
}

/** In a cartridge that binds no pad button, each button acts as the first of these keys that is bound. */
// biome-ignore format: a table
const STAND_INS: readonly (readonly [button: Key, ...keys: Key[]])[] = [
  ['pad-up', 'up', 'w'], ['pad-left', 'left', 'a'], ['pad-down', 'down', 's'], ['pad-right', 'right', 'd'],
  ['pad-a', 'space', 'z'], ['pad-b', 'x', 'shift'], ['pad-start', 'enter'],
];

/** The bindings of one seat's pad: those of its own key map, or else of the first map that binds a pad button. */
export function bindingsOfPad(bindings: readonly Binding[], player: number): Binding[] {
  const bound = bindings.filter(({ key }) => key.startsWith('pad-'));
  const standIns = STAND_INS.flatMap(([button, ...keys]) => {
    const [found] = keys.flatMap((key) => bindings.filter((binding) => binding.key === key));
    return found ? [{ ...found, key: button, player: 1 }] : [];
  });
  const all = bound.length > 0 ? bound : standIns;
  const owner = all.some((binding) => binding.player === player) ? player : all[0]?.player;
  return all.filter((binding) => binding.player === owner).map((binding) => ({ ...binding, player }));
}

/** Reads `key=action`, or `2:key=action` for another player. */
export function parseBinding(text: string, rules: RowRules): Binding {
  const [, seat = '1', name, value] = /^(?:(\d+):)?(.+?)=(.+)$/.exec(text) ?? [];
  if (!name) throw new UserError(`a key is bound by key=action, such as j=left, not ${quote(text)}.`);
  const key = name.toLowerCase();
  if (!isKey(key)) throw new UserError(`there is no key ${quote(name)}. ${suggest(name, KEYS)}`);
  const { player, value: action } = checkRow({ tick: 0, player: Number(seat), event: 'tap', value }, rules);
  return { key, player, action };
}

/** Applies a player's own bindings over the cartridge's. One for an action that the game no longer has is left out. */
export function rebind(
  { bindings, actions, players }: RowRules & { readonly bindings: readonly Binding[] },
  changes: readonly Binding[],
): Binding[] {
  const valid = changes.filter(({ action, player }) => actions.includes(action) && player <= players);
  return [...bindings.filter(({ key }) => !valid.some((change) => change.key === key)), ...valid];
}
