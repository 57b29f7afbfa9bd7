import type { AnyROM } from '../../core/rom.js';
import { Mounted } from './mounted.js';
import { builtPage, refuseRoomLink } from './page.js';
import { PlainGame } from './plain-game.js';

/** The script of a page from `rcade build --controls none`. */
export function start(rom: AnyROM): void {
  refuseRoomLink(new Mounted(PlainGame, builtPage(rom, [])));
}
