import { catchUserError, locate, UserError } from '../../../common/errors.js';
import type { Copy } from '../progress/copies.js';
import type { Keeper } from '../progress/keeper.js';
import { confirmation, type Entry, type Page } from './page.js';

/** In bytes. The most save data that a game may have makes a much smaller file. */
export const MAX_PROGRESS_FILE = 1_000_000;

/** Receives a file that the player has chosen. The text is undefined if the file is too large or cannot be read. */
export type FileUser = (name: string, text: string | undefined) => void;

/** How a host hands a file of progress to the player, and gets one back. */
export interface FileExchange {
  /** It tells the player where the file has gone. */
  give(name: string, text: string): void;
  /** What the entry that asks for a file does: it opens the system's picker, or a page of the menu that lists files. */
  ask(use: FileUser): Pick<Entry, 'act' | 'page'>;
}

export interface ProgressTarget {
  readonly game: string;
  readonly keeper: Keeper;
  readonly files: FileExchange | undefined;
  notify(message: string): void;
}

const REASONS: Readonly<Record<Copy['reason'], string>> = {
  conflict: 'from another copy of the game',
  damaged: 'could not be read',
  replaced: 'before it was replaced',
  older: 'from an older version',
};
export const STORAGE_WILL_NOT_LAST = 'This browser will erase your progress. To keep it, export it from the menu.';
const COPY_IS_KEPT = 'Your present progress is set aside, and this menu can bring it back.';
/** How many characters of a copy are shown, to tell it from the others. */
const EXCERPT = 120;

/** What a player should know about their progress whenever they open the menu. */
export function progressWarnings({ unsaved, progress }: Keeper): string[] {
  return [
    ...(unsaved ? [`This run is not being saved. ${unsaved}`] : []),
    ...(progress.store?.lasts === false ? [STORAGE_WILL_NOT_LAST] : []),
  ];
}

export function progressPage(target: ProgressTarget): Page {
  const { game, keeper, files } = target;
  const { progress } = keeper;
  const exportFile = (): void => {
    keeper.flush();
    files?.give(`${game}-progress.json`, progress.export());
  };
  const importFile: FileUser = (name, text) =>
    replace(target, `Imported ${name}.`, () => {
      if (text === undefined) throw new UserError(`${name} cannot be read, or is too large to be exported progress.`);
      locate(name, () => progress.import(text));
    });
  const erase = (): void => replace(target, 'Erased your progress.', () => progress.erase());
  return () => ({
    title: 'progress',
    notes: progressWarnings(keeper),
    entries: [
      ...(files
        ? [
            { label: 'export', act: exportFile },
            { label: 'import', ...files.ask(importFile) },
          ]
        : []),
      { label: 'bring back a copy', page: copiesPage(target) },
      { label: 'erase', page: confirmation('Erase your progress?', COPY_IS_KEPT, 'erase it', erase) },
    ],
  });
}

function copiesPage(target: ProgressTarget): Page {
  const { progress } = target.keeper;
  let copies: Copy[] | undefined;
  const entryOf = (copy: Copy): Entry => {
    const restore = (): void => replace(target, 'Brought the copy back.', () => progress.restore(copy));
    const excerpt = copy.text.length > EXCERPT ? `${copy.text.slice(0, EXCERPT)}...` : copy.text;
    return {
      label: [...(copy.date === undefined ? [] : [describeDate(copy.date)]), REASONS[copy.reason]].join(', '),
      page: confirmation('Bring this copy back?', `It holds ${excerpt}. ${COPY_IS_KEPT}`, 'bring it back', restore),
    };
  };
  return () => {
    // They are read once, so that the list does not change under the cursor.
    copies ??= progress.copies();
    const notes = copies.length === 0 ? ['No copy has been set aside.'] : [];
    return { title: 'copies', notes, entries: copies.map(entryOf) };
  };
}

/** What the run has earned is taken in first, so that it is part of the copy that is set aside. */
function replace({ keeper, notify }: ProgressTarget, done: string, change: () => void): void {
  catchUserError(() => {
    keeper.flush();
    change();
    const { store, problem = '' } = keeper.progress;
    notify(store && !problem ? done : `${done} That lasts only until the game is closed. ${problem}`);
  }, notify);
}

/** Such as `2026-03-01 14:25`, in local time. */
function describeDate(time: number): string {
  const local = new Date(time - 60_000 * new Date(time).getTimezoneOffset());
  return local.toJSON()?.slice(0, 16).replace('T', ' ') ?? 'undated';
}
