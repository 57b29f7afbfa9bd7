import { quote, suggest, UserError } from '../../common/errors.js';
import { FORMAT } from '../replay.js';
import { checkTick, ROW_EVENTS, type RowDraft, type RowEvent } from '../row.js';
import type { Stamped } from '../timestamps.js';
import { unescapeValue } from './escape.js';
import type { Layout } from './header.js';

/** Rows that say what the run is. They stand on tick 0. */
const FACTS = ['format', 'game', 'version', 'seed', 'set'] as const;
/** Rows that say where the run was. */
const MARKS = ['hash', 'end', 'alive'] as const;
const EVENTS: readonly string[] = [...ROW_EVENTS, ...FACTS, ...MARKS];
export const TAKES_NO_VALUE: readonly string[] = ['join', 'leave', 'end', 'alive'];

export type Fact = (typeof FACTS)[number];

/** What one line of a file says. It has not yet been checked against a cartridge. */
export type Entry = { readonly line: number } & (
  | ({ readonly kind: 'row' } & Required<RowDraft>)
  | { readonly kind: 'fact'; readonly fact: Fact; readonly value: string }
  | { readonly kind: (typeof MARKS)[number]; readonly tick: number; readonly value: string }
  | ({ readonly kind: 'stamped' } & Stamped)
  | { readonly kind: 'problem'; readonly message: string }
);

/** Returns a function from a record's cells to its entry, which is undefined for the R original's placeholder. */
export function entryReader(layout: Layout): (cells: readonly string[], line: number) => Entry | undefined {
  const column = (name: string): ((cells: readonly string[]) => string) => {
    const index = layout.columns.indexOf(name);
    return (cells) => cells[index] ?? '';
  };
  const [tick, player, event, value] = [column('tick'), column('player'), column('event'), column('value')];
  const [timestamp, text] = [column('timestamp'), column('text')];
  return (cells, line) => {
    if (cells.length > layout.columns.length && !cells.slice(layout.columns.length).every(isBlank)) {
      throw new UserError(
        `this row has ${cells.length} cells, but the header has ${layout.columns.length}. ` +
          `Put a value that holds ${quote(layout.delimiter)} in double quotes.`,
      );
    }
    if (layout.form === 'tick') return tickEntry(line, layout, tick(cells), player(cells), event(cells), value(cells));
    if (cells.length <= layout.columns.indexOf('text')) throw new UserError('this row has a timestamp but no text.');
    return stampedEntry(line, layout, timestamp(cells), text(cells));
  };
}

function stampedEntry(line: number, layout: Layout, stamp: string, text: string): Entry | undefined {
  const timestamp = numberOf(stamp, layout);
  if (timestamp === -1 && text.trim().toLowerCase() === 'init') return undefined;
  if (!(timestamp >= 0 && timestamp < 1e11)) {
    throw new UserError(`a timestamp is seconds, since 1970 or since the run began, not ${quote(stamp)}.`);
  }
  return { kind: 'stamped', line, timestamp, text: unescapeValue(text) };
}

function tickEntry(
  line: number,
  layout: Layout,
  tickCell: string,
  seat: string,
  eventCell: string,
  cell: string,
): Entry {
  const tick = checkTick(wholeNumber(tickCell, 'a tick', layout));
  const event = EVENTS[EVENTS.indexOf(eventCell)] ?? eventOf(eventCell);
  // Blanks count in typed text, unless the row shows that its author pads every cell.
  const isExact = event === 'text' && !eventCell.startsWith(' ');
  const value =
    TAKES_NO_VALUE.includes(event) && isBlank(cell) ? '' : unescapeValue(isExact || layout.padded ? cell : cell.trim());
  if ((ROW_EVENTS as readonly string[]).includes(event)) {
    const player = isBlank(seat) ? 1 : wholeNumber(seat, 'a player', layout);
    return { kind: 'row', line, tick, player, event: event as RowEvent, value };
  }
  if (event === 'hash') {
    if (/^h[0-9a-f]{16}$/i.test(value)) return { kind: event, line, tick, value: value.toLowerCase() };
    throw new UserError(`a hash is "h" and 16 hexadecimal digits, not ${quote(value)}.`);
  }
  if (event === 'end' || event === 'alive') return { kind: event, line, tick, value };
  if (tick !== 0) {
    const advice = event === 'seed' ? ' To change the seed during a run, use a reseed row.' : '';
    throw new UserError(`a ${event} row belongs on tick 0, not ${tick}.${advice}`);
  }
  return { kind: 'fact', line, fact: event as Fact, value: factValue(event, value, layout) };
}

function eventOf(cell: string): string {
  const event = cell.trim().toLowerCase();
  if (EVENTS.includes(event)) return event;
  throw new UserError(`there is no event ${quote(cell)}. ${suggest(event, EVENTS)}`);
}

function factValue(fact: string, value: string, layout: Layout): string {
  if (fact !== 'format' && fact !== 'version') return value;
  const number = wholeNumber(value, `a ${fact}`, layout);
  if (fact === 'format' && number > FORMAT) {
    throw new UserError(`this file is in format ${number}, and this rcade reads up to format ${FORMAT}. Update rcade.`);
  }
  return String(number);
}

/** Empty, or what R and pandas write for empty. */
export function isBlank(cell: string): boolean {
  // Nearly every cell that is asked about begins with a digit.
  if (cell >= '0' && cell < ':') return false;
  return cell === '' || /^(NA|N\/A|#N\/A|NaN|NULL|None|<NA>)?$/i.test(cell.trim());
}

function wholeNumber(cell: string, what: string, layout: Layout): number {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  if (layout.delimiter !== ',' && /^\s*[1-9]\d{0,2}[.,]000\s*$/.test(cell)) {
    throw new UserError(`${quote(cell)} could be thousands or decimals. Write ${what} with digits only.`);
  }
  const number = numberOf(cell, layout);
  if (Number.isInteger(number) && number >= 0) return number;
  throw new UserError(`${what} is a whole number from 0 up, not ${quote(cell)}.`);
}

/** Where commas separate cells, one inside a number groups thousands. Elsewhere it is the decimal point. */
function numberOf(cell: string, { delimiter }: Layout): number {
  let text = cell
    .normalize('NFKC')
    .trim()
    .replace(/(?<=\d) (?=\d{3}(\D|$))/g, '');
  if (delimiter === ',' && /^\d{1,3}(,\d{3})+(\.\d+)?$/.test(text)) text = text.replaceAll(',', '');
  text = text.replace(',', '.');
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}
