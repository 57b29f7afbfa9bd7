// Who this player is online: their name, and their claims to seats. A frame may forbid storage, so nothing depends on it.
import { randomToken } from '../../../common/system/random.js';
import type { Ending } from '../../net/client/connection.js';
import type { RoomChoices } from '../../net/link.js';
import { openStorage } from './local-storage.js';

const NAME_KEY = 'rcade name';
const SEATS_KEY = 'rcade seats';
/** How many rooms a browser remembers. */
const MAX_CLAIMS = 30;

/** What a browser needs in order to get its seat back. */
export interface SeatClaim {
  readonly room: string;
  readonly secret: string;
  /** Set while this player's own room has not started, so that the room can be created again. */
  readonly create?: RoomChoices;
  /** The player was in the room, and has not left it, so a relay that does not answer is worth waiting for. */
  readonly admitted?: boolean;
  /** The name that the player has typed in this room. It wins over the one in the link. */
  readonly name?: string;
  /** Why the room is over, if it is. Its relay may be gone too, and unable to say so. */
  readonly ending?: Ending;
  /** It belongs to one tab, and not to the whole browser. */
  readonly isTabOnly?: boolean;
}

type StoreName = 'localStorage' | 'sessionStorage';

/** What was written since the page loaded, for a frame without storage. */
const memory = new Map<string, unknown>();

export function rememberedName(): string | undefined {
  return read<string>('localStorage', NAME_KEY);
}

export function rememberName(name: string): void {
  write('localStorage', NAME_KEY, name);
}

/** All the tabs of a browser are one player, except one that has a claim of its own. A spectator's tab always has. */
export function claimSeat(room: string, spectate: boolean): SeatClaim {
  const claims = [...claimsIn('sessionStorage'), ...(spectate ? [] : claimsIn('localStorage'))];
  return claims.find((claim) => claim.room === room) ?? newClaim(room, { isTabOnly: spectate });
}

export function newClaim(room: string, fields: Partial<SeatClaim>): SeatClaim {
  return keepClaim({ room, secret: randomToken(), ...fields });
}

export function keepClaim(claim: SeatClaim): SeatClaim {
  const store = claim.isTabOnly ? 'sessionStorage' : 'localStorage';
  write(store, SEATS_KEY, [...claimsIn(store).filter(({ room }) => room !== claim.room), claim].slice(-MAX_CLAIMS));
  return claim;
}

function claimsIn(store: StoreName): SeatClaim[] {
  return read<SeatClaim[]>(store, SEATS_KEY) ?? [];
}

function read<T>(store: StoreName, key: string): T | undefined {
  const unstored = memory.get(store + key) as T | undefined;
  try {
    return unstored ?? JSON.parse(openStorage(store).getItem(key) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

function write(store: StoreName, key: string, value: unknown): void {
  try {
    openStorage(store).setItem(key, JSON.stringify(value));
    memory.delete(store + key);
  } catch {
    memory.set(store + key, value);
  }
}
