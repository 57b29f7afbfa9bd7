import { quote } from '../../../common/errors.js';
import type { Steps } from '../../../common/steps.js';
import { isFailure } from '../../core/cartridge-error.js';
import type { Effect, SaveGame } from '../../core/effects.js';
import type { Machine } from '../../core/machine.js';
import type { RamOptions } from '../../core/ram.js';
import { WorkQueue } from '../../core/work-queue.js';
import { machineAt } from '../../replay/saved-game.js';
import type { SavedGames } from './saved-games.js';

/** Seconds between two looks at the slots that other copies of the game have filled. */
const LOOK_INTERVAL = 1;
const NOT_SAVED = 'The game could not be saved:';

export interface KeeperServices {
  now(): number;
  notify(message: string): void;
}

/** Connects a run with the player's saved games: their names enter as `slots` rows, and the game saves and loads them. */
export class SlotKeeper {
  readonly games: SavedGames;
  /** The saves that are being written, by slot. */
  readonly queue: WorkQueue;
  readonly #services: KeeperServices;
  /** The run that is the player's own, and the names that it was last given. */
  #told: { readonly machine: Machine; readonly names: string; readonly time: number } | undefined;

  constructor(games: SavedGames, services: KeeperServices) {
    this.games = games;
    this.#services = services;
    this.queue = new WorkQueue(services.now);
  }

  /** Call this on every frame of the player's own play, with the tick that runs next. */
  follow(machine: Machine, tick: number): void {
    const time = this.#services.now();
    const told = this.#told?.machine === machine ? this.#told : undefined;
    if (told && time - told.time < LOOK_INTERVAL) return;
    const names = JSON.stringify([...new Set([...this.games.slots(), ...this.queue.names])].sort());
    this.#told = { machine, names, time };
    if (names === told?.names) return;
    const { ram } = machine;
    const held = JSON.stringify(ram.savedGames);
    // If the RAM is on another tick, what this one holds is not known.
    const isKnown = ram.ticks === tick || names === '[]';
    if (held !== names || !isKnown) ram.inputs.insert({ tick, event: 'slots', value: names });
  }

  /** Call this when the run stops being the player's own. */
  leave(): void {
    this.#told = undefined;
  }

  /** For the outbox. A `save` gets the state of its tick, and a `load` stops the run on this tick if it may load. */
  prepare(effect: Effect, { ram, world, timeline }: Machine, mayLoad: boolean): Effect | undefined {
    if (effect.kind === 'event') return effect;
    if (effect.kind === 'load') {
      if (!mayLoad || timeline.limit === ram.ticks) return undefined;
      timeline.limit = ram.ticks;
      return effect;
    }
    try {
      return { ...effect, checkpoint: world.checkpointOf(timeline.snapshot()) };
    } catch (error) {
      this.#report(error, NOT_SAVED);
      return undefined;
    }
  }

  save({ slot, checkpoint }: SaveGame): void {
    if (checkpoint) this.queue.add(slot, this.#store(slot, checkpoint));
  }

  /** The run that starts from a slot. If it cannot be opened, the player is told, and the stopped run goes on. */
  async load({ ram, timeline }: Machine, slot: string, history?: RamOptions['history']): Promise<Machine | undefined> {
    this.queue.finish();
    try {
      return machineAt(ram.rom, await this.games.load(slot), history);
    } catch (error) {
      timeline.limit = Infinity;
      this.#report(error, `The saved game ${quote(slot)} cannot be opened, and is kept as it is:`);
      return undefined;
    }
  }

  *#store(slot: string, checkpoint: Steps<Uint8Array>): Steps<void> {
    const advice = `The saved game ${quote(slot)} lasts only until the game is closed.`;
    try {
      this.games.save(slot, yield* checkpoint).catch((error) => this.#report(error, advice));
    } catch (error) {
      this.#report(error, NOT_SAVED);
    }
  }

  #report(error: unknown, what: string): void {
    if (!isFailure(error)) throw error;
    this.#services.notify(`${what} ${error.message}`);
  }
}
