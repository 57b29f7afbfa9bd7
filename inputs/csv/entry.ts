import { quote, suggest, UserError } from '../../common/errors.js';
import { NEWEST_FORMAT } from '../replay.js';
import { checkTick, ROW_EVENTS, type RowDraft, type RowEvent } from '../row.js';
import { checkSaveRow } from '../save-data.js';
import type { Stamped } from '../timestamps.js';
import { isBlank, isErrorCell, numberOf, refuseErrorCell, wholeNumber } from './cells.js';
import { unescapeValue } from './escape.js';
import { EVENTS, type Fact, type Mark, TAKES_NO_VALUE } from './events.js';
import type { Layout } from './header.js';

/** What one line of a file says. It has not yet been checked against a cartridge. */
export type Entry = { readonly line: number } & (
  | ({ readonly kind: 'row' } & Required<RowDraft>)
  | { readonly kind: 'fact'; readonly fact: Fact; readonly value: string }
  | { readonly kind: Mark; readonly tick: number; readonly value: string }
  | ({ readonly kind: 'stamped' } & Stamped)
  | { readonly kind: 'problem'; readonly message: string; readonly cause?: UserError }
);

/** What has changed in a followed file. */
export interface FileNews {
  readonly entries: readonly Entry[];
  /** If true, the entries are the whole file. If false, they were appended to it. */
  readonly replaced: boolean;
}

/** The file was written by a later release. */
export class NewerFormatError extends UserError {}

/** Returns a function that turns a record's cells into an entry. The R original's placeholder row gives undefined. */
export function entryParser(layout: Layout): (cells: readonly string[], line: number) => Entry | undefined {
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

/** Whether a record begins like a comment. A row can also begin with `#`, if its first cell is a spreadsheet error. */
export function beginsLikeComment(cells: readonly string[], { form, columns }: Layout): boolean {
  const first = cells[0]!;
  if (!first.trimStart().startsWith('#') || isBlank(first)) return false;
  if (!isErrorCell(first)) return true;
  if (form === 'timestamp') return cells.slice(1).every((cell) => cell === '');
  const event = cells[columns.indexOf('event')] ?? '';
  return !EVENTS.includes(event.trim().toLowerCase()) && !isErrorCell(event);
}

function stampedEntry(line: number, layout: Layout, stamp: string, text: string): Entry | undefined {
  const timestamp = numberOf(stamp, layout);
  if (timestamp === -1 && text.trim().toLowerCase() === 'init') return undefined;
  if (!(timestamp >= 0 && timestamp < 1e11)) {
    refuseErrorCell(stamp, 'a timestamp');
    throw new UserError(`a timestamp is seconds, since 1970 or since the run began, not ${quote(stamp)}.`);
  }
  return { kind: 'stamped', line, timestamp, text: unescapeValue(text) };
}

function tickEntry(
  line: number,
  layout: Layout,
  tickCell: string,
  playerCell: string,
  eventCell: string,
  valueCell: string,
): Entry {
  const tick = checkTick(wholeNumber(tickCell, 'a tick', layout));
  // Using the list's own string spares a million rows from each holding a copy.
  const event = EVENTS[EVENTS.indexOf(eventCell)] ?? eventOf(eventCell);
  // Spaces count in typed text, unless the row shows that its author pads every cell.
  const keepsSpaces = layout.padded || (event === 'text' && !eventCell.startsWith(' '));
  const isEmpty = TAKES_NO_VALUE.includes(event) && isBlank(valueCell);
  const value = isEmpty ? '' : unescapeValue(keepsSpaces ? valueCell : valueCell.trim());
  const isStartingSave = event === 'save' && tick === 0 && isBlank(playerCell);
  if (!isStartingSave && (ROW_EVENTS as readonly string[]).includes(event)) {
    const player = isBlank(playerCell) ? 1 : wholeNumber(playerCell, 'a player', layout);
    return { kind: 'row', line, tick, player, event: event as RowEvent, value };
  }
  if (event === 'hash') {
    if (/^h[0-9a-f]{16}$/i.test(value)) return { kind: event, line, tick, value: value.toLowerCase() };
    throw new UserError(`a hash is "h" and 16 hexadecimal digits, not ${quote(value)}.`);
  }
  if (event === 'end' || event === 'alive' || event === 'note' || event === 'checkpoint')
    return { kind: event, line, tick, value };
  if (tick !== 0) {
    const advice = event === 'seed' ? ' To change the seed during a run, use a reseed row.' : '';
    throw new UserError(`a ${event} row belongs on tick 0, not ${tick}.${advice}`);
  }
  return { kind: 'fact', line, fact: event as Fact, value: factValue(event, value, layout) };
}

function eventOf(cell: string): string {
  const event = cell.normalize('NFKC').trim().toLowerCase();
  if (EVENTS.includes(event)) return event;
  refuseErrorCell(cell, 'an event');
  throw new UserError(`there is no event ${quote(cell)}. ${suggest(event, EVENTS)}`);
}

/** The value in one spelling, so that two rows for the same fact can be compared. */
function factValue(fact: string, value: string, layout: Layout): string {
  if (fact === 'save') return checkSaveRow(value);
  if (fact !== 'format' && fact !== 'version') return value;
  const number = wholeNumber(value, `a ${fact}`, layout);
  if (fact === 'format' && number > NEWEST_FORMAT) {
    throw new NewerFormatError(
      `this file is in format ${number}, and this rcade reads up to format ${NEWEST_FORMAT}. Update rcade.`,
    );
  }
  return String(number);
}
