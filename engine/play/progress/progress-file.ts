// The file that a player exports to move their progress to another browser or machine.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import { messageOf, quote, UserError } from '../../../common/errors.js';
import { parseJson } from '../../../common/json.js';
import { isPlainObject, type SaveData } from '../../../inputs/save-data.js';
import { checkSlot, MAX_SLOTS } from '../../../inputs/slots.js';
import { belongsTo, factsOfCheckpoint } from '../../core/checkpoint.js';
import type { Progress } from './progress.js';

const FORMAT = 1;

const progressFile = v.object({
  rcade: v.literal('progress'),
  format: v.number(),
  game: v.string(),
  id: v.optional(v.string()),
  saveData: v.custom<SaveData>(isPlainObject),
  /** Each slot's name, and its checkpoint in base64url. */
  savedGames: v.optional(v.pipe(v.array(v.tuple([v.string(), v.string()])), v.maxLength(MAX_SLOTS)), []),
});

export interface ProgressFile {
  readonly game: string;
  readonly id?: string;
  /** The save data. */
  readonly json: string;
  readonly games: ReadonlyMap<string, Uint8Array>;
}

export async function exportProgress({ rom, current, games }: Progress): Promise<string> {
  const savedGames = Array.from(await games.loadAll(), ([slot, bytes]) => [slot, toBase64url(bytes)]);
  const saveData: unknown = JSON.parse(current);
  return `${JSON.stringify({ rcade: 'progress', format: FORMAT, game: rom.name, id: rom.id, saveData, savedGames })}\n`;
}

export async function importProgress(progress: Progress, text: string): Promise<void> {
  const { game, id, json, games } = parseProgressFile(text);
  if (!belongsTo({ game, id }, progress.rom))
    throw new UserError(`This progress belongs to another game, which is called ${quote(game)}.`);
  await progress.replace(json, games);
}

export function parseProgressFile(text: string): ProgressFile {
  const file = parseJson(progressFile, text);
  if (!file) throw new UserError('This is not a file of exported progress, or it is damaged.');
  if (file.format > FORMAT)
    throw new UserError('This progress comes from a newer version of the game. Update the game.');
  const games = file.savedGames.map(([slot, base64]) => [checkSlot(slot), decodeGame(slot, base64)] as const);
  return { game: file.game, id: file.id, json: JSON.stringify(file.saveData), games: new Map(games) };
}

function decodeGame(slot: string, base64: string): Uint8Array {
  try {
    const bytes = fromBase64url(base64);
    factsOfCheckpoint(bytes);
    return bytes;
  } catch (error) {
    throw new UserError(`The saved game ${quote(slot)} in it is damaged: ${messageOf(error)}`);
  }
}
