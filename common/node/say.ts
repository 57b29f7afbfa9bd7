import { printableLines } from '../text.js';

/** Messages go to standard error, as text that a terminal will not obey. */
export function say(message: string): void {
  process.stderr.write(`${printableLines(message).join('\n')}\n`);
}
