import { parsePoint, type Row } from '../../inputs/row.js';
import type { Flags, Player, Size } from './types.js';

/** A seat as it stands on one tick. It never changes, so a savestate holds it without a copy. */
interface Seat {
  readonly player: Player;
  /** The same, for game code. It notes what the game reads. */
  readonly view: Player;
  /** Pressed and not yet released. `held` also covers a press that ended within the tick. */
  readonly down: Flags;
  /** With no new row, the next tick would be the same as this one. */
  readonly settled: boolean;
}

/** Which of the inputs that are not keys a game has looked at. A host records only those. */
export interface Reads {
  typed: boolean;
  pointer: boolean;
}

interface Rules {
  readonly reads: Reads;
  readonly players: number;
  readonly actions: readonly string[];
  readonly screen: Size;
}

/** What every player is doing on one tick. */
export class Seats {
  readonly players: readonly Player[];
  readonly #rules: Rules;
  readonly #seats: readonly Seat[];
  readonly #settled: boolean;
  /** The actions of all seats together. */
  readonly any: Flags;

  private constructor(rules: Rules, seats: readonly Seat[]) {
    this.#rules = rules;
    this.#seats = seats;
    this.#settled = seats.every((seat) => seat.settled);
    this.players = Object.freeze(seats.map((seat) => seat.view));
    this.any = flags(rules, (action) => seats.some(({ settled, player }) => !settled && player.actions[action]));
  }

  static initial(rules: Rules): Seats {
    const none = flags(rules, () => false);
    const idle = { actions: none, held: none, released: none, typed: '' };
    const pointer = Object.freeze({ x: 0, y: 0, inside: false });
    const seats = Array.from({ length: rules.players }, (_, index) => ({
      ...withView({ number: index + 1, present: index === 0, ...idle, pointer }, rules),
      down: none,
      settled: true,
    }));
    return new Seats(rules, seats);
  }

  /** The seats on the next tick, which has these rows. */
  after(rows: readonly Row[]): Seats {
    if (this.#settled && rows.length === 0) return this;
    const seats = this.#seats.map((seat) => {
      const own = rows.filter((row) => row.player === seat.player.number);
      return seat.settled && own.length === 0 ? seat : advance(seat, own, this.#rules);
    });
    return new Seats(this.#rules, seats);
  }

  /** What the hash covers. Only actions that are on are named, so binding a new action keeps old replays valid. */
  describe(): unknown[] {
    const on = (set: Flags): string[] =>
      Object.keys(set)
        .filter((action) => set[action])
        .sort();
    return this.#seats.map(({ player: { present, actions, held, released, typed, pointer }, down }) => ({
      present,
      down: on(down),
      actions: on(actions),
      held: on(held),
      released: on(released),
      typed,
      pointer: { ...pointer },
    }));
  }
}

function advance({ player, down: wasDown }: Seat, rows: readonly Row[], rules: Rules): Seat {
  const down = new Set(rules.actions.filter((action) => wasDown[action]));
  const pressed = new Set<string>();
  let { present, pointer } = player;
  let typed = '';
  for (const { event, value } of rows) {
    present = event !== 'leave';
    if (event === 'tap' || (event === 'press' && !down.has(value))) pressed.add(value);
    if (event === 'press') down.add(value);
    if (event === 'release') down.delete(value);
    if (event === 'leave') down.clear();
    if (event === 'text') typed += value;
    if (event === 'point') pointer = pointAt(value, rules.screen);
  }
  const actions = flags(rules, (action) => pressed.has(action));
  const held = flags(rules, (action) => pressed.has(action) || down.has(action));
  const released = flags(rules, (action) => player.held[action] && !held[action]);
  return {
    ...withView({ number: player.number, present, actions, held, released, typed, pointer }, rules),
    down: flags(rules, (action) => down.has(action)),
    settled: pressed.size === 0 && typed === '' && !Object.values(released).includes(true),
  };
}

function withView(player: Player, { reads }: Rules): Pick<Seat, 'player' | 'view'> {
  const { number, present, actions, held, released } = player;
  const view = {
    number,
    present,
    actions,
    held,
    released,
    get typed(): string {
      reads.typed = true;
      return player.typed;
    },
    get pointer(): Player['pointer'] {
      reads.pointer = true;
      return player.pointer;
    },
  };
  return { player, view: Object.freeze(view) };
}

function pointAt(value: string, { width, height }: Size): Player['pointer'] {
  const [x, y] = parsePoint(value);
  return Object.freeze({ x, y, inside: x >= 0 && y >= 0 && x < width && y < height });
}

function flags({ actions }: Rules, isOn: (action: string) => boolean | undefined): Flags {
  const set: Record<string, boolean> = {};
  for (const action of actions) set[action] = isOn(action) === true;
  return Object.freeze(set);
}
