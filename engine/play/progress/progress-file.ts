// The file that a player exports to move their progress to another browser or machine.
import * as v from 'valibot';
import { quote, UserError } from '../../../common/errors.js';
import { parseJson } from '../../../common/json.js';
import { isPlainObject, type SaveData } from '../../../inputs/save-data.js';
import type { AnyROM } from '../../core/rom.js';

const FORMAT = 1;

const progressFile = v.object({
  rcade: v.literal('progress'),
  format: v.number(),
  game: v.string(),
  id: v.optional(v.string()),
  saveData: v.custom<SaveData>(isPlainObject),
});

export function formatProgressFile({ name, id }: AnyROM, json: string): string {
  return `${JSON.stringify({ rcade: 'progress', format: FORMAT, game: name, id, saveData: JSON.parse(json) })}\n`;
}

/** Returns the save data in the file, as JSON. */
export function parseProgressFile({ name, id }: AnyROM, text: string): string {
  const file = parseJson(progressFile, text);
  if (!file) throw new UserError('This is not a file of exported progress, or it is damaged.');
  if (file.format > FORMAT)
    throw new UserError(`This progress comes from a newer version of ${name}. Update the game.`);
  if (id !== undefined && file.id !== undefined ? file.id !== id : file.game !== name)
    throw new UserError(`This progress belongs to another game, which is called ${quote(file.game)}.`);
  return JSON.stringify(file.saveData);
}
