import type { Seats } from './seats.js';
import type { Flags, Player } from './types.js';

const PARTS = ['actions', 'held', 'released', 'sticks'] as const;

/** The input as game code sees it. These objects always show the present tick, so a game may keep them in its state. */
export class LiveInput {
  readonly players: readonly Player[];
  readonly any: Flags;
  /** All of the objects, in an order that is the same for every run of a ROM. */
  readonly objects: object[] = [];

  constructor(seats: () => Seats) {
    this.any = this.#following(() => seats().any);
    const players = seats().players.map((_, index) => {
      const player = (): Player => seats().players[index]!;
      const parts = PARTS.map((name) => {
        const part = this.#following(() => player()[name]);
        return [name, () => part] as const;
      });
      return this.#following(player, Object.fromEntries(parts));
    });
    this.players = Object.freeze(players);
    this.objects.push(this.players);
  }

  /** The same objects, under the names that checkpoints know them by. */
  get named(): [string, object][] {
    const ofPlayers = this.players.flatMap((player, index): [string, object][] => [
      [`ram.players[${index}]`, player],
      ...PARTS.map((part): [string, object] => [`ram.players[${index}].${part}`, player[part]]),
    ]);
    return [['ram.any', this.any], ['ram.players', this.players], ...ofPlayers];
  }

  /** An object with the same fields as the one that `present` gives. It is not frozen, so it is never taken for a constant. */
  #following<T extends object>(present: () => T, getters: Record<string, () => unknown> = {}): T {
    const view = {};
    for (const [key, { enumerable, set }] of Object.entries(Object.getOwnPropertyDescriptors(present()))) {
      Object.defineProperty(view, key, {
        get: Object.hasOwn(getters, key) ? getters[key] : () => present()[key as keyof T],
        set: set && ((value) => Reflect.set(present(), key, value)),
        enumerable,
        configurable: true,
      });
    }
    this.objects.push(Object.preventExtensions(view));
    return view as T;
  }
}
