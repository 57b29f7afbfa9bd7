import type { Row } from '../../../inputs/row.js';
import type { Machine } from '../../core/machine.js';

/** Where a run begins. */
export interface RunStart {
  readonly tick: number;
  /** Rows on the tick before, which would leave the seats as a checkpoint has them. No table or file gets them. */
  readonly rows: readonly Row[];
}

export const FROM_STARTUP: RunStart = { tick: 0, rows: [] };

/** The machine must be on its first tick. */
export function startOf({ world, timeline }: Machine): RunStart {
  const { firstTick, impliedRows } = timeline;
  if (firstTick === 0) return FROM_STARTUP;
  const rows = world.seats.describe().flatMap(({ present, pointer }, index): Row[] => {
    const player = index + 1;
    const row = (event: Row['event'], value = ''): Row => ({ tick: firstTick - 1, player, event, value });
    const point = pointer.inside ? [row('point', `${pointer.x} ${pointer.y}`)] : [];
    return [...impliedRows.filter((it) => it.player === player), ...point, row(present ? 'join' : 'leave')];
  });
  return { tick: firstTick, rows };
}
