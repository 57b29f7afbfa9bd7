// What a single cell means, in the spellings that people, spreadsheets, R and pandas use.
import { quote, UserError } from '../../common/errors.js';
import type { Layout } from './header.js';

/**
 * What a spreadsheet writes for a formula that failed, in any language, such as `#REF!`, `#¿NOMBRE?` or `#N/A`.
 * It writes `###` for a number that is too wide for its column.
 */
export const ERROR_CELL = String.raw`#(?:##+|N[VD]|\p{Lu}/\p{Lu}|[¡¿]?\p{Lu}[\p{Lu}\d/_.]*[!?])`;
const WHOLE_ERROR_CELL = new RegExp(`^(?:${ERROR_CELL}|Err:\\d{3})$`, 'u');

export function isErrorCell(cell: string): boolean {
  return WHOLE_ERROR_CELL.test(cell.trim());
}

/** Throws if the cell holds a spreadsheet's error. `what` names what it should hold, such as "a tick". */
export function refuseErrorCell(cell: string, what: string): void {
  if (!isErrorCell(cell)) return;
  throw new UserError(`${quote(cell.trim())} is a spreadsheet error, where ${what} should be. Correct that cell.`);
}

/** Whether the cell is empty, or holds what R and pandas write for a missing value. */
export function isBlank(cell: string): boolean {
  // Nearly every cell that is tested begins with a digit.
  if (cell >= '0' && cell < ':') return false;
  return cell === '' || /^(NA|N\/A|#N\/A|NaN|NULL|None|<NA>)?$/i.test(cell.trim());
}

export function wholeNumber(cell: string, what: string, layout: Layout): number {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  if (layout.delimiter !== ',' && /^\s*[1-9]\d{0,2}[.,]000\s*$/.test(cell)) {
    throw new UserError(`${quote(cell)} could be thousands or decimals. Write ${what} with digits only.`);
  }
  const number = numberOf(cell, layout);
  if (Number.isInteger(number) && number >= 0) return number;
  refuseErrorCell(cell, what);
  throw new UserError(`${what} is a whole number from 0 up, not ${quote(cell)}.`);
}

/**
 * If a number has both points and commas, the last is its decimal mark. If it has only commas, they group thousands in
 * a comma-separated file, and are the decimal mark in any other.
 */
export function numberOf(cell: string, { delimiter }: Layout): number {
  let text = cell
    .normalize('NFKC')
    .trim()
    .replace(/(\d) (?=\d{3}(\D|$))/g, '$1');
  if (/^\d{1,3}(\.\d{3})+,\d+$/.test(text)) text = text.replaceAll('.', '');
  else if (/^\d{1,3}(,\d{3})+(\.\d+)?$/.test(text) && (delimiter === ',' || text.includes('.'))) {
    text = text.replaceAll(',', '');
  }
  text = text.replace(',', '.');
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}
