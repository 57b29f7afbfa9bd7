import { isPlainObject, type JsonValue } from '../../inputs/save-data.js';
import { demand, isListOf } from '../state/index.js';

/**
 * The save data of every seat, as part of the state. A seat shares player 1's until a `save` row gives it its own.
 *
 * A game may hold on to `ram.saveData`, or to an object inside it, so a row changes those objects in place. It replaces
 * any object that the game put there itself, since that may be an entry of one of the game's own tables.
 */
export interface SeatSaves {
  /** Starting with player 1's. A seat that shares player 1's has undefined. */
  readonly players: unknown[];
  /** For each seat, the objects and arrays that were made from JSON. */
  readonly parsed: object[][];
  /** The names of the saved games at this machine, in order. */
  slots: readonly string[];
}

export function initialSaves(json: string, seats: number): SeatSaves {
  const saves = { players: Array.from({ length: seats }), parsed: Array.from({ length: seats }, () => []), slots: [] };
  applySaveRow(saves, 1, json);
  return saves;
}

/** Checks the saves of a checkpoint. They gain the seats and the default fields that the ROM has gained since. */
export function openSaves(stored: unknown, fields: readonly string[], defaults: object, seats: number): SeatSaves {
  const saves = { ...initialSaves('{}', seats), ...(stored as SeatSaves) };
  const { players, parsed } = saves;
  demand(Array.isArray(players) && isListOf(parsed, Array.isArray) && parsed.length === players.length, 'save data');
  demand(
    isListOf(saves.slots, (name) => typeof name === 'string'),
    'list of saved games',
  );
  while (players.length < seats) [players[players.length], parsed[parsed.length]] = [undefined, []];
  const added = Object.entries(defaults).filter(([field]) => !fields.includes(field));
  for (const data of players.filter(isPlainObject)) {
    for (const [field, value] of added)
      if (!(field in data)) Reflect.set(data, field, JSON.parse(JSON.stringify(value)));
  }
  return saves;
}

/** The index in `players` of the save data that this player uses. */
export function saveIndexOf({ players }: SeatSaves, player: number): number {
  return players[player - 1] === undefined ? 0 : player - 1;
}

export function applySaveRow({ players, parsed }: SeatSaves, player: number, json: string): void {
  const reusable = new Set<unknown>(parsed[player - 1]);
  const made: object[] = [];
  const update = (old: unknown, value: JsonValue): unknown => {
    if (!Array.isArray(value) && !isPlainObject(value)) return value;
    const fits = reusable.delete(old) && Object.isExtensible(old) && Array.isArray(old) === Array.isArray(value);
    const target = (fits ? old : value) as Record<string, unknown>;
    const fields = Object.entries(value).map(([key, field]) => [key, update(fits && target[key], field)] as const);
    // Emptying it first gives the keys the row's order.
    if (Array.isArray(target)) target.length = 0;
    for (const key of Object.keys(target)) delete target[key];
    // An assignment would take the key "__proto__" for the prototype.
    for (const [key, field] of fields)
      Object.defineProperty(target, key, { value: field, writable: true, enumerable: true, configurable: true });
    made.push(target);
    return target;
  };
  players[player - 1] = update(players[player - 1], JSON.parse(json));
  parsed[player - 1] = made;
}
