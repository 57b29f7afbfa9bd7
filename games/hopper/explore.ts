import type { Explore } from 'rcade';
import { LEVELS } from './levels.js';
import type { State } from './state.js';

export const explore: Explore<State> = {
  cell({ objects: { mode, stage } }) {
    const isAlive = mode === 'playing' || mode === 'cleared';
    return isAlive ? [mode, stage.index, stage.hero.x >> 4, stage.hero.y >> 4] : [mode];
  },
  goals: { won: ({ objects }) => objects.mode === 'won' },
  always: {
    inLevel: ({ objects: { stage } }) =>
      stage.hero.x >= 0 && stage.hero.x + stage.hero.width <= LEVELS[stage.index]!.width,
    livesNotNegative: ({ objects }) => objects.lives >= 0,
  },
};
