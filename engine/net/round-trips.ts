/** How many round trips are remembered. */
const RECENT = 12;

/** The latest round trips of a path, in seconds. */
export class RoundTrips {
  #trips: number[] = [];

  get typical(): number {
    return [...this.#trips].sort((a, b) => a - b)[this.#trips.length >> 1] ?? 0;
  }

  get quickest(): number {
    return Math.min(...this.#trips);
  }

  add(trip: number): void {
    this.#trips = [...this.#trips.slice(1 - RECENT), trip];
  }
}
