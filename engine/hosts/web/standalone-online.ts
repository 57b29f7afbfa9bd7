import type { AnyROM } from '../../core/rom.js';
import type { Direct } from '../../net/direct/direct-paths.js';
import type { OnlinePage } from '../../net/link.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import { LocalGame } from './local-game.js';
import { Mounted } from './mounted.js';
import { goOnline } from './online.js';
import { onlineEntries } from './online-entries.js';
import { builtPage } from './page.js';

/** The script of a page that can play online. */
export function start(rom: AnyROM, page: OnlinePage, controls: readonly ControlGroup[], direct?: Direct): void {
  const entries = page.relay ? onlineEntries((way) => mounted.loop.guard(ways[way])) : [];
  const mounted = new Mounted(LocalGame, { ...builtPage(rom, controls), entries });
  const ways = goOnline(mounted, page, direct);
}
