import { catchUserError, quote, UserError } from '../common/errors.js';

export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

/** What a game remembers between runs. */
export type SaveData = Record<string, JsonValue>;

/** In characters of JSON. */
export const MAX_SAVE_DATA_LENGTH = 64_000;

/** Deep enough for any game, and it also stops a cycle. */
const MAX_DEPTH = 50;

export function isPlainObject(value: unknown): value is SaveData {
  return typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

export function formatSaveData(data: unknown): string {
  if (!isPlainObject(data)) throw new UserError(`saveData must be an object such as { best: 0 }, not ${quote(data)}.`);
  return formatJson(data, 'saveData');
}

/** Returns a value as JSON. It throws a UserError with the path, from `name`, of anything that JSON would change or drop. */
export function formatJson(data: unknown, name: string): string {
  let values = 0;
  const tooLarge = (): UserError =>
    new UserError(`${name} is longer than ${MAX_SAVE_DATA_LENGTH} characters as JSON, which is the limit.`);
  const check = (value: unknown, path: string, depth: number): void => {
    if (++values > MAX_SAVE_DATA_LENGTH) throw tooLarge();
    if (depth > MAX_DEPTH) throw new UserError(`${name} is nested more than ${MAX_DEPTH} deep, or contains itself.`);
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) check(item, `${path}[${index}]`, depth + 1);
    } else if (isPlainObject(value)) {
      for (const [key, field] of Object.entries(value)) check(field, `${path}.${key}`, depth + 1);
    } else if (!(value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))) {
      const found = typeof value === 'object' ? `a ${value.constructor?.name}` : quote(value);
      throw new UserError(
        `${path} is ${found}, which cannot be saved. Use finite numbers, strings, booleans, null, arrays and plain objects.`,
      );
    }
  };
  check(data, name, 0);
  const text = JSON.stringify(data);
  if (text.length > MAX_SAVE_DATA_LENGTH) throw tooLarge();
  return text;
}

/** The value of a `save` row in its one spelling. It throws a UserError if the text is not save data. */
export function checkSaveRow(text: string): string {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    // The message below says what is wanted.
  }
  if (isPlainObject(data)) return formatSaveData(data);
  throw new UserError(`a save row holds a JSON object, such as {"best":3}, not ${quote(text)}.`);
}

/** The JSON that a run starts from: the stored data, with the default for each field that it lacks. */
export function resolveSaveData(defaults: SaveData, stored: unknown = {}): string {
  formatSaveData(stored);
  return formatSaveData(withDefaults(defaults, stored as SaveData));
}

/**
 * Makes another player's save data safe to play with. A value of another type than its default gives way to the
 * default, and so does data that is too long once the defaults are filled in.
 */
export function conformSaveData(defaults: SaveData, json: string): string {
  return (
    catchUserError(() => resolveSaveData(defaults, conform(defaults, JSON.parse(checkSaveRow(json))))) ??
    resolveSaveData(defaults)
  );
}

/** A default of null, or none at all, says nothing about the type. */
function conform(model: JsonValue | undefined, value: JsonValue): JsonValue {
  if (model === undefined || model === null) return value;
  if (Array.isArray(model))
    return Array.isArray(value)
      ? value.map((item, index) => conform(model[Math.min(index, model.length - 1)], item))
      : model;
  if (!isPlainObject(model)) return typeof value === typeof model ? value : model;
  if (!isPlainObject(value)) return model;
  const fields = Object.entries(value).map(([key, field]) => [
    key,
    Object.hasOwn(model, key) ? conform(model[key], field) : field,
  ]);
  return { ...model, ...Object.fromEntries(fields) };
}

function withDefaults(defaults: JsonValue | undefined, stored: JsonValue): JsonValue {
  if (!isPlainObject(defaults) || !isPlainObject(stored)) return stored;
  const merged = Object.entries(stored).map(([key, value]) => [
    key,
    Object.hasOwn(defaults, key) ? withDefaults(defaults[key], value) : value,
  ]);
  return { ...defaults, ...Object.fromEntries(merged) };
}
