import type { AnyROM } from '../../core/rom.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import { LocalGame } from './local-game.js';
import { Mounted } from './mounted.js';
import { builtPage, refuseRoomLink } from './page.js';

/** The script of a page from `rcade build`. */
export function start(rom: AnyROM, controls: readonly ControlGroup[]): void {
  refuseRoomLink(new Mounted(LocalGame, builtPage(rom, controls)));
}
