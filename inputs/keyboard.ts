import type { Binding, Key } from './keys.js';
import type { Row } from './row.js';

/** Turns keys going down and up into rows. An action is down while any of its keys is. */
export class Keyboard {
  readonly #bindings: readonly Binding[];
  readonly #down = new Set<Key>();

  constructor(bindings: readonly Binding[]) {
    this.#bindings = bindings;
  }

  binds(key: Key): boolean {
    return this.#bindings.some((binding) => binding.key === key);
  }

  /** A keyboard with other bindings, and the same keys down. */
  rebound(bindings: readonly Binding[]): Keyboard {
    const keyboard = new Keyboard(bindings);
    for (const key of this.#down) if (keyboard.binds(key)) keyboard.#down.add(key);
    return keyboard;
  }

  /** The rows that this change makes: none for a key repeat, or for a second key of the same action. */
  set(key: Key, down: boolean, tick: number): Row[] {
    const before = this.#heldActions();
    if (down) this.#down.add(key);
    else this.#down.delete(key);
    return rowsBetween(before, this.#heldActions(), tick);
  }

  /** The rows that make a table agree with the keys as they are now, from `tick` on. */
  reconcile(table: Iterable<Row>, tick: number): Row[] {
    return rowsBetween(downBy(table, tick), this.#heldActions(), tick);
  }

  #heldActions(): Held {
    const held = this.#bindings.filter(({ key }) => this.#down.has(key));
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

/** What the rows up to and including this tick leave pressed, but for what a script's later row will release. */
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
