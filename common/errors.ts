import editDistance from 'damerau-levenshtein';

/** An error that the user can fix. Its message says how, so it is shown without a stack trace. */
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

/** Runs `work`. If it throws a UserError, passes the message to `report` and returns undefined. */
export function catchUserError<T>(work: () => T, report: (message: string) => void = () => {}): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report(error.message);
    return undefined;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Formats a user's value for a message, shortened and on one line. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 57)}...` : value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** The advice after an unknown name: the nearest known name, or else a list of the choices. */
export function suggest(unknown: string, choices: readonly string[]): string {
  const word = unknown.toLowerCase().slice(0, 100);
  const [nearest] = choices
    .map((choice) => ({ choice, edits: editDistance(word, choice.toLowerCase()).steps }))
    .sort((a, b) => a.edits - b.edits);
  if (!nearest) return 'There are none.';
  if (nearest.edits <= Math.max(1, word.length / 3)) return `Did you mean "${nearest.choice}"?`;
  return `Choose from ${choices.slice(0, 20).join(', ')}${choices.length > 20 ? ', ...' : '.'}`;
}

/** Throws if an object has a key that is not among `names`. `kind` is what the message calls such a key. */
export function refuseUnknownKeys(
  owner: string,
  kind: 'option' | 'field',
  given: object,
  names: readonly string[],
): void {
  for (const name of Object.keys(given)) {
    if (!names.includes(name)) throw new UserError(`${owner} has no ${kind} ${quote(name)}. ${suggest(name, names)}`);
  }
}
