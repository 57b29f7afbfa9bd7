/** The characters of each row. A blank first line is dropped, and rows are trimmed on the right. */
export function rowsOfArt(art: string | readonly string[]): string[][] {
  const lines = typeof art === 'string' ? linesOf(art.replace(/^[ \t]*\r?\n/, '')) : art;
  return lines.map((line) => [...line.trimEnd()]);
}

/** A newline ends a line, so a last one adds none. */
export function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}
