import type { AnyROM } from '../../core/rom.js';
import { CONTROL_GROUPS, type ControlGroup } from '../../play/dispatcher.js';
import type { Entry } from '../../play/menu/page.js';
import { LocalGame } from './local-game.js';
import { BUILT_PAGE, gameElement, refuseRoomLink, seedOfAddress } from './page.js';

/** The script of a page from `rcade build`. */
export function start(
  rom: AnyROM,
  controls: readonly ControlGroup[] = CONTROL_GROUPS,
  entries: readonly Entry[] = [],
): LocalGame {
  const game = new LocalGame(rom, gameElement(), { ...BUILT_PAGE, controls, entries, seed: seedOfAddress() });
  game.loop.guard(() => game.newGame());
  refuseRoomLink(game.loop.view);
  return game;
}
