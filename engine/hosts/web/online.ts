import { randomSeed, randomToken } from '../../../common/system/random.js';
import type { AnyROM } from '../../core/rom.js';
import { type Search, wishForStrangers } from '../../net/client/search.js';
import { newRoomKey, type RoomKey } from '../../net/code.js';
import { linkOf, type OnlinePage, specFor } from '../../net/link.js';
import type { ControlGroup } from '../../play/dispatcher.js';
import { newClaim } from './online-identity.js';
import { RoomPage } from './online-room.js';
import { SearchPage } from './online-search.js';
import { start as startLocalGame } from './standalone.js';

const hasRoom = (address: string): boolean => new URL(address).searchParams.has('room');

/**
 * The script of a page that can play online. The address says what it shows: a room, or else a game to play alone.
 * It moves between those without loading the page again, since the page's server may be the very thing that is down.
 */
export function start(rom: AnyROM, built: OnlinePage, controls: readonly ControlGroup[]): void {
  const relay = built.relay && new URL(built.relay, location.href).href;
  let shown = { address: '', close: (): void => {} };

  function show(): void {
    shown.close();
    const address = location.href;
    if (hasRoom(address)) {
      const exits = { reopen: show, playAlone, ...(relay && { newRoom, quickMatch }) };
      const room = new RoomPage(rom, { ...built, relay }, controls, exits);
      shown = { address, close: () => room.close() };
    } else {
      const ways = { 'play online': newRoom, 'quick match': quickMatch, 'join with a code': joinWithCode };
      const entries = Object.entries(ways).map(([label, act]) => ({ label, act: (): void => loop.guard(act) }));
      const { loop } = startLocalGame(rom, controls, relay ? entries : []);
      shown = { address, close: () => loop.view.close() };
    }
  }

  function go(address: string): void {
    if (address !== location.pathname + location.search) history.pushState(null, '', address);
    show();
  }

  function playAlone(): void {
    go(location.pathname);
  }

  function newRoom(): void {
    go(prepareRoom());
  }

  function quickMatch(): void {
    const wish = wishForStrangers(rom, built.digest);
    showSearch().waitForStrangers(wish);
  }

  function joinWithCode(): void {
    showSearch().askForCode();
  }

  function showSearch(): SearchPage {
    shown.close();
    const page = new SearchPage(relay!, { enter, cancel: playAlone });
    shown = { address: location.href, close: () => page.close() };
    return page;
  }

  function enter(search: Search): void {
    const create = search.choicesFor(randomSeed());
    if (create) newClaim(search.found!.room, { create });
    go(linkTo(search.found!));
  }

  /** Chooses a new room and returns its link. The room is created when this tab connects, also after a reload. */
  function prepareRoom(): string {
    const [key, create] = [newRoomKey(randomToken), { seed: randomSeed() }];
    // This throws for a game that has one seat.
    specFor(rom, create);
    newClaim(key.room, { create });
    return linkTo(key);
  }

  function linkTo({ room, token }: RoomKey): string {
    // Where the relay serves the page, the link need not name it, and its QR code is easier to scan.
    const servesPage = location.href.startsWith(relay!.replace(/^ws/, 'http'));
    return linkOf({ game: rom.name, room, token, page: location.href, relay: servesPage ? undefined : relay });
  }

  // A link that differs only after its # does not load the page again, and neither does the back button.
  for (const type of ['hashchange', 'popstate']) {
    addEventListener(type, () => {
      if (location.href !== shown.address && [location.href, shown.address].some(hasRoom)) show();
    });
  }
  if (relay && new URLSearchParams(location.search).has('host')) history.replaceState(null, '', prepareRoom());
  show();
}
