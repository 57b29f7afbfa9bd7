import { quote, refuseUnknownKeys, UserError } from '../../../common/errors.js';
import { isObject } from '../../../common/objects.js';
import type { AnyRAM } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';

export type Condition = readonly [name: string, holds: (ram: AnyRAM) => unknown];

/** A cartridge's `explore` export, checked and with its defaults filled in. */
export interface Hints {
  readonly cell: ((ram: AnyRAM) => unknown) | undefined;
  readonly goals: readonly Condition[];
  readonly always: readonly Condition[];
}

/** A game and its hints. */
export interface Subject {
  readonly rom: AnyROM;
  readonly hints: Hints;
}

const FIELDS = ['cell', 'goals', 'always'];

export function readHints(exported: unknown = {}): Hints {
  const fields = fieldsOf('explore', exported, 'an object with cell, goals or always');
  refuseUnknownKeys('explore', 'field', fields, FIELDS);
  const { cell, goals = {}, always = {} } = fields;
  return {
    cell: cell === undefined ? undefined : functionOf('explore.cell', cell),
    goals: conditionsOf('explore.goals', goals),
    always: conditionsOf('explore.always', always),
  };
}

function conditionsOf(path: string, value: unknown): Condition[] {
  const fields = fieldsOf(path, value, 'an object of named functions');
  return Object.entries(fields).map(([name, holds]) => [name, functionOf(`${path}.${name}`, holds)]);
}

function fieldsOf(path: string, value: unknown, wanted: string): Record<string, unknown> {
  if (isObject(value) && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new UserError(`${path} must be ${wanted}, but it is ${quote(value)}.`);
}

function functionOf(path: string, value: unknown): (ram: AnyRAM) => unknown {
  if (typeof value === 'function') return value as (ram: AnyRAM) => unknown;
  throw new UserError(`${path} must be a function that takes the RAM, but it is ${quote(value)}.`);
}
