import type { Explore } from 'rcade';
import type { State } from './state.js';

export const explore: Explore<State> = {
  cell({ objects: { mode, seats, lobbyTicks, round } }) {
    if (mode === 'lobby') return [seats.map(({ taken, ready }) => Number(taken) + Number(ready)), lobbyTicks >> 6];
    const mostWins = Math.max(...seats.map(({ wins }) => wins));
    return [mode, mostWins, round.arena, round.age >> 7, round.tanks.map(({ armour }) => armour).sort()];
  },
  goals: {
    roundWon: ({ objects }) => objects.mode === 'roundOver' && objects.winner !== null && !objects.computerWon,
  },
  always: { armourNotNegative: ({ objects }) => objects.round.tanks.every(({ armour }) => armour >= 0) },
};
