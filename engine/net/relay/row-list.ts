import type { LogRow } from '../protocol.js';

/** The part of a match's log that the relay still has. Rows keep their numbers when those before them are dropped. */
export class RowList {
  /** The number of the first row that is kept. */
  first = 0;
  /** Each row is kept as JSON, since it is sent far more often than it is read. */
  #texts: string[] = [];
  #ticks: number[] = [];

  /** How many rows the log has ever had. */
  get length(): number {
    return this.first + this.#texts.length;
  }

  at(number: number): string {
    return this.#texts[number - this.first]!;
  }

  from(number: number): string[] {
    return this.#texts.slice(number - this.first);
  }

  /** The lowest tick among the rows from this number on, or Infinity if there are none. */
  earliestFrom(number: number): number {
    return this.#ticks.slice(number - this.first).reduce((a, b) => Math.min(a, b), Infinity);
  }

  /** The number of the first row that a game on this tick needs. Rows come out of order, so it may not need all the rest. */
  firstNeededAt(tick: number): number {
    const index = this.#ticks.findIndex((it) => it >= tick);
    return index < 0 ? this.length : this.first + index;
  }

  push(row: LogRow): void {
    this.#texts.push(JSON.stringify(row));
    this.#ticks.push(row[0]);
  }

  dropBefore(number: number): void {
    this.#texts = this.from(number);
    this.#ticks = this.#ticks.slice(number - this.first);
    this.first = number;
  }
}
