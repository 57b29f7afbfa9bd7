import { gameCall } from './game-call.js';
import type { Seats } from './seats.js';
import type { Flags, Player } from './types.js';

const PARTS = ['actions', 'held', 'released', 'sticks'] as const;

/**
 * The input as game code sees it. A player always shows the present tick, so a game may keep one in its state. So do
 * `held` and its like if `startup` asks for them. Later they are values, so that `last = ram.held` remembers a tick.
 */
export class LiveInput {
  readonly players: readonly Player[];
  /** The objects that follow the input, under the names that checkpoints know them by. */
  readonly named: [string, object][] = [];
  readonly #any: () => Flags;

  constructor(seats: () => Seats) {
    this.#any = this.#part('ram.any', () => seats().any);
    const players = seats().players.map((_, index) => {
      const [name, player] = [`ram.players[${index}]`, (): Player => seats().players[index]!];
      const parts = PARTS.map((part) => [part, this.#part(`${name}.${part}`, () => player()[part])] as const);
      return this.#following(name, player, Object.fromEntries(parts));
    });
    this.players = Object.freeze(players);
    this.named.push(['ram.players', this.players]);
  }

  /** In an order that is the same for every run of a ROM. */
  get objects(): object[] {
    return this.named.map(([, object]) => object);
  }

  get any(): Flags {
    return this.#any();
  }

  #part<T extends object>(name: string, present: () => T): () => T {
    const following = this.#following(name, present);
    return () => (gameCall.current?.phase === 'startup' ? following : present());
  }

  /** An object with the same fields as the one that `present` gives. It is not frozen, so it is never taken for a constant. */
  #following<T extends object>(name: string, present: () => T, getters: Record<string, () => unknown> = {}): T {
    const view = {};
    for (const [key, { enumerable, set }] of Object.entries(Object.getOwnPropertyDescriptors(present()))) {
      Object.defineProperty(view, key, {
        get: Object.hasOwn(getters, key) ? getters[key] : () => present()[key as keyof T],
        set: set && ((value) => Reflect.set(present(), key, value)),
        enumerable,
        configurable: true,
      });
    }
    this.named.push([name, Object.preventExtensions(view)]);
    return view as T;
  }
}
