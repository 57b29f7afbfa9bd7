import type { Explore } from 'rcade';
import type { State } from './rules.js';

export const explore: Explore<State> = {
  cell({ objects: { mode, round } }) {
    const head = round.body[0]!;
    return mode === 'playing' ? [round.score, head.x >> 1, head.y >> 1] : [mode];
  },
  goals: { scored20: ({ objects }) => objects.round.score >= 20 },
  always: { growsWithScore: ({ objects: { round } }) => round.body.length === 3 + round.score },
};
