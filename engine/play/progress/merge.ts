import { isPlainObject, type JsonValue } from '../../../inputs/save-data.js';

type Value = JsonValue | undefined;

export interface Merged {
  readonly json: string;
  /** If both sides changed one field in different ways, this is the same data with the values that lost. */
  readonly loser?: string;
}

/**
 * Combines two changes of the same save data, field by field. From `{ best: 3, level: 1 }`, the changes
 * `{ best: 6, level: 1 }` and `{ best: 3, level: 2 }` give `{ best: 6, level: 2 }`.
 */
export function mergeSaveData(base: string, ours: string, theirs: string): Merged {
  if (theirs === base || theirs === ours) return { json: ours };
  if (ours === base) return { json: theirs };
  const [json, loser] = merge(JSON.parse(base), JSON.parse(ours), JSON.parse(theirs)).map((it) => JSON.stringify(it));
  return { json: json!, loser: loser === json ? undefined : loser };
}

function merge(base: Value, ours: Value, theirs: Value): [winner: Value, loser: Value] {
  if (isSame(base, theirs) || isSame(ours, theirs)) return [ours, ours];
  if (isSame(base, ours)) return [theirs, theirs];
  if (!isPlainObject(ours) || !isPlainObject(theirs))
    return isFurther(base, theirs, ours) ? [theirs, ours] : [ours, theirs];
  const keys = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])];
  const fields = keys.map((key) => merge(fieldOf(base, key), fieldOf(ours, key), fieldOf(theirs, key)));
  const side = (index: 0 | 1): Value => Object.fromEntries(keys.map((key, at) => [key, fields[at]![index]!]));
  return [side(0), side(1)];
}

/** Where both sides moved a number the same way, the one that went further has the better score or the better time. */
function isFurther(base: Value, first: Value, second: Value): boolean {
  if (typeof first !== 'number' || typeof second !== 'number') return false;
  const from = typeof base === 'number' ? base : 0;
  return Math.sign(first - second) === Math.sign(second - from);
}

function fieldOf(object: Value, key: string): Value {
  return isPlainObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
}

function isSame(first: Value, second: Value): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
