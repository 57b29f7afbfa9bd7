/** Seconds by which a corrected past may move a sound while it still counts as the one that was heard. */
const NEAR = 0.1;
/** Seconds for which heard sounds are remembered. A sound that turns up further back stays silent. */
const MEMORY = 60;

interface Heard {
  readonly sound: string;
  tick: number;
  /** False while the tick is waiting to be run again. */
  confirmed: boolean;
}

/**
 * Decides which of the sounds that a game asks for are new, though its ticks run many times.
 *
 * A jump sounds on tick 100. A rollback to 90 runs 100 again, and the jump it asks for is matched with the
 * one that was heard, so it stays silent. If the corrected past also has a coin on 95, nothing matches that, so it plays.
 */
export class Cues {
  readonly #near: number;
  readonly #memory: number;
  #heard: Heard[] = [];
  #next = 0;
  #silentBefore = 0;

  constructor(framerate: number) {
    this.#near = NEAR * framerate;
    this.#memory = MEMORY * framerate;
  }

  /** After a seek, what came before this tick is over, and what comes after it will be heard again. */
  startAt(tick: number): void {
    this.#heard = [];
    this.#next = this.#silentBefore = tick;
  }

  /** A tick has been run. Returns those of its sounds that should play now. */
  fresh(tick: number, sounds: readonly string[]): string[] {
    if (tick < this.#next) for (const heard of this.#heard) heard.confirmed &&= heard.tick < tick;
    this.#next = tick + 1;
    this.#silentBefore = Math.max(this.#silentBefore, tick - this.#memory);
    if (sounds.length === 0 || tick < this.#silentBefore) return [];
    while (this.#heard[0] && this.#heard[0].tick < this.#silentBefore) this.#heard.shift();
    return sounds.filter((sound) => {
      const known = this.#heard.find(
        (it) => !it.confirmed && it.sound === sound && Math.abs(it.tick - tick) <= this.#near,
      );
      if (known) Object.assign(known, { tick, confirmed: true });
      else this.#heard.push({ sound, tick, confirmed: true });
      return !known;
    });
  }
}
