import type { Explore } from 'rcade';
import { levelOf } from './attempt.js';
import type { State } from './rules.js';

export const explore: Explore<State> = {
  // The crowd is too large to tell apart, so a state is known by its first walker and by the skills that are left.
  cell({ objects: { mode, attempt, hopeless } }) {
    if (mode !== 'playing' || hopeless) return [mode, attempt.number];
    const { x = 0, y = 0, job } = attempt.walkers[0] ?? {};
    return [attempt.number, attempt.skills, attempt.saved, x >> 3, y >> 3, job];
  },
  goals: { levelCleared: ({ objects }) => objects.mode === 'cleared' },
  always: {
    everyWalkerCounted: ({ objects: { attempt } }) =>
      attempt.saved + attempt.dead <= attempt.released && attempt.released <= levelOf(attempt).walkers,
  },
};
