import { quote, UserError } from '../../common/errors.js';
import type { AnyROM } from '../core/rom.js';
import type { Settings } from '../core/types.js';
import type { IceServer } from './ice.js';
import type { RoomSpec } from './protocol.js';

/** The parts of a link to a room. */
export interface Invitation {
  readonly game: string;
  readonly room: string;
  readonly token: string;
  /** Where a browser finds the game's page. */
  readonly page: string;
  /** The relay's address. Default: the page's address, so that a link keeps working through a tunnel or a proxy. */
  readonly relay?: string;
}

/** The room is in the query, for a proxy to route by. The token is in the fragment, which no proxy sees or logs. */
export function linkOf({ game, room, token, page, relay }: Invitation): string {
  const search = new URLSearchParams({ game, room, ...(relay && { relay }) });
  return Object.assign(new URL(page), { search: `${search}`, hash: token }).href;
}

/** `advice` is what to tell the player if the link is incomplete. */
export function parseLink(link: string, advice = 'Copy the whole link again.'): Invitation {
  const url = urlOf(link);
  const [game, room, relay] = ['game', 'room', 'relay'].map((name) => url.searchParams.get(name) ?? undefined);
  const token = url.hash.slice(1);
  if (game && room && token.length >= 22) return { game, room, token, relay, page: url.href };
  const missing = !game
    ? 'it names no game'
    : !room
      ? 'it names no room'
      : `the part after # is ${token ? 'cut short' : 'missing'}`;
  throw new UserError(`this link is incomplete: ${missing}. ${advice}`);
}

/** If a link cannot be opened on any other device, says why. */
export function whyLinkIsLocal(link: string): string | undefined {
  const { protocol, hostname, searchParams } = urlOf(link);
  const relay = searchParams.get('relay');
  if (!/^(http|ws)s?:$/.test(protocol)) return 'the page is a file on this device';
  if (/^(127\.[\d.]+|\[::1?\]|0\.0\.0\.0|(.+\.)?localhost)$/.test(hostname))
    return `${hostname} means this device itself`;
  return relay ? whyLinkIsLocal(relay) : undefined;
}

/** Double quotes keep the link whole in every shell. cmd.exe does not know single quotes, and would split it at `&`. */
export function joinCommand(link: string): string {
  return `rcade join "${link}"`;
}

export function socketAddress({ room, page, relay = page }: Pick<Invitation, 'room' | 'page' | 'relay'>): string {
  const url = urlOf(relay);
  if (!/^(http|ws)s?:$/.test(url.protocol))
    throw new UserError(`a relay's address starts with http, https, ws or wss, not ${quote(url.protocol)}.`);
  return `${url.protocol.replace('http', 'ws')}//${url.host}${url.pathname}?${new URLSearchParams({ room })}`;
}

export function urlOf(address: string): URL {
  try {
    return new URL(address.trim());
  } catch {
    throw new UserError(`${quote(address)} is not an address such as http://example.com:7870/.`);
  }
}

/** An invitation through another page, such as a store's. That page's own query is kept, since it may be what finds the game. */
export function linkThrough(page: string, invitation: Invitation): string {
  const url = new URL(linkOf({ ...invitation, page }));
  for (const [name, value] of urlOf(page).searchParams) url.searchParams.append(name, value);
  return url.href;
}

/** The address of a relay that is at the root of the page's own site, wherever that turns out to be. */
export const OWN_SITE = '/';

/** What a page that can play online is told when it is built. */
export interface OnlinePage {
  readonly digest: string;
  /** Without it, the page can only enter a room on the server that it came from. */
  readonly relay?: string;
  /** Where an invitation leads, such as the game's store page. Default: the page itself. */
  readonly url?: string;
  /** Without it, players never connect to each other. */
  readonly ice?: readonly IceServer[];
}

export interface RoomChoices {
  readonly seed: string;
  readonly settings?: Settings;
  readonly players?: number;
  readonly maxLate?: number;
  readonly ticks?: number;
}

export function specFor(
  rom: AnyROM,
  { seed, settings, players = rom.players, maxLate = 3, ticks }: RoomChoices,
): RoomSpec {
  if (rom.players < 2)
    throw new UserError(`${rom.name} has one seat. To play online, its ROM needs "players" above 1.`);
  if (players > rom.players) throw new UserError(`${rom.name} has ${rom.players} seats, not ${players}.`);
  const { framerate, actions } = rom;
  return {
    seed,
    settings: { ...rom.settings, ...settings },
    framerate,
    actions,
    seats: players,
    maxLate,
    ticks: ticks ?? null,
  };
}
