import { type Binding, bindingsOfPad, type Key } from './keys.js';
import type { Row } from './row.js';

interface Button {
  readonly key: Key;
  readonly pad?: number;
  readonly touch?: boolean;
}

/** Turns the buttons of a keyboard, a mouse and pads into rows. An action is down while any of its buttons is. */
export class Keyboard {
  /** These may be changed while keys are down. */
  bindings: readonly Binding[];
  players: number;
  /** A touch screen's buttons are labelled with their actions, so a player's rebinding leaves them as they are. */
  touchBindings: readonly Binding[];
  readonly #down = new Map<string, Button>();

  constructor(bindings: readonly Binding[], players: number) {
    this.bindings = this.touchBindings = bindings;
    this.players = players;
  }

  binds(key: Key): boolean {
    const standIns = key.startsWith('pad-') ? bindingsOfPad(this.bindings, 1) : [];
    return [this.bindings, standIns].some((bindings) => bindings.some((binding) => binding.key === key));
  }

  /** The rows that this change makes: none for a key repeat, or for a second key of the same action. */
  set({ key, down, pad, touch }: Button & { readonly down: boolean }, tick: number): Row[] {
    const before = this.#heldActions();
    const id = `${pad} ${key} ${touch}`;
    if (down) this.#down.set(id, { key, pad, touch });
    else this.#down.delete(id);
    return rowsBetween(before, this.#heldActions(), tick);
  }

  /** Releases the keyboard's and the mouse's buttons. Pads keep reporting without the focus, so theirs stay down. */
  blur(tick: number): Row[] {
    return [...this.#down.values()].flatMap((button) =>
      button.pad === undefined ? this.set({ ...button, down: false }, tick) : [],
    );
  }

  /** The rows that make a table agree with the buttons as they are now, from `tick` on. */
  reconcile(table: Iterable<Row>, tick: number): Row[] {
    return rowsBetween(downBy(table, tick), this.#heldActions(), tick);
  }

  #heldActions(): Held {
    const held = [...this.#down.values()].flatMap(({ key, pad, touch }) => {
      const all = touch ? this.touchBindings : this.bindings;
      const bindings = pad === undefined ? all : bindingsOfPad(all, (pad % this.players) + 1);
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
