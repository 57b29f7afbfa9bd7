// Who this player is online: their name, and their claim to a seat. A frame may forbid storage, so nothing depends on it.
import { randomToken } from '../../../common/system/random.js';
import type { RoomSpec } from '../../net/protocol.js';

const NAME_KEY = 'rcade name';
const SEAT_KEY = 'rcade seat';

/** What a tab needs in order to get its seat back. */
export interface SeatClaim {
  readonly room: string;
  readonly secret: string;
  /** Set while this tab's own room has not started, so that the room can be created again. */
  readonly create?: RoomSpec;
  /** The relay has let this tab in before. */
  readonly admitted?: boolean;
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

/** A reloaded or duplicated tab has its own claim still. A new tab takes over that of a tab that was closed. */
export function claimSeat(room: string): SeatClaim {
  const own = read<SeatClaim>('sessionStorage', `${SEAT_KEY} ${room}`);
  const released = read<SeatClaim>('localStorage', SEAT_KEY);
  const claim = own ?? (released?.room === room ? released : { room, secret: randomToken() });
  if (released?.secret === claim.secret) write('localStorage', SEAT_KEY, null);
  keepSeat(claim);
  return claim;
}

export function keepSeat(claim: SeatClaim): void {
  write('sessionStorage', `${SEAT_KEY} ${claim.room}`, claim);
}

/** Leaves the claim for the next tab that opens the room's link. Call it when this tab closes. */
export function releaseSeat(claim: SeatClaim): void {
  write('localStorage', SEAT_KEY, claim);
}

function read<T>(store: StoreName, key: string): T | undefined {
  try {
    return JSON.parse(window[store].getItem(key) ?? 'null') ?? (memory.get(key) as T | undefined);
  } catch {
    return memory.get(key) as T | undefined;
  }
}

function write(store: StoreName, key: string, value: unknown): void {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {
    memory.set(key, value);
  }
}
