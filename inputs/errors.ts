/** A fault that the user can mend. Its message says how, so it is shown without a stack trace. */
export class UserError extends Error {
  override name = 'UserError';
}

/** Runs `work`, and starts the message of any UserError with where it happened, such as `inputs.csv:14`. */
export function locate<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${place}: ${error.message}`) : error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A user's value, short and on one line, to put in a message. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 57)}...` : value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** The sentence that follows an unknown name: the nearest known one, or else what there is to choose from. */
export function suggest(unknown: string, choices: readonly string[]): string {
  const word = unknown.toLowerCase().slice(0, 100);
  const [nearest] = choices
    .map((choice) => ({ choice, edits: editDistance(word, choice.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  if (!nearest) return 'There are none.';
  if (nearest.edits <= Math.max(1, word.length / 3)) return `Did you mean "${nearest.choice}"?`;
  return `Choose from ${choices.slice(0, 20).join(', ')}${choices.length > 20 ? ', ...' : '.'}`;
}

/** Insertions, deletions, replacements and swaps of neighbours each count as one edit. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replace = last[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(last[j]! + 1, row[j - 1]! + 1, replace, swapped ? beforeLast[j - 2]! + 1 : replace);
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length]!;
}
