// People and the R original write some things that are not standard CSV. These functions rewrite them before the text
// is parsed. They never add or remove a line, so line numbers stay right.
import { ERROR_CELL } from './cells.js';
import type { Layout } from './header.js';

/** `^` with the m flag will not do, because it also matches after U+2028. */
const LINE_START = '(?:^|\\n)';

/**
 * Empties the comment lines, because their quotes need not pair up. With `multiline`, a quoted cell may span lines,
 * and a line inside such a cell is not a comment.
 */
export function withoutComments(text: string, { columns, delimiter, padded }: Layout, multiline: boolean): string {
  if (!text.includes('#')) return text;
  const quotedCell = `(?:^|[\\n${delimiter}])${padded ? ' {0,99}' : ''}(?:"[^"${multiline ? '' : '\\n'}]*")+`;
  // A line that could be a row is left for the reader to judge. If the first column is the time, that is a line that
  // starts with a spreadsheet error. Otherwise it is any line with a delimiter.
  const startsWithTime = columns[0] === 'tick' || columns[0] === 'timestamp';
  const notAnError = `(?!#N/A|${ERROR_CELL} *[${delimiter}])`;
  const comment = `(${LINE_START})[ \\t]*${notAnError}#[^\\n${startsWithTime ? '' : delimiter}]*(?=\\n)`;
  return text.replace(new RegExp(`(${quotedCell})|${comment}`, 'gu'), '$1$2');
}

/**
 * The R original writes a quote inside a text as \" and leaves a backslash as it is. Standard CSV doubles the quote.
 * So if every quote in a text follows a backslash, the original must have written it.
 */
export function withStandardQuotes(text: string, { form, columns }: Layout): string {
  if (form !== 'timestamp' || columns.length !== 2 || !text.includes('\\"')) return text;
  return text.replace(
    new RegExp(`(${LINE_START}[^\\n,]*,")([^\\n]*)"(?=\\n)`, 'g'),
    (line, start: string, inner: string) =>
      /(^|[^\\])"/.test(inner) ? line : `${start}${inner.replaceAll('\\"', '""')}"`,
  );
}

/** Makes every line end in a plain newline, including the last. */
export function withPlainNewlines(text: string): string {
  const plain = text.replace(/\r\n?/g, '\n');
  return plain === '' || plain.endsWith('\n') ? plain : `${plain}\n`;
}
