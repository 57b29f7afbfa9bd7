import { isKeyRow, type Row, type RowRules, sameRow } from '../../../inputs/row.js';

/** One press. The action is held from `from` up to, but not including, `to`, which is Infinity if it is never released. */
export interface Span {
  readonly from: number;
  readonly to: number;
  /** Whether it was pressed and released within one tick. */
  readonly tap?: boolean;
}

/** One action of one player, shown as a column of the input roll. Two spans that touch are two presses with no gap. */
export interface Lane {
  readonly player: number;
  readonly action: string;
  readonly spans: readonly Span[];
}

/** Works out each lane from rows in tick order, by the same rules as the game's seats. */
export function lanesOf(rows: readonly Row[], { players, actions }: RowRules): Lane[] {
  const seats = Array.from({ length: players }, () => new Map(actions.map((action) => [action, [] as Span[]])));
  for (const row of rows) {
    const seat = seats[row.player - 1]!;
    if (isKeyRow(row)) apply(seat.get(row.value)!, row.event, row.tick);
    else if (row.event === 'leave') for (const spans of seat.values()) apply(spans, 'release', row.tick);
  }
  return seats.flatMap((seat, index) => Array.from(seat, ([action, spans]) => ({ player: index + 1, action, spans })));
}

function apply(spans: Span[], event: Row['event'], tick: number): void {
  const last = spans.at(-1);
  const wasDown = last?.to === Infinity;
  if (event === (wasDown ? 'press' : 'release')) return;
  const beganHere = last?.from === tick;
  if (beganHere) spans.pop();
  else if (wasDown) spans[spans.length - 1] = { from: last.from, to: tick };
  if (event === 'press' || (event === 'tap' && wasDown)) spans.push({ from: tick, to: Infinity });
  else if (event === 'tap' || beganHere) spans.push({ from: tick, to: tick + 1, tap: true });
}

/** The index of the first span that has not ended by this tick. */
export function spanIndexAt(spans: readonly Span[], tick: number): number {
  return firstIndexWhere(spans, ({ to }) => to > tick);
}

export function spanAt({ spans }: Lane, tick: number): Span | undefined {
  const span = spans[spanIndexAt(spans, tick)];
  return span && span.from <= tick ? span : undefined;
}

/** The index of the first row on or after this tick. */
export function rowIndexAt(rows: readonly Row[], tick: number): number {
  return firstIndexWhere(rows, (row) => row.tick >= tick);
}

function firstIndexWhere<T>(sorted: readonly T[], isPast: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(sorted[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Returns the rows with one lane's spans replaced. Only the rows around the spans that differ are rewritten. */
export function withSpans(rows: readonly Row[], lane: Lane, spans: readonly Span[]): readonly Row[] {
  const same = (a: Span, b: Span | undefined): boolean => a.from === b?.from && a.to === b.to && !a.tap === !b.tap;
  const missingFrom = (these: readonly Span[], those: readonly Span[]): Span[] =>
    these.filter((span) => !same(span, those[spanIndexAt(those, span.from)]));
  const changed = [missingFrom(lane.spans, spans), missingFrom(spans, lane.spans)].filter((list) => list.length > 0);
  if (changed.length === 0) return rows;
  const first = Math.min(...changed.map((list) => list[0]!.from));
  const last = Math.max(...changed.map((list) => list.at(-1)!.to));
  const [start, end] = [rowIndexAt(rows, first), rowIndexAt(rows, last + 1)];
  const isOwn = (row: Row): boolean => row.player === lane.player && row.value === lane.action && isKeyRow(row);
  const near = spans.slice(spanIndexAt(spans, first - 1), spanIndexAt(spans, last) + 1);
  const own = rowsOf({ ...lane, spans: near }).filter(({ tick }) => tick >= first && tick <= last);
  const others = rows.slice(start, end).filter((row) => !isOwn(row));
  // A release must go before any `leave` of its tick, because a row after `leave` seats the player again.
  const middle = [...own.filter(isRelease), ...others, ...own.filter((row) => !isRelease(row))];
  return rows.slice(0, start).concat(inTickOrder(middle), rows.slice(end));
}

function isRelease({ event }: Row): boolean {
  return event === 'release';
}

function rowsOf({ player, action: value, spans }: Lane): Row[] {
  return spans.flatMap(({ from, to, tap }): Row[] => {
    const press: Row = { tick: from, player, event: tap ? 'tap' : 'press', value };
    return tap || to === Infinity ? [press] : [press, { tick: to, player, event: 'release', value }];
  });
}

/** Sorts in place, as the input table does: by tick, then by player, and otherwise as given. */
export function inTickOrder(rows: Row[]): Row[] {
  return rows.sort((a, b) => a.tick - b.tick || a.player - b.player);
}

/** The first and last tick on which two lists of rows differ, if they do. */
export function ticksThatDiffer(a: readonly Row[], b: readonly Row[]): [first: number, last: number] | undefined {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && sameRow(a[head]!, b[head]!)) head++;
  while (head + tail < shorter && sameRow(a[a.length - 1 - tail]!, b[b.length - 1 - tail]!)) tail++;
  const ticks = [a, b].flatMap((rows) =>
    head + tail < rows.length ? [rows[head]!.tick, rows[rows.length - 1 - tail]!.tick] : [],
  );
  return ticks.length > 0 ? [Math.min(...ticks), Math.max(...ticks)] : undefined;
}
