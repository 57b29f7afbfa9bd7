import type { Formula } from './formula.js';
import { MAX_CHARACTERS, parseSoFar } from './parse.js';

const MAX_REMEMBERED_LINES = 20;

/** The line that is being typed, and those that were entered before it. */
export interface Prompt {
  line: string;
  /** What the line means so far, kept so that it is parsed once a key and not once a frame. */
  sketch: Formula | null;
  /** Newest first. */
  history: string[];
  /** Which line of the history is showing, or -1 for none. */
  recalled: number;
}

export function newPrompt(): Prompt {
  return { line: '', sketch: null, history: [], recalled: -1 };
}

/** A keyboard gives one character at a time, but `rcade listen` gives a line at once, with no Enter. */
export function isWholeLine(prompt: Prompt, typed: string): boolean {
  return prompt.line === '' && [...typed].length > 1 && !typed.includes('\n') && !typed.includes('\b');
}

export function setLine(prompt: Prompt, line: string): void {
  prompt.line = line;
  prompt.sketch = parseSoFar(line);
}

export function edit(prompt: Prompt, character: string): void {
  if (character === '\b') setLine(prompt, [...prompt.line].slice(0, -1).join(''));
  // One character past the limit is accepted, so that a long line is refused and not silently shortened.
  else if (character >= ' ' && prompt.line.length <= MAX_CHARACTERS) setLine(prompt, prompt.line + character);
}

/** Empties the line into the history, and returns it. */
export function takeLine(prompt: Prompt): string {
  const { line, history } = prompt;
  if (line.trim() !== '' && line !== history[0]) prompt.history = [line, ...history].slice(0, MAX_REMEMBERED_LINES);
  prompt.recalled = -1;
  setLine(prompt, '');
  return line;
}

/** A step of 1 shows an older line, and -1 a newer one. After the newest comes an empty line. */
export function recall(prompt: Prompt, step: 1 | -1): void {
  if (prompt.recalled + step >= prompt.history.length) return;
  prompt.recalled = Math.max(-1, prompt.recalled + step);
  setLine(prompt, prompt.history[prompt.recalled] ?? '');
}
