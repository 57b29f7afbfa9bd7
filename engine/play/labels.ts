import { bindingsOfPad } from '../../inputs/keys.js';
import type { InputMapper } from './input-mapper.js';

/** What to call the button for an action on the device in use, such as `space`, `a` or, on a touch screen, the action itself. */
export function labelOf({ device, keyboard }: InputMapper, action: string, player: number): string | undefined {
  // Online, all of this machine's keys belong to seat 1, whichever seat its player has.
  const seat = Math.min(player, keyboard.players);
  const own = keyboard.bindings.filter(
    (it) => it.player === seat && it.action === action && !it.key.startsWith('pad-'),
  );
  const button = bindingsOfPad(keyboard.bindings, seat).find((it) => it.action === action)?.key;
  if (device === 'touch') return button ? action : own.some(({ key }) => key === 'mouse-left') ? 'tap' : own[0]?.key;
  return (device === 'pad' && button?.replace('pad-', '')) || own[0]?.key;
}
