import { quote, suggest, UserError } from '../common/errors.js';
import { checkSaveRow } from './save-data.js';
import { parseSlots } from './slots.js';

// biome-ignore format: a list of names
export const ROW_EVENTS = ['press', 'release', 'tap', 'text', 'point', 'stick', 'join', 'leave', 'save', 'slots', 'reseed'] as const;
export type RowEvent = (typeof ROW_EVENTS)[number];

/** Over a year at 60 ticks a second. */
export const MAX_TICK = 2_000_000_000;
export const MAX_PLAYERS = 8;
/** In characters. Even when every character is escaped, such a value fits in one row of a file. */
const MAX_VALUE_LENGTH = 100_000;

/** One line of the input table. A `reseed` or `slots` row belongs to no seat, so its player is 0. */
export interface Row {
  readonly tick: number;
  readonly player: number;
  readonly event: RowEvent;
  readonly value: string;
}

/** A row as a caller writes it: the player defaults to 1, and `join` and `leave` need no value. */
export interface RowDraft {
  readonly tick: number;
  readonly player?: number;
  readonly event: RowEvent;
  readonly value?: string;
}

/** The seats and actions that rows are checked against. A ROM has these fields. */
export interface RowRules {
  readonly name: string;
  readonly players: number;
  readonly actions: readonly string[];
}

export function checkTick(tick: number): number {
  if (Number.isInteger(tick) && tick >= 0 && tick <= MAX_TICK) return tick;
  throw new UserError(`a tick is a whole number from 0 to ${MAX_TICK}, not ${quote(tick)}.`);
}

/** Returns the row in its canonical spelling, or throws an error that says what is wrong with it. */
export function checkRow(draft: RowDraft, rules: RowRules): Row {
  const { tick, player = 1, event, value = '' } = draft;
  checkTick(tick);
  if (!ROW_EVENTS.includes(event)) {
    throw new UserError(`there is no event ${quote(event)}. ${suggest(String(event), ROW_EVENTS)}`);
  }
  if (typeof value !== 'string') throw new UserError(`the value of a ${event} row is a string, not ${quote(value)}.`);
  if (value.length > MAX_VALUE_LENGTH) {
    throw new UserError(`a value may have ${MAX_VALUE_LENGTH} characters, and this one has ${value.length}.`);
  }
  if (event === 'reseed') return Object.freeze({ tick, player: 0, event, value });
  if (event === 'slots') return Object.freeze({ tick, player: 0, event, value: JSON.stringify(parseSlots(value)) });
  checkPlayer(player, rules);
  const row = { tick, player, event, value: checkValue(event, value, rules) };
  // A file's rows are checked when it is read and again when they enter a table, but only need copying once.
  return Object.isFrozen(draft) && sameRow(row, draft as Row) ? (draft as Row) : Object.freeze(row);
}

export function checkPlayer(player: number, { name, players }: RowRules): void {
  if (Number.isInteger(player) && player >= 1 && player <= players) return;
  const seats = players === 1 ? 'only player 1' : `players 1 to ${players}`;
  throw new UserError(`${name} has ${seats}, not ${quote(player)}.`);
}

function checkValue(event: RowEvent, value: string, rules: RowRules): string {
  switch (event) {
    case 'text':
      return value;
    case 'point':
      return parsePoint(value).join(' ');
    case 'stick':
      return parseStick(value).join(' ');
    case 'save':
      return checkSaveRow(value);
    case 'join':
    case 'leave':
      if (value !== '') throw new UserError(`a ${event} row takes no value, but this one has ${quote(value)}.`);
      return value;
    default:
      return checkAction(value, rules);
  }
}

function checkAction(value: string, { name, actions }: RowRules): string {
  // The ROM's own string, so that a million rows do not each hold a copy.
  const exact = actions[actions.indexOf(value)];
  if (exact !== undefined) return exact;
  const alike = actions.filter((action) => action.toLowerCase() === value.trim().toLowerCase());
  if (alike.length === 1) return alike[0]!;
  throw new UserError(`${name} has no action ${quote(value)}. ${suggest(value, actions)}`);
}

export function parsePoint(value: string): [x: number, y: number] {
  const match = /^([+-]?\d{1,9})\s+([+-]?\d{1,9})$/.exec(value.trim());
  if (!match) throw new UserError(`a point is two whole numbers, such as "12 7", not ${quote(value)}.`);
  return [Number(match[1]) | 0, Number(match[2]) | 0];
}

export const STICK_SIDES = ['left', 'right'] as const;
export type StickSide = (typeof STICK_SIDES)[number];
/** A stick row counts in these steps from the centre to the edge. */
export const STICK_STEPS = 32;

/** The value of a `stick` row for a stick that nobody is pushing. */
export function stickAtRest(side: StickSide): string {
  return `${side} 0 0`;
}

export function parseStick(value: string): [side: StickSide, x: number, y: number] {
  const [, side, ...axes] = /^(left|right)\s+([+-]?\d{1,2})\s+([+-]?\d{1,2})$/.exec(value.trim().toLowerCase()) ?? [];
  const [x = 0, y = 0] = axes.map((axis) => Number(axis) | 0);
  if (side && Math.max(Math.abs(x), Math.abs(y)) <= STICK_STEPS) return [side as StickSide, x, y];
  throw new UserError(
    `a stick is "left" or "right" and two whole numbers from -${STICK_STEPS} to ${STICK_STEPS}, such as "right 16 -32", not ${quote(value)}.`,
  );
}

export function isKeyRow({ event }: Row): boolean {
  return event === 'press' || event === 'release' || event === 'tap';
}

/** Whether a row brings a player's progress into the run: their save data, or the names of their saved games. */
export function isSaveRow({ event }: Row): boolean {
  return event === 'save' || event === 'slots';
}

/** Whether a run of this many ticks uses the row. `startup` sees the `save` and `slots` rows of tick 0, so those always count. */
export function countsWithin(row: Row, ticks: number): boolean {
  return row.tick < ticks || (row.tick === 0 && isSaveRow(row));
}

/** Whether a cartridge has the seat and the action that a row names. */
export function hasPlaceFor(row: Row, { players, actions }: RowRules): boolean {
  return row.player <= players && (!isKeyRow(row) || actions.includes(row.value));
}

export function sameRow(a: Row, b: Row): boolean {
  return a.tick === b.tick && a.player === b.player && a.event === b.event && a.value === b.value;
}
