import { UserError } from '../../../common/errors.js';
import { checkRow, isKeyRow, type Row, type RowDraft, type RowRules } from '../../../inputs/row.js';
import { inTickOrder, type Lane, lanesOf, rowIndexAt, type Span, spanAt, withoutRepeats, withSpans } from './lanes.js';

/** A pinned value takes 8 bytes a tick. This is 23 hours at 60 ticks a second. */
const LONGEST_SHEET = 5_000_000;

export function checkLength(ticks: number): number {
  if (ticks <= LONGEST_SHEET) return ticks;
  throw new UserError(`the studio takes runs of up to ${LONGEST_SHEET} ticks, not ${ticks}.`);
}

/** The ticks from `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** A run's inputs as the studio edits them. It never changes: each edit gives a new sheet, which is all that undo needs. */
export class Sheet {
  /** In the table's order. */
  readonly rows: readonly Row[];
  readonly length: number;
  readonly #rules: RowRules;
  #lanes: readonly Lane[] | undefined;

  constructor(rules: RowRules, rows: readonly Row[], length: number) {
    this.#rules = rules;
    this.rows = rows;
    this.length = checkLength(length);
  }

  get lanes(): readonly Lane[] {
    this.#lanes ??= lanesOf(this.rows, this.#rules);
    return this.#lanes;
  }

  rowsIn({ from, to }: Range): readonly Row[] {
    return this.rows.slice(rowIndexAt(this.rows, from), rowIndexAt(this.rows, to));
  }

  /** Holds an action for these ticks, as one press with any that it touches. */
  paint(index: number, { from, to }: Range): Sheet {
    const lane = this.lanes[index]!;
    const whole = { from: spanAt(lane, from - 1)?.from ?? from, to: Math.max(to, spanAt(lane, to)?.to ?? to) };
    return this.#withSpans(lane, placed(lane.spans, whole)).lasting(Math.max(this.length, to));
  }

  erase(index: number, range: Range): Sheet {
    const lane = this.lanes[index]!;
    return this.#withSpans(lane, without(lane.spans, range));
  }

  /** Moves the press that is held on this tick, over whatever it lands on. */
  slide(index: number, tick: number, by: number): Sheet {
    const lane = this.lanes[index]!;
    const span = spanAt(lane, tick);
    if (!span) return this;
    const others = lane.spans.filter((other) => other !== span);
    return this.#withSpans(lane, placed(others, shifted(span, Math.max(by, -span.from))));
  }

