import { UserError } from '../../../common/errors.js';
import { withoutRepeats } from '../../../inputs/repeats.js';
import {
  checkRow,
  countsWithin,
  isKeyRow,
  isSaveRow,
  type Row,
  type RowDraft,
  type RowRules,
} from '../../../inputs/row.js';
import { inTickOrder, type Lane, lanesOf, rowIndexAt, type Span, spanAt, withSpans } from './lanes.js';
import { FROM_STARTUP, type RunStart } from './run-start.js';
import { seatStateOn, withSeatState } from './seat-state.js';

/** This is 23 hours at 60 ticks a second. The limit exists because a pinned value takes 8 bytes a tick. */
const MAX_TICKS = 5_000_000;

export function checkLength(ticks: number): void {
  if (ticks > MAX_TICKS) throw new UserError(`the studio takes runs of up to ${MAX_TICKS} ticks, not ${ticks}.`);
}

/** The ticks from `from` up to, but not including, `to`. */
export interface TickRange {
  readonly from: number;
  readonly to: number;
}

/** A run's input rows and its length in ticks. It is immutable: each edit returns a new sequence, so undo only keeps the old ones. */
export class InputSequence {
  /** Sorted as the input table sorts them. */
  readonly rows: readonly Row[];
  /** The tick on which the run ends. */
  readonly length: number;
  readonly start: RunStart;
  /** With the start's rows in front. Edits work on these, so that they see what is held as the run begins. */
  readonly #allRows: readonly Row[];
  readonly #rules: RowRules;
  #lanes: readonly Lane[] | undefined;

  constructor(rules: RowRules, rows: readonly Row[], length: number, start: RunStart = FROM_STARTUP) {
    checkLength(length - start.tick);
    this.#rules = rules;
    this.rows = start.tick === 0 ? rows : rows.slice(rowIndexAt(rows, start.tick));
    this.#allRows = start.tick === 0 ? rows : [...start.rows, ...this.rows];
    this.length = length;
    this.start = start;
  }

  get lanes(): readonly Lane[] {
    this.#lanes ??= lanesOf(this.#allRows, this.#rules);
    return this.#lanes;
  }

  rowsIn({ from, to }: TickRange): readonly Row[] {
    return this.#allRows.slice(rowIndexAt(this.#allRows, from), rowIndexAt(this.#allRows, to));
  }

  /** Holds a lane's action for these ticks. The new press merges with any press that it touches. */
  paint(index: number, { from, to }: TickRange): InputSequence {
    const lane = this.lanes[index]!;
    const whole = { from: spanAt(lane, from - 1)?.from ?? from, to: Math.max(to, spanAt(lane, to)?.to ?? to) };
    return this.#withSpans(lane, placed(lane.spans, whole)).withLength(Math.max(this.length, to));
  }

  erase(index: number, range: TickRange): InputSequence {
    const lane = this.lanes[index]!;
    return this.#withSpans(lane, without(lane.spans, range));
  }

  /** Moves the press that is held on this tick, replacing whatever it lands on. The run grows if the press passes its end. */
  slide(index: number, tick: number, by: number): InputSequence {
    const lane = this.lanes[index]!;
    const whole = spanAt(lane, tick);
    if (!whole || by === 0) return this;
    const span = { ...whole, from: Math.max(whole.from, this.start.tick) };
    const others = without(lane.spans, span);
    const moved = shifted(span, Math.max(by, this.start.tick - span.from));
    const end = moved.to === Infinity ? moved.from + 1 : moved.to;
    return this.#withSpans(lane, placed(others, moved)).withLength(Math.max(this.length, end));
  }

  /** An action that is held across the new ticks stays held, so that it is not pressed twice. */
  insertTicks({ from, to }: TickRange): InputSequence {
    const rows = this.rows.map((row) => (countsWithin(row, from) ? row : { ...row, tick: row.tick + to - from }));
    return this.#with(inTickOrder(rows), this.length + to - from);
  }

  /** The later ticks keep the pointer, the sticks and the seated players that they had, and any new save data. */
  deleteTicks({ from, to }: TickRange): InputSequence {
    const gone = Math.max(0, Math.min(to, this.length) - from);
    const isCarried = (row: Row): boolean => isSaveRow(row) && row.tick >= from && row.tick < to && to < this.length;
    const rows = this.rows.map((row) => (isCarried(row) && row.tick > 0 ? { ...row, tick: to } : row));
    const carried = this.#with(inTickOrder(rows), this.length);
    return carried.#rearranged(from, [], to).withLength(this.length - gone);
  }

  /** Moves ticks as a text editor moves lines: the ticks that they pass shift to fill the gap. */
  moveTicks({ from, to }: TickRange, by: number): InputSequence {
    if (by === 0) return this;
    const [start, end] = [Math.min(from, from + by), Math.max(to, to + by)];
    const joint = by < 0 ? from : to;
    const pieces = [
      { from: joint, to: end },
      { from: start, to: joint },
    ];
    return this.#rearranged(start, pieces, end).withLength(Math.max(this.length, end));
  }

