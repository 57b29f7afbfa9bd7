import { defaultSeed, randomToken } from '../../../common/system/random.js';
import type { AnyROM } from '../../core/rom.js';
import { type Search, wishForStrangers } from '../../net/client/search.js';
import { newRoomKey, type RoomKey } from '../../net/code.js';
import type { Direct } from '../../net/direct/direct-paths.js';
import { linkThrough, type OnlinePage, specFor } from '../../net/link.js';
import { Hasher } from '../../state/index.js';
import type { Mounted } from './mounted.js';
import type { Way } from './online-entries.js';
import { newClaim } from './online-identity.js';
import { RoomPage } from './online-room.js';
import { SearchPage } from './online-search.js';

/** The parts of an address's query that are about a room. */
const ROOM_PARAMETERS = ['game', 'room', 'relay', 'name', 'spectate'];

/**
 * Lets a mounted game play online. The address says what it shows: a room, or else a game to play alone.
 * It moves between those without loading the page again, since the page's server may be the very thing that is down.
 */
export function goOnline(mounted: Mounted, built: OnlinePage, direct?: Direct): Record<Way, () => void> {
  const { setup, signal } = mounted;
  const { rom, ownsPage, seed, settings } = setup;
  const relay = built.relay && new URL(built.relay, location.href).href;
  let shownAddress = location.href;

  /** A site may hold other games, and the link may be for one of those. */
  function hasRoom(address: string): boolean {
    const query = new URL(address).searchParams;
    return query.has('room') && (ownsPage || query.get('game') === rom.name);
  }

  /** The address without its room. A site may need the rest of its query to find the page. */
  function home(): string {
    const url = Object.assign(new URL(location.href), { hash: '' }, ownsPage && { search: '' });
    if (url.searchParams.has('room')) for (const name of ROOM_PARAMETERS) url.searchParams.delete(name);
    return url.href;
  }

  function show(): void {
    shownAddress = location.href;
    const exits = { reopen: show, playAlone, ...(relay && { newRoom, quickMatch }) };
    if (hasRoom(shownAddress))
      mounted.show(() => new RoomPage(setup, { ...built, relay, direct, home: home() }, exits));
    else mounted.playAlone();
  }

  function go(address: string): void {
    if (address !== location.href) history.pushState(null, '', address);
    show();
  }

  function playAlone(): void {
    go(home());
  }

  function newRoom(): void {
    go(prepareRoom());
  }

  function quickMatch(): void {
    const wish = wishForStrangers(rom, built.digest, settings);
    showSearch().waitForStrangers(wish);
  }

  function joinWithCode(): void {
    showSearch().askForCode();
  }

  function showSearch(): SearchPage {
    return mounted.show(() => new SearchPage(setup, relay!, { enter, cancel: playAlone }));
  }

  function enter(search: Search): void {
    const create = search.choicesFor(defaultSeed(rom));
    if (create) newClaim(search.found!.room, { create });
    go(linkTo(search.found!));
  }

  /** Chooses a new room and returns its link. The room is created when this tab connects, also after a reload. */
  function prepareRoom(): string {
    const [key, create] = [newRoomKey(randomToken), { seed: seed ?? defaultSeed(rom), settings }];
    // This throws for a game that has one seat.
    specFor(rom, create);
    newClaim(key.room, { create });
    return linkTo(key);
  }

  function linkTo({ room, token }: RoomKey): string {
    // Where the relay serves the page, the link need not name it, and its QR code is easier to scan.
    const servesPage = location.href.startsWith(relay!.replace(/^ws/, 'http'));
    return linkThrough(home(), { game: rom.name, room, token, page: home(), relay: servesPage ? undefined : relay });
  }

  // A link that differs only after its # does not load the page again, and neither does the back button.
  const followAddress = (): void => {
    if (location.href !== shownAddress && [location.href, shownAddress].some(hasRoom)) show();
  };
  for (const type of ['hashchange', 'popstate']) addEventListener(type, followAddress, { signal });
  if (ownsPage && relay && new URLSearchParams(location.search).has('host'))
    history.replaceState(null, '', prepareRoom());
  if (hasRoom(location.href)) show();
  return { newRoom, quickMatch, joinWithCode };
}

/** A site's bundler knows no digest of the cartridge's source, so this stands in. The match's hashes catch what it misses. */
export function digestOfRom({ id, version, startup, custom }: AnyROM): string {
  const hasher = new Hasher();
  hasher.text(`${id} ${version} ${startup} ${custom}`);
  return hasher.finish();
}
