import type { SoundRequest } from './options.js';

/** A rollback may move a sound by this many seconds, and it still counts as the sound that was already played. */
const MAX_SHIFT = 0.1;
/** Played sounds are remembered for this many seconds. A new sound that is older than that is not played. */
const MAX_AGE = 60;

interface PlayedSound {
  readonly name: string;
  tick: number;
  /** False from a rollback until the game asks for the sound again. */
  confirmed: boolean;
}

/**
 * Makes sure that each sound plays once, although a rollback runs its tick again.
 *
 * Say a jump is played on tick 100. A rollback to 90 runs tick 100 again, and the game asks for the jump again. It matches
 * the one that was played, so it is dropped. If the game now also asks for a coin on tick 95, nothing matches, so it plays.
 * Sounds match by name alone, because a rollback often changes a random pitch or volume.
 */
export class SoundDeduplicator {
  readonly #maxShift: number;
  readonly #maxAge: number;
  #played: PlayedSound[] = [];
  #nextTick = 0;
  #silentBefore = 0;

  constructor(framerate: number) {
    this.#maxShift = MAX_SHIFT * framerate;
    this.#maxAge = MAX_AGE * framerate;
  }

  /** Call this after a seek. Sounds before this tick are never played, and those from it on are played again. */
  startAt(tick: number): void {
    this.#played = [];
    this.#nextTick = this.#silentBefore = tick;
  }

  /** Call this after every tick. Returns those of the tick's sounds that have not been played yet. */
  newSounds(tick: number, requests: readonly SoundRequest[]): SoundRequest[] {
    if (tick < this.#nextTick) for (const played of this.#played) played.confirmed &&= played.tick < tick;
    this.#nextTick = tick + 1;
    this.#silentBefore = Math.max(this.#silentBefore, tick - this.#maxAge);
    if (requests.length === 0 || tick < this.#silentBefore) return [];
    while (this.#played[0] && this.#played[0].tick < this.#silentBefore) this.#played.shift();
    return requests.filter(({ name }) => {
      const match = this.#played.find(
        (played) => !played.confirmed && played.name === name && Math.abs(played.tick - tick) <= this.#maxShift,
      );
      if (match) Object.assign(match, { tick, confirmed: true });
      else this.#played.push({ name, tick, confirmed: true });
      return !match;
    });
  }
}
