// What people and the R original write that is not CSV, made into CSV. No line is added or removed.
import type { Layout } from './header.js';
import type { Lines } from './records.js';

/** Where a row begins with its tick or timestamp, a `#` there can only begin a comment. */
function startsWithTime({ columns }: Layout): boolean {
  return columns[0] === 'tick' || columns[0] === 'timestamp';
}

/** Not `^` with the m flag, which also matches after U+2028. */
const LINE_START = '(?<![^\\n])';

/** Empties the comment lines, whose quotes need not pair up. A line inside a quoted cell is no comment. */
export function withoutComments(text: string, layout: Layout, lines: Lines): string {
  if (!text.includes('#')) return text;
  const { delimiter, padded } = layout;
  const quotedCell = `(?<=(?:^|[\\n${delimiter}])${padded ? ' {0,99}' : ''})(?:"[^"${lines === 'alone' ? '\\n' : ''}]*")+`;
  // Unless the time comes first, a line that could be a row is left for the reader to ask about.
  const comment = `${LINE_START}[ \\t]*#(?!N/A)[^\\n${startsWithTime(layout) ? '' : delimiter}]*(?=\\n)`;
  return text.replace(new RegExp(`(${quotedCell})|${comment}`, 'g'), '$1');
}

/**
 * The R original writes a quote inside a text as \" and leaves a backslash as it is. Standard CSV
 * doubles the quote, so a text in which every quote follows a backslash can only be the original's.
 */
export function withStandardQuotes(text: string, { form, columns }: Layout): string {
  if (form !== 'timestamp' || columns.length !== 2 || !text.includes('\\"')) return text;
  return text.replace(
    new RegExp(`${LINE_START}([^\\n,]*,")([^\\n]*)"(?=\\n)`, 'g'),
    (line, start: string, inner: string) =>
      /(?<!\\)"/.test(inner) ? line : `${start}${inner.replaceAll('\\"', '""')}"`,
  );
}
