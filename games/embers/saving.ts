import type { Ram } from './state.js';

const SLOT = 'adventure';

/** The whole state is saved, so the story's scripts go on from where they were, also in the middle of a cutscene. */
export function saveAdventure(ram: Ram): void {
  // Only seats at one machine share their save data. An online match cannot be continued, so it is not saved.
  const isOnline = ram.player(1).saveData !== ram.player(2).saveData;
  if (ram.version > 1 && !isOnline) ram.saveGame(SLOT);
}

export function canContinue(ram: Ram): boolean {
  return ram.savedGames.includes(SLOT);
}

export function continueAdventure(ram: Ram): void {
  ram.loadGame(SLOT);
}
