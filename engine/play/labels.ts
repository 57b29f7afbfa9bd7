import { inWords } from '../../common/text.js';
import { type Binding, bindingsOfPad, type Key } from '../../inputs/keys.js';
import type { Device } from './display.js';

export const PAD_DIRECTIONS: readonly Key[] = ['pad-up', 'pad-left', 'pad-right', 'pad-down'];

interface Devices {
  readonly device: Device;
  readonly keyboard: { readonly bindings: readonly Binding[]; readonly players: number };
}

/**
 * What to call the button for an action on the device in use, such as `space`, `a` or, on a touch
 * screen, the action itself.
 */
export function labelOf({ device, keyboard }: Devices, action: string, player: number): string {
  // Online, all of this machine's keys belong to seat 1, whichever seat its player has.
  const seat = Math.min(player, keyboard.players);
  const own = keyboard.bindings.filter(
    (it) => it.player === seat && it.action === action && !it.key.startsWith('pad-'),
  );
  const pad = device === 'keyboard' ? [] : bindingsOfPad(keyboard.bindings, seat);
  const button = pad.find((it) => it.action === action)?.key;
  if (device === 'touch') return !button && own.some(({ key }) => key === 'mouse-left') ? 'tap' : inWords(action);
  const fallback = own[0] ?? keyboard.bindings.find((it) => it.action === action);
  return (device === 'pad' && button?.replace('pad-', '')) || fallback?.key || 'none';
}

/**
 * The first player's buttons on a touch screen: the pad's directions, and one button for each other action of the pad.
 * If the cartridge binds no pad button, the actions that only its keyboard has get a button too.
 */
export function touchButtonsOf(bindings: readonly Binding[]): Binding[] {
  const pad = bindingsOfPad(bindings, 1);
  const keys = bindings.some(({ key }) => key.startsWith('pad-')) ? [] : bindings.filter(({ player }) => player === 1);
  const tap = bindings.find(({ key }) => key === 'mouse-left')?.action;
  const buttons = pad.filter(({ key }) => PAD_DIRECTIONS.includes(key));
  for (const binding of [...pad, ...keys.filter(({ action }) => action !== tap)])
    if (!buttons.some(({ action }) => action === binding.action)) buttons.push(binding);
  return buttons;
}
