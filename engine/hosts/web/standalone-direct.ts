import type { AnyROM } from '../../core/rom.js';
import type { OnlinePage } from '../../net/link.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import { start as startOnline } from './standalone-online.js';
import { directThrough } from './webrtc.js';

/** The script of a page that was built with `--ice`. No other page has the code for direct connections. */
export function start(rom: AnyROM, page: Required<OnlinePage>, controls: readonly ControlGroup[]): void {
  startOnline(rom, page, controls, directThrough(page.ice));
}
