import { parseStick, type Row, type StickSide, stickAtRest } from '../../inputs/row.js';

interface Point {
  readonly x: number;
  readonly y: number;
}

/** One input that has a position: where it is, and what its newest row says. Both are the value of a row. */
interface Position {
  value: string | undefined;
  written: string | undefined;
  writtenOn: number;
}

interface StickPosition extends Position {
  readonly player: number;
  readonly side: StickSide;
}

/** The latest positions of the pointer and the sticks, and which of them still need a row. */
export class Positions {
  readonly #pointer: Position = { value: undefined, written: undefined, writtenOn: -Infinity };
  readonly #sticks = new Map<string, StickPosition>();

  movePointer({ x, y }: Point): void {
    this.#pointer.value = `${x} ${y}`;
  }

  moveStick(player: number, { side, x, y }: Point & { readonly side: StickSide }): void {
    this.#stickOf(player, side).value = `${side} ${x} ${y}`;
  }

  /** A row if the pointer has moved, and its last row is at least `interval` ticks old. */
  pointerRow(tick: number, interval: number): Row[] {
    return rowFor(this.#pointer, { tick, player: 1, event: 'point' }, interval);
  }

  stickRows(tick: number, interval: number, isRead: (side: StickSide) => boolean): Row[] {
    return [...this.#sticks.values()].flatMap((stick) =>
      isRead(stick.side) ? rowFor(stick, { tick, player: stick.player, event: 'stick' }, interval) : [],
    );
  }

  /** Takes the table's rows up to this tick as the ones that have been written. */
  resetTo(table: Iterable<Row>, tick: number): void {
    Object.assign(this.#pointer, { written: undefined, writtenOn: -Infinity });
    for (const stick of this.#sticks.values())
      Object.assign(stick, { written: stickAtRest(stick.side), writtenOn: -Infinity });
    for (const row of table) {
      if (row.event === 'stick' && row.tick <= tick)
        this.#stickOf(row.player, parseStick(row.value)[0]).written = row.value;
    }
  }

  #stickOf(player: number, side: StickSide): StickPosition {
    const id = `${player} ${side}`;
    const stick = this.#sticks.get(id) ?? {
      player,
      side,
      value: stickAtRest(side),
      written: stickAtRest(side),
      writtenOn: -Infinity,
    };
    this.#sticks.set(id, stick);
    return stick;
  }
}

function rowFor(position: Position, row: Omit<Row, 'value'>, interval: number): Row[] {
  const { value, written, writtenOn } = position;
  if (value === undefined || value === written || Math.abs(row.tick - writtenOn) < interval) return [];
  Object.assign(position, { written: value, writtenOn: row.tick });
  return [{ ...row, value }];
}
