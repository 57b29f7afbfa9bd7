// Files in the data folder are named after their game. A note beside each set of files says which game it belongs to.
import { join } from 'node:path';
import * as v from 'valibot';
import { catchUserError } from '../../common/errors.js';
import { createFile, namesIn, replaceFile, statOf } from '../../common/node/disk.js';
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
  const folder = join(dataFolder(), 'saves');
  const text = JSON.stringify(owner);
  const notes = readNotes(folder);
  const own = findOwn(notes, owner);
  if (own) {
    if (own.text !== text) catchUserError(() => replaceFile(join(folder, own.stem + NOTE), text));
    return own.stem;
  }
  for (let number = 1; ; number++) {
    const stem = fileNameOf(owner.name) + (number > 1 ? `~${number}` : '');
    const path = join(folder, stem + NOTE);
    // A damaged note belongs to nobody. And where no note can be written, the game can still read its files.
    if (
      statOf(path) ? notes.some((note) => note.stem === stem) : catchUserError(() => createFile(path, text)) === false
    )
      continue;
    catchUserError(() => claimSharedData(folder, stem, text));
    return stem;
  }
}

/** rcade 0.1 kept one file for all games of a name. The first of them takes it, and the others are offered this copy. */
export function sharedDataPath(name: string): string {
  return join(dataFolder(), 'saves', `${name}.shared`);
}

function claimSharedData(folder: string, stem: string, note: string): void {
  replaceFile(join(folder, stem + NOTE), note);
  const data = readStoredText(join(folder, `${stem}.json`));
  if (data !== undefined) createFile(sharedDataPath(stem), data);
}

interface Note extends Owner {
  readonly stem: string;
  readonly text: string;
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

function readNotes(folder: string): Note[] {
  const schema = v.pipe(v.string(), v.parseJson(), ownerNote);
  return namesIn(folder)
    .filter((file) => file.endsWith(NOTE))
    .flatMap((file) => {
      const text = catchUserError(() => readStoredText(join(folder, file)));
      const note = v.safeParse(schema, text);
      return note.success ? [{ ...note.output, stem: file.slice(0, -NOTE.length), text: text! }] : [];
    });
}
