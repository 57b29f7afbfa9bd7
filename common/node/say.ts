import { printableLines } from '../text.js';

/** Writes a message to standard error, with its control characters replaced. */
export function say(message: string): void {
  process.stderr.write(`${printableLines(message).join('\n')}\n`);
}