  /** What is held across the gap stays held, so that no press is made twice. */
  insertTicks({ from, to }: Range): Sheet {
    const rows = this.rows.map((row) => (row.tick < from ? row : { ...row, tick: row.tick + to - from }));
    return new Sheet(this.#rules, rows, this.length + to - from);
  }

  /** The pointer and the seats are left as the deleted ticks left them. */
  deleteTicks({ from, to }: Range): Sheet {
    const lasting = new Map<string, Row>();
    for (const row of this.rowsIn({ from, to })) {
      if (row.event === 'point') lasting.set(`pointer ${row.player}`, { ...row, tick: from });
      if (row.event === 'join' || row.event === 'leave') lasting.set(`seat ${row.player}`, { ...row, tick: from });
    }
    const gone = Math.max(0, Math.min(to, this.length) - from);
    return this.#rearranged(from, [], to, [...lasting.values()]).lasting(this.length - gone);
  }

  /** Moves ticks as an editor moves lines: those that they pass close up behind them. */
  moveTicks({ from, to }: Range, by: number): Sheet {
    if (by === 0) return this;
    const [start, end] = [Math.min(from, from + by), Math.max(to, to + by)];
    const seam = by < 0 ? from : to;
    const pieces = [
      { from: seam, to: end },
      { from: start, to: seam },
    ];
    return this.#rearranged(start, pieces, end).lasting(Math.max(this.length, end));
  }

  withRow(draft: RowDraft): Sheet {
    const row = checkRow(draft, this.#rules);
    return new Sheet(this.#rules, inTickOrder([...this.rows, row]), Math.max(this.length, row.tick + 1));
  }

  withoutRows(unwanted: (row: Row) => boolean): Sheet {
    const rows = this.rows.filter((row) => !unwanted(row));
    return new Sheet(this.#rules, rows, this.length);
  }

  /** Takes one player's inputs on these ticks from another sheet. */
  overdub(take: Sheet, player: number, range: Range): Sheet {
    const isReplaced = (row: Row): boolean =>
      row.player === player && row.tick >= range.from && row.tick < range.to && ['text', 'point'].includes(row.event);
    const rows = inTickOrder([...this.rows.filter((row) => !isReplaced(row)), ...take.rows.filter(isReplaced)]);
    return new Sheet(this.#rules, rows, Math.max(this.length, range.to)).#withEachLane((lane, index) => {
      if (lane.player !== player) return lane.spans;
      return joined([
        [lane.spans, { from: 0, to: range.from }],
        [take.lanes[index]!.spans, range],
        [lane.spans, { from: range.to, to: Infinity }],
      ]);
    });
  }

  lasting(length: number): Sheet {
    return length === this.length ? this : new Sheet(this.#rules, this.rows, length);
  }

  /** Puts these pieces, one after another, in place of the ticks from `start` up to `end`. */
  #rearranged(start: number, middle: readonly Range[], end: number, extra: readonly Row[] = []): Sheet {
    const pieces = [{ from: 0, to: start }, ...middle, { from: end, to: Infinity }];
    let tick = 0;
    const moved = pieces.flatMap((piece) => {
      const by = tick - piece.from;
      tick += piece.to - piece.from;
      const rows = this.rowsIn(piece);
      return by === 0 ? rows : rows.map((row) => ({ ...row, tick: row.tick + by }));
    });
    // The presses and releases have moved with their ticks. What they now say is put right where pieces meet.
    const rough = new Sheet(this.#rules, withoutRepeats(inTickOrder([...extra, ...moved])), this.length);
    return rough.#withEachLane((_, index) => joined(pieces.map((piece) => [this.lanes[index]!.spans, piece])));
  }

  #withEachLane(spansOf: (lane: Lane, index: number) => readonly Span[]): Sheet {
    const rows = this.lanes.reduce((soFar, lane, index) => withSpans(soFar, lane, spansOf(lane, index)), this.rows);
    return new Sheet(this.#rules, rows, this.length);
  }

  #withSpans(lane: Lane, spans: readonly Span[]): Sheet {
    return new Sheet(this.#rules, withSpans(this.rows, lane, spans), this.length);
  }
}

/** The rows that no lane shows. */
export function otherRows(rows: readonly Row[]): Row[] {
  return rows.filter((row) => !isKeyRow(row));
}

function shifted(span: Span, by: number): Span {
  return { ...span, from: span.from + by, to: span.to + by };
}

function cropped(spans: readonly Span[], { from, to }: Range): Span[] {
  return spans
    .filter((span) => span.to > from && span.from < to && from < to)
    .map((span) => ({ ...span, from: Math.max(from, span.from), to: Math.min(to, span.to) }));
}

function without(spans: readonly Span[], { from, to }: Range): Span[] {
  return [...cropped(spans, { from: 0, to: from }), ...cropped(spans, { from: to, to: Infinity })];
}

function placed(spans: readonly Span[], span: Span): Span[] {
  return [...without(spans, span), span].sort((a, b) => a.from - b.from);
}

/** Pieces of lanes, end to end from tick 0. A piece that begins in mid-press goes on with a press that it meets. */
function joined(pieces: readonly (readonly [spans: readonly Span[], piece: Range])[]): Span[] {
  const result: Span[] = [];
  let tick = 0;
  for (const [spans, piece] of pieces) {
    const beginsHeld = spans.some(({ from, to }) => from < piece.from && to > piece.from);
    for (const span of cropped(spans, piece).map((it) => shifted(it, tick - piece.from))) {
      const goesOn = beginsHeld && span.from === tick && result.at(-1)?.to === tick;
      result.push(goesOn ? { from: result.pop()!.from, to: span.to } : span);
    }
    tick += piece.to - piece.from;
  }
  return result;
}
