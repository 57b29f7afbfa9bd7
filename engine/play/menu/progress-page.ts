import { UserError } from '../../../common/errors.js';
import type { Copy } from '../progress/copies.js';
import type { Keeper } from '../progress/keeper.js';
import { exportProgress, importProgress } from '../progress/progress-file.js';
import { confirmation, type Entry, type Page } from './page.js';

/** In bytes. */
export const MAX_PROGRESS_FILE = 64 * 1024 * 1024;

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
  const exportFile = (): void =>
    attempt(target, async () => files?.give(`${game}-progress.json`, await exportProgress(progress)));
  const importFile: FileUser = (name, text) =>
    replace(target, `Imported ${name}.`, async () => {
      if (text === undefined) throw new UserError(`${name} cannot be read, or is too large to be exported progress.`);
      await importProgress(progress, text).catch((error) => {
        throw error instanceof UserError ? new UserError(`${name}: ${error.message}`) : error;
      });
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
  let entries: Entry[] | undefined;
  const swapGames = (): void =>
    replace(target, 'Brought the saved games back.', async () =>
      progress.games.replaceAll(await progress.games.loadAll('kept')),
    );
  const keptGames = {
    label: 'saved games, before they were replaced',
    page: confirmation('Bring these saved games back?', COPY_IS_KEPT, 'bring them back', swapGames),
  };
  const entryOf = (copy: Copy): Entry => {
    const restore = (): void => replace(target, 'Brought the copy back.', () => progress.restore(copy));
    const excerpt = copy.text.length > EXCERPT ? `${copy.text.slice(0, EXCERPT)}...` : copy.text;
    return {
      label: [...(copy.date === undefined ? [] : [copy.date]), REASONS[copy.reason]].join(', '),
      page: confirmation('Bring this copy back?', `It holds ${excerpt}. ${COPY_IS_KEPT}`, 'bring it back', restore),
    };
  };
  return () => {
    // They are read once, so that the list does not change under the cursor.
    entries ??= [...(progress.games.slots('kept').length > 0 ? [keptGames] : []), ...progress.copies().map(entryOf)];
    return { title: 'copies', notes: entries.length === 0 ? ['No copy has been set aside.'] : [], entries };
  };
}

/** What the run has earned is taken in first, so that it is part of an export, or of the copy that is set aside. */
function attempt({ keeper, notify }: ProgressTarget, work: () => Promise<void>): void {
  keeper.flush();
  work().catch((error) => {
    if (!(error instanceof UserError)) throw error;
    notify(error.message);
  });
}

function replace(target: ProgressTarget, done: string, change: () => void | Promise<void>): void {
  attempt(target, async () => {
    await change();
    const { store, problem = '' } = target.keeper.progress;
    target.notify(store && !problem ? done : `${done} That lasts only until the game is closed. ${problem}`);
  });
}
