import type { OwnRow } from '../protocol.js';
import { BEFORE_ALL, isDirectEvent, MAX_ROWS, MAX_VALUE, nextPlace, type PacketRow } from './packet.js';

/** Seconds for which a row is repeated. */
const RECENT = 0.15;

/** This peer's own newest rows. Every packet has them all, so the next packet makes up for a lost one. */
export class RecentRows {
  #recent: { readonly row: PacketRow; readonly sentAt: number }[] = [];
  #last = BEFORE_ALL;

  /** Adds the rows that are going to the relay now, and returns the rows for a packet. */
  update(sent: readonly OwnRow[], now: number): PacketRow[] {
    for (const [tick, event, value] of sent) {
      if (!isDirectEvent(event)) continue;
      this.#last = nextPlace(this.#last, tick);
      if (value.length <= MAX_VALUE) this.#recent.push({ row: [tick, this.#last.order, event, value], sentAt: now });
    }
    this.#recent = this.#recent.filter(({ sentAt }) => now - sentAt < RECENT).slice(-MAX_ROWS);
    return this.#recent.map(({ row }) => row);
  }
}