  withRow(draft: RowDraft): InputSequence {
    const row = checkRow(draft, this.#rules);
    return this.#with(inTickOrder([...this.rows, row]), Math.max(this.length, row.tick + 1));
  }

  /** Gives a row another value, and keeps its place among the rows of its tick. */
  withValue(old: Row, value: string): InputSequence {
    const changed = checkRow({ ...old, value }, this.#rules);
    return this.#with(
      this.rows.map((row) => (row === old ? changed : row)),
      this.length,
    );
  }

  withoutRows(unwanted: (row: Row) => boolean): InputSequence {
    const rows = this.rows.filter((row) => !unwanted(row));
    return this.#with(rows, this.length);
  }

  /** Replaces one player's inputs on these ticks with those of a recording. */
  withRecording(recording: InputSequence, player: number, range: TickRange): InputSequence {
    const { from, to } = range;
    const isReplaced = (row: Row): boolean =>
      row.player === player && row.tick >= from && row.tick < to && ['text', 'point', 'stick'].includes(row.event);
    let rows: readonly Row[] = inTickOrder([
      ...this.#allRows.filter((row) => !isReplaced(row)),
      ...recording.rows.filter(isReplaced),
    ]);
    // The sticks start as they were recorded, and afterwards the sticks and the pointer go back to where they were.
    const { sticks } = seatStateOn(recording.rows, player, from);
    rows = withSeatState(rows, from, { ...seatStateOn(rows, player, from), sticks });
    if (to < this.length) {
      const { present } = seatStateOn(rows, player, to);
      rows = withSeatState(rows, to, { ...seatStateOn(this.#allRows, player, to), present });
    }
    return this.#with(rows, Math.max(this.length, to)).#withEachLane((lane, index) => {
      if (lane.player !== player) return lane.spans;
      return joined([
        [lane.spans, { from: 0, to: from }],
        [recording.lanes[index]!.spans, range],
        [lane.spans, { from: to, to: Infinity }],
      ]);
    });
  }

  withLength(length: number): InputSequence {
    return length === this.length ? this : this.#with(this.rows, length);
  }

  #with(rows: readonly Row[], length: number): InputSequence {
    return new InputSequence(this.#rules, rows, length, this.start);
  }

  /** Puts these pieces, one after another, in place of the ticks from `start` up to `end`. */
  #rearranged(start: number, middle: readonly TickRange[], end: number): InputSequence {
    const pieces = [{ from: 0, to: start }, ...middle, { from: end, to: Infinity }];
    // What `startup` sees stays where it is.
    const isStart = (row: Row): boolean => countsWithin(row, 0);
    let rows: readonly Row[] = [];
    let tick = 0;
    for (const piece of pieces.filter(({ from, to }) => from < to)) {
      const by = tick - piece.from;
      rows = rows.concat(
        this.rowsIn(piece)
          .filter((row) => !isStart(row))
          .map((row) => (by === 0 ? row : { ...row, tick: row.tick + by })),
      );
      const isPlayed = piece.from < this.length || piece.to < Infinity;
      for (let player = 1; isPlayed && player <= this.#rules.players; player++) {
        rows = withSeatState(rows, tick, seatStateOn(this.#allRows, player, piece.from));
      }
      tick += piece.to - piece.from;
    }
    // The presses and releases have moved with their ticks, and now need correcting where two pieces meet.
    const rough = this.#with(inTickOrder([...this.rows.filter(isStart), ...withoutRepeats(rows)]), this.length);
    return rough.#withEachLane((_, index) => joined(pieces.map((piece) => [this.lanes[index]!.spans, piece])));
  }

  #withEachLane(spansOf: (lane: Lane, index: number) => readonly Span[]): InputSequence {
    const rows = this.lanes.reduce((soFar, lane, index) => withSpans(soFar, lane, spansOf(lane, index)), this.#allRows);
    return this.#with(rows, this.length);
  }

  #withSpans(lane: Lane, spans: readonly Span[]): InputSequence {
    return this.#with(withSpans(this.#allRows, lane, spans), this.length);
  }
}

/** The rows that are not key presses, and so are not shown in a lane. */
export function otherRows(rows: readonly Row[]): Row[] {
  return rows.filter((row) => !isKeyRow(row));
}

function shifted(span: Span, by: number): Span {
  return { ...span, from: span.from + by, to: span.to + by };
}

function cropped(spans: readonly Span[], { from, to }: TickRange): Span[] {
  return spans
    .filter((span) => span.to > from && span.from < to && from < to)
    .map((span) => ({ ...span, from: Math.max(from, span.from), to: Math.min(to, span.to) }));
}

function without(spans: readonly Span[], { from, to }: TickRange): Span[] {
  return [...cropped(spans, { from: 0, to: from }), ...cropped(spans, { from: to, to: Infinity })];
}

function placed(spans: readonly Span[], span: Span): Span[] {
  return [...without(spans, span), span].sort((a, b) => a.from - b.from);
}

/** Lays pieces of lanes end to end from tick 0. If a piece begins in the middle of a press, that press merges with one that ends there. */
function joined(pieces: readonly (readonly [spans: readonly Span[], piece: TickRange])[]): Span[] {
  const result: Span[] = [];
  let tick = 0;
  for (const [spans, piece] of pieces) {
    const beginsHeld = spans.some(({ from, to }) => from < piece.from && to > piece.from);
    for (const span of cropped(spans, piece).map((it) => shifted(it, tick - piece.from))) {
      const merges = beginsHeld && span.from === tick && result.at(-1)?.to === tick;
      result.push(merges ? { from: result.pop()!.from, to: span.to } : span);
    }
    tick += piece.to - piece.from;
  }
  return result;
}
