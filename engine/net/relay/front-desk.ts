import { codeOf, type RandomToken, type RoomKey } from '../code.js';
import { LIMITS, PUBLIC_ROOM, Refusal, type Wish } from '../protocol.js';
import { fingerprint } from './fingerprint.js';
import { type Connection, sendMessage } from './peer.js';

/** Seconds between two `waiting` messages. A seeker answers each one, and is dropped after `SILENCE` seconds without. */
const REMINDER = 1;
const SILENCE = 5;

/** A client that is waiting to be told which room to enter. */
export interface Seeker {
  readonly connection: Connection;
  readonly wish: Wish;
  readonly since: number;
  heardAt: number;
  remindedAt: number;
}

export interface DeskServices {
  now(): number;
  readonly randomToken: RandomToken;
  /** An open room. It does not know its own token between a restart and the return of its first peer. */
  findRoom(id: string): { readonly token: string | undefined } | undefined;
}

/** Finds rooms for those who have no link: by a code, or by putting strangers together. It stores nothing. */
export class FrontDesk {
  readonly #services: DeskServices;
  /** One queue for each distinct request, oldest seeker first. */
  readonly #queues = new Map<string, Set<Seeker>>();

  constructor(services: DeskServices) {
    this.#services = services;
  }

  add(connection: Connection, wish: Wish): Seeker {
    if ('code' in wish && !connection.mayGuess)
      throw new Refusal('busy', 'too many codes have been tried from your network. Wait a minute, or use the link.');
    const now = this.#services.now();
    const seeker = { connection, wish, since: now, heardAt: now, remindedAt: -Infinity };
    const key = JSON.stringify(wish);
    const queue = (this.#queues.get(key) ?? new Set()).add(seeker);
    this.#queues.set(key, queue);
    this.#serve(queue, now);
    return seeker;
  }

  remove(seeker: Seeker): void {
    const key = JSON.stringify(seeker.wish);
    const queue = this.#queues.get(key);
    if (!queue?.delete(seeker)) return;
    if (queue.size === 0) this.#queues.delete(key);
    seeker.connection.close();
  }

  update(): void {
    const now = this.#services.now();
    for (const queue of this.#queues.values()) this.#serve(queue, now);
  }

  #serve(queue: Set<Seeker>, now: number): void {
    for (const seeker of queue) if (now - seeker.heardAt > SILENCE) this.remove(seeker);
    const [first, second] = queue;
    if (!first) return;
    const { wish } = first;
    // The wait begins when there is somebody to play with.
    const left = second && !('code' in wish) ? Math.ceil(second.since + LIMITS.gathering - now) : null;
    if ('code' in wish) {
      this.#answerCode([...queue], wish.room, wish.code);
    } else if (queue.size >= wish.seats || (left !== null && left <= 0)) {
      const { randomToken } = this.#services;
      this.#sendTo({ room: PUBLIC_ROOM + randomToken(8), token: randomToken(16) }, [...queue].slice(0, wish.seats));
    }
    for (const seeker of queue) {
      if (now - seeker.remindedAt < REMINDER) continue;
      seeker.remindedAt = now;
      sendMessage(seeker.connection, ['waiting', queue.size, left]);
    }
  }

  #answerCode(seekers: readonly Seeker[], room: string, code: string): void {
    const found = this.#services.findRoom(room);
    const token = found?.token;
    if (found && token === undefined) return;
    if (token !== undefined && fingerprint(codeOf({ room, token }) ?? token) === fingerprint(code)) {
      this.#sendTo({ room, token }, seekers);
      return;
    }
    for (const seeker of seekers) {
      sendMessage(seeker.connection, ['refused', 'no open room has this code. Check it with the host.', 'wrong-token']);
      this.remove(seeker);
    }
  }

  #sendTo(key: RoomKey, seekers: readonly Seeker[]): void {
    for (const seeker of seekers) {
      sendMessage(seeker.connection, ['found', key.room, key.token, seekers.length]);
      this.remove(seeker);
    }
  }
}
