// Files in the data folder are named after their game. A note beside each set of files says which game it belongs to.
import { join } from 'node:path';
import * as v from 'valibot';
import { catchUserError } from '../../common/errors.js';
import { parseJson } from '../../common/json.js';
import { createFile, namesIn, replaceFile, statOf } from '../../common/node/disk.js';
import { withLock } from '../../common/node/lock.js';
import { dataFolder, fileNameOf } from './data-folder.js';
import { readStoredText } from './stored-text.js';

const NOTE = '.owner';

const ownerNote = v.object({
  name: v.string(),
  id: v.optional(v.string()),
  /** The cartridge's file. A ROM that a script made has none. */
  entry: v.optional(v.string()),
  /** The digest of its source, and the fields of its save data. They tell which project has moved. */
  digest: v.optional(v.string()),
  fields: v.array(v.string()),
});

export type Owner = v.InferOutput<typeof ownerNote>;

/**
 * The name that a game's files begin with: `snake` for the first game of that name, `snake~2` for the second, and so on.
 * A game keeps its files when it is renamed under the same `id`, when it gains an `id`, and when its project moves.
 */
export function stemFor(owner: Owner): string {
  let stem: string | undefined;
  const claim = (): void => {
    stem = chooseStem(owner);
    const data = statOf(pathOf(stem, NOTE)) ? undefined : readStoredText(pathOf(stem, '.json'));
    if (data !== undefined) createFile(sharedDataPath(stem), data);
    const note = JSON.stringify(owner);
    if (readStoredText(pathOf(stem, NOTE)) !== note) replaceFile(pathOf(stem, NOTE), note, { sync: true });
  };
  // Where no note can be written, the game can still read its files.
  catchUserError(() => withLock(pathOf('', NOTE), claim));
  return stem ?? chooseStem(owner);
}

/** rcade 0.1 kept one file for all games of a name. The first of them takes it, and the others are offered this copy. */
export function sharedDataPath(name: string): string {
  return pathOf(name, '.shared');
}

function pathOf(stem: string, ending: string): string {
  return join(dataFolder(), 'saves', stem + ending);
}

function chooseStem(owner: Owner): string {
  const notes = readNotes();
  const own = findOwn(notes, owner);
  if (own) return own.stem;
  let stem = fileNameOf(owner.name);
  for (let number = 2; notes.some((note) => note.stem === stem); number++) stem = `${fileNameOf(owner.name)}~${number}`;
  return stem;
}

interface Note extends Owner {
  readonly stem: string;
}

function findOwn(notes: readonly Note[], { name, id, entry, digest, fields }: Owner): Note | undefined {
  const namesakes = notes.filter((note) => note.id === undefined && note.name === name);
  const homeless = namesakes.filter((note) => note.entry === undefined || !entry || !statOf(note.entry));
  return (
    notes.find((note) => id !== undefined && note.id === id) ??
    namesakes.find((note) => note.entry === entry) ??
    homeless.find((note) => note.digest === digest) ??
    homeless.find((note) => note.fields.every((field) => fields.includes(field)))
  );
}

/** A damaged note belongs to nobody. */
function readNotes(): Note[] {
  return namesIn(pathOf('', ''))
    .filter((file) => file.endsWith(NOTE))
    .flatMap((file) => {
      const stem = file.slice(0, -NOTE.length);
      const note = parseJson(
        ownerNote,
        catchUserError(() => readStoredText(pathOf(stem, NOTE))),
      );
      return note ? { ...note, stem } : [];
    });
}
