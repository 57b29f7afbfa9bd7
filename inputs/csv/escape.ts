/**
 * Spreadsheets, R and pandas rewrite cells that look like formulas, numbers, dates or missing values.
 * None of them touches a cell that starts with an ordinary word, so such values are written behind one.
 */
const PREFIX = 'esc:';

const SAFE_START = /^(\/?\p{L}|(0|[1-9]\d{0,8})$|\d{1,4} \d{1,4}$)/u;
const SPECIAL_WORD = /^(n\/?a|nan|null|none|inf|infinity|true|false|wahr|falsch|vrai|faux|T|F)$/i;
const DATE = /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*[\s.,/-]*\d/i;
/** Control characters, halves of surrogate pairs, byte order marks, line breaks, and white space at the end. */
const FRAGILE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff]|\s$/u;
/** A spreadsheet that also splits on semicolons would start a new cell here, and read it as a formula. */
const HIDDEN_FORMULA = /;\s*[=+\-@]/;

/** A whole number is safe only in a column that always holds words too. In any other, pandas may turn 7 into `7.0`. */
export function escapeValue(value: string, among: 'words' | 'anything' = 'words'): string {
  const altered = [SPECIAL_WORD, DATE, FRAGILE, HIDDEN_FORMULA].some((pattern) => pattern.test(value));
  const isSafe = SAFE_START.test(value) && (among === 'words' || /\D/.test(value));
  if (isSafe && !altered && !value.startsWith(PREFIX)) return value;
  const code = (character: string): string => `%{${character.charCodeAt(0).toString(16)}}`;
  return PREFIX + value.replace(new RegExp(`%(?=\\{)|;|${FRAGILE.source}`, 'gu'), code);
}

export function unescapeValue(cell: string): string {
  if (!cell.startsWith(PREFIX)) return cell;
  return cell
    .slice(PREFIX.length)
    .replace(/%\{([0-9a-f]{1,4})\}/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}
