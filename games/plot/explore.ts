import type { Explore } from 'rcade';
import type { State } from './rules.js';

// Random typing does not solve a puzzle, so the goals stop short of winning.
export const explore: Explore<State> = {
  goals: {
    graphed: ({ objects }) => objects.curves.length > 0,
    lost: ({ objects }) => objects.mode === 'lost',
  },
  always: { triesNotNegative: ({ objects }) => objects.triesLeft >= 0 },
};
