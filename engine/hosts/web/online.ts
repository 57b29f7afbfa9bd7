import { randomSeed, randomToken } from '../../../common/system/random.js';
import type { AnyROM } from '../../core/rom.js';
import { linkOf, type OnlinePage, specFor } from '../../net/link.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import { keepSeat } from './online-identity.js';
import { RoomPage } from './online-room.js';
import { start as startLocalGame } from './standalone.js';

const hasRoom = (address: string): boolean => new URL(address).searchParams.has('room');

/**
 * The script of a page that can play online. The address says what it shows: a room, or else a game to play alone.
 * It moves between those without loading the page again, since the page's server may be the very thing that is down.
 */
export function start(rom: AnyROM, page: OnlinePage, controls: readonly ControlGroup[]): void {
  let shown = { address: '', close: (): void => {} };

  function show(): void {
    shown.close();
    const address = location.href;
    if (hasRoom(address)) {
      const room = new RoomPage(rom, page, controls, {
        reopen: show,
        playAlone,
        newRoom: page.relay ? newRoom : undefined,
      });
      shown = { address, close: () => room.close() };
    } else {
      const entries = page.relay ? [{ label: 'play online', act: (): void => loop.guard(newRoom) }] : [];
      const { loop } = startLocalGame(rom, controls, entries);
      shown = { address, close: () => loop.view.close() };
    }
  }

  function playAlone(): void {
    history.pushState(null, '', location.pathname);
    show();
  }

  function newRoom(): void {
    history.pushState(null, '', prepareRoom(rom, page));
    show();
  }

  // A link that differs only after its # does not load the page again, and neither does the back button.
  for (const type of ['hashchange', 'popstate']) {
    addEventListener(type, () => {
      if (location.href !== shown.address && [location.href, shown.address].some(hasRoom)) show();
    });
  }
  if (page.relay && new URLSearchParams(location.search).has('host'))
    history.replaceState(null, '', prepareRoom(rom, page));
  show();
}

/** Chooses a new room and returns its link. The room is created when this tab connects, also after a reload. */
function prepareRoom(rom: AnyROM, { relay }: OnlinePage): string {
  const room = randomToken(4);
  keepSeat({ room, secret: randomToken(), create: specFor(rom, { seed: randomSeed() }) });
  // Where the relay serves the page, the link need not name it, and its QR code is easier to scan.
  const servesPage = location.href.startsWith(new URL(relay!.replace(/^ws/, 'http')).href);
  return linkOf({
    game: rom.name,
    room,
    token: randomToken(),
    page: location.href,
    relay: servesPage ? undefined : relay,
  });
}
