// A seat's presence, pointer and sticks keep their value until the next row for them. When an edit joins ticks that
// were apart, the ticks after the joint may need new rows to get the values that they had before.
import { isSaveRow, type Row, STICK_SIDES, type StickSide, stickAtRest } from '../../../inputs/row.js';
import { rowIndexAt } from './lanes.js';

export interface SeatState {
  readonly player: number;
  present: boolean;
  /** The value of the last `point` row, if there has been one. */
  point: string | undefined;
  /** The value of a `stick` row that puts each stick where it is. */
  sticks: Record<StickSide, string>;
}

const STICKS_AT_REST = { left: stickAtRest('left'), right: stickAtRest('right') };

/** One seat's state once the rows of this tick have applied. */
export function seatStateOn(rows: readonly Row[], player: number, tick: number): SeatState {
  const state: SeatState = { player, present: player === 1, point: undefined, sticks: { ...STICKS_AT_REST } };
  for (const row of rows.slice(0, rowIndexAt(rows, tick + 1))) {
    if (row.player !== player || isSaveRow(row)) continue;
    state.present = row.event !== 'leave';
    if (row.event === 'leave') state.sticks = { ...STICKS_AT_REST };
    if (row.event === 'point') state.point = row.value;
    if (row.event === 'stick') state.sticks[row.value.startsWith('left') ? 'left' : 'right'] = row.value;
  }
  return state;
}

/** Adds the rows that a seat needs to be in the wanted state on this tick. They go before its other rows of the tick. */
export function withSeatState(rows: readonly Row[], tick: number, wanted: SeatState): readonly Row[] {
  const { player } = wanted;
  const actual = seatStateOn(rows, player, tick);
  const added: Row[] = [];
  if (wanted.point !== undefined && wanted.point !== actual.point) {
    added.push({ tick, player, event: 'point', value: wanted.point });
  }
  for (const side of STICK_SIDES) {
    const value = wanted.sticks[side];
    if (wanted.present && value !== actual.sticks[side]) added.push({ tick, player, event: 'stick', value });
  }
  // Any row but `leave` and `save` seats its player.
  if (wanted.present !== (actual.present || added.length > 0)) {
    added.push({ tick, player, event: wanted.present ? 'join' : 'leave', value: '' });
  }
  let index = rowIndexAt(rows, tick);
  while (rows[index]?.tick === tick && rows[index]!.player < player) index++;
  return added.length === 0 ? rows : rows.slice(0, index).concat(added, rows.slice(index));
}
