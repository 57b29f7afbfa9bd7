import type { Key } from '../../../inputs/keys.js';
import type { Send } from '../../play/display.js';
import type { Motion } from './decoder.js';

/** Seconds. Systems wait up to 0.66 s before the first repeat, and then send one at least every 0.1 s. */
const FIRST_REPEAT = 0.7;
const NEXT_REPEAT = 0.17;
/** A longer gap between two polls means that this process stalled, so repeats may be waiting unread. */
const STALL = 0.08;
const ARROWS: readonly Key[] = ['up', 'down', 'left', 'right'];

interface Hold {
  /** How many times the terminal has sent the key since it went down. */
  heard: number;
  until: number;
}

/**
 * Infers key releases in a terminal that does not report them. A key counts as held while it keeps repeating.
 *
 * A key that comes a second time may be its first repeat or a second tap. A repeat has another close
 * behind it, so if none follows it was a tap, and is passed on then.
 */
export class KeyHolds {
  readonly #send: Send;
  readonly #holds = new Map<Key, Hold>();
  /** Only the newest key repeats. */
  #newest: Key | undefined;
  /** A terminal may accept the request for releases and send none, so it is trusted only once it has sent one. */
  #sendsReleases = false;
  #polledAt = 0;

  constructor(send: Send) {
    this.#send = send;
  }

  hear(key: Key, motion: Motion, now: number): void {
    if (motion === 'release') {
      this.#sendsReleases = true;
      this.#release(key);
      return;
    }
    const hold = this.#holds.get(key);
    if (hold && (motion === 'repeat' || key === this.#newest)) {
      hold.heard += motion === 'repeat' ? 2 : 1;
      hold.until = now + NEXT_REPEAT;
    } else {
      this.#press(key, now);
      this.#newest = key;
    }
  }

  /** For the menu, where every repeat of an arrow counts and nothing is held. A key that is held already stays so. */
  tap(key: Key, motion: Motion, now: number): void {
    if (motion === 'release' || this.#holds.has(key)) this.hear(key, motion, now);
    else if (motion !== 'repeat' || ARROWS.includes(key))
      for (const down of [true, false]) this.#send({ type: 'key', key, down });
  }

  poll(now: number): void {
    const gap = now - this.#polledAt;
    this.#polledAt = now;
    if (this.#sendsReleases || gap > STALL) {
      for (const hold of this.#holds.values()) hold.until = Math.max(hold.until, now + STALL / 2);
      return;
    }
    for (const [key, { heard, until }] of [...this.#holds]) {
      if (now < until) continue;
      if (heard === 2) this.#press(key, until - NEXT_REPEAT);
      else this.#release(key);
    }
  }

  /** Forgets every key. Call it when the game has been told that all keys are up. */
  clear(): void {
    this.#holds.clear();
  }

  #press(key: Key, now: number): void {
    this.#release(key);
    this.#holds.set(key, { heard: 1, until: now + FIRST_REPEAT });
    this.#send({ type: 'key', key, down: true });
  }

  #release(key: Key): void {
    if (this.#holds.delete(key)) this.#send({ type: 'key', key, down: false });
  }
}
