import { UserError } from '../../../common/errors.js';
import type { AnyROM } from '../../core/rom.js';
import type { Settings } from '../../core/types.js';
import { parseCode, type RoomKey } from '../code.js';
import { type RoomChoices, socketAddress, specFor } from '../link.js';
import { type PeerMessage, PROTOCOL, type RelayMessage, type Wish } from '../protocol.js';
import { type Ending, hearRelay, type RelayClient } from './connection.js';

export function wishForCode(text: string): Wish {
  return { protocol: PROTOCOL, ...parseCode(text) };
}

/** Strangers meet if they have the same build of a game, and the same settings. */
export function wishForStrangers(rom: AnyROM, digest: string, chosen?: Settings): Wish {
  const { seats, settings } = specFor(rom, { seed: '', settings: chosen });
  return { protocol: PROTOCOL, room: `queue-${digest.slice(0, 16)}`, game: rom.name, digest, seats, settings };
}

/** Asks a relay which room to enter: the one with a code, or a new one with strangers. */
export class Search implements RelayClient {
  /** The room, and how many players were sent to it. */
  found: (RoomKey & { readonly players: number }) | undefined;
  ending: Ending | undefined;
  /** How many are waiting, and in how many seconds their match begins. */
  waiting: { readonly players: number; readonly seconds: number | null } | undefined;
  readonly wish: Wish;
  #send: ((text: string) => void) | undefined;

  constructor(wish: Wish) {
    this.wish = wish;
  }

  get wasAdmitted(): boolean {
    return this.waiting !== undefined;
  }

  addressAt(relay: string): string {
    return socketAddress({ room: this.wish.room, page: relay }) + ('code' in this.wish ? '&guess' : '');
  }

  /** Each of the strangers is ready to create their room, and the first to arrive does. */
  choicesFor(seed: string): RoomChoices | undefined {
    return 'code' in this.wish ? undefined : { seed, settings: this.wish.settings, players: this.found?.players };
  }

  connected(send: (text: string) => void): void {
    this.#send = send;
    this.#sendMessage('seek', this.wish);
  }

  disconnected(): void {
    this.#send = undefined;
  }

  receive(text: string): void {
    if (!this.ending) hearRelay(this, text, (message) => this.#hear(message));
  }

  stop(ending: Ending): void {
    this.ending ??= ending;
  }

  #hear(message: RelayMessage): void {
    if (message[0] === 'waiting') {
      this.waiting = { players: message[1], seconds: message[2] };
      this.#sendMessage('ping', 0, 0);
    } else if (message[0] === 'found') {
      this.found = { room: message[1], token: message[2], players: message[3] };
      this.stop({ ok: true });
    } else if (message[0] === 'refused') {
      this.stop({ ok: false, code: message[2] ?? 'mismatch', reason: message[1] });
    } else {
      throw new UserError(`a ${message[0]} message was out of place.`);
    }
  }

  #sendMessage(...message: PeerMessage): void {
    this.#send?.(JSON.stringify(message));
  }
}
