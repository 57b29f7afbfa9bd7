/** Replaces the control characters in users' text, so that it is safe to print in a terminal. */
export function printable(text: string): string {
  return text.replaceAll('\t', ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function printableLines(text: string | readonly string[]): string[] {
  return text.length === 0 ? [] : [text].flat().flatMap((part) => part.split(/\r?\n/).map(printable));
}

export function progressBar(share: number, width = 20): string {
  const done = Math.floor(share * width);
  return `[${'#'.repeat(done)}${'-'.repeat(width - done)}] ${Math.floor(100 * share)}%`;
}

/** Returns a function that gives each name back, or `name (2)`, `name (3)` and so on if it was given out before. */
export function uniqueNames(): (name: string) => string {
  const copies = new Map<string, number>();
  return (name) => {
    let unique = name;
    while (copies.has(unique)) {
      copies.set(name, copies.get(name)! + 1);
      unique = `${name} (${copies.get(name)})`;
    }
    copies.set(unique, 1);
    return unique;
  };
}

/** The number of newlines in a text. */
export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The line that a position is on, counted from 1. */
export function lineAt(text: string, position: number): number {
  return countLines(text.slice(0, position)) + 1;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** `screenShake` becomes `screen shake`. */
export function inWords(name: string): string {
  return name.replace(/([a-z])([A-Z])(?=[a-z])/g, (_, last, first) => `${last} ${first.toLowerCase()}`);
}
