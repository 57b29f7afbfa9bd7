import { type Binding, bindingsOfPad, type Key } from './keys.js';
import type { Row } from './row.js';

/** Turns the buttons of a keyboard, a mouse and pads into rows. An action is down while any of its buttons is. */
export class Keyboard {
  /** These may be changed while keys are down. */
  bindings: readonly Binding[];
  players: number;
  readonly #down = new Map<string, { readonly key: Key; readonly pad: number | undefined }>();

  constructor(bindings: readonly Binding[], players: number) {
    this.bindings = bindings;
    this.players = players;
  }

  binds(key: Key): boolean {
    return this.bindings.some((binding) => binding.key === key);
  }

  /** The rows that this change makes: none for a key repeat, or for a second key of the same action. */
  set({ key, down, pad }: { readonly key: Key; readonly down: boolean; readonly pad?: number }, tick: number): Row[] {
    const before = this.#heldActions();
    if (down) this.#down.set(`${pad} ${key}`, { key, pad });
    else this.#down.delete(`${pad} ${key}`);
    return rowsBetween(before, this.#heldActions(), tick);
  }

  /** Releases the keyboard's and the mouse's buttons. Pads keep reporting without the focus, so theirs stay down. */
  blur(tick: number): Row[] {
    return [...this.#down.values()].flatMap(({ key, pad }) =>
      pad === undefined ? this.set({ key, down: false }, tick) : [],
    );
  }

  /** The rows that make a table agree with the buttons as they are now, from `tick` on. */
  reconcile(table: Iterable<Row>, tick: number): Row[] {
    return rowsBetween(downBy(table, tick), this.#heldActions(), tick);
  }

  #heldActions(): Held {
    const held = [...this.#down.values()].flatMap(({ key, pad }) => {
      const bindings = pad === undefined ? this.bindings : bindingsOfPad(this.bindings, (pad % this.players) + 1);
      return bindings.filter((binding) => binding.key === key);
    });
    return new Map(held.map(({ player, action }) => [`${player} ${action}`, { player, value: action }]));
  }
}

type Held = Map<string, Pick<Row, 'player' | 'value'>>;

function rowsBetween(before: Held, after: Held, tick: number): Row[] {
  const rows: Row[] = [];
  for (const [id, { player, value }] of before)
    if (!after.has(id)) rows.push({ tick, player, event: 'release', value });
  for (const [id, { player, value }] of after) if (!before.has(id)) rows.push({ tick, player, event: 'press', value });
  return rows;
}

/**
 * The actions that are down after this tick's rows, except those that a later row, such as a script's, will release.
 */
function downBy(table: Iterable<Row>, tick: number): Held {
  const held: Held = new Map();
  for (const row of table) {
    const id = `${row.player} ${row.value}`;
    if (row.event === 'press' && row.tick <= tick) held.set(id, row);
    if (row.event === 'release') held.delete(id);
    if (row.event === 'leave') for (const [other, { player }] of held) if (player === row.player) held.delete(other);
  }
  return held;
}
