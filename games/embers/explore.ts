import type { Explore } from 'rcade';
import { screen } from './art.js';
import { distance } from './geometry.js';
import { fullHearts } from './hero.js';
import { HEARTH, NEST } from './rooms.js';
import type { State } from './state.js';

const GATE = { x: screen.width, y: 76 };

export const explore: Explore<State> = {
  // The search soon gives up on a run that finds no new cell, so every small step forward has to be one.
  cell({ objects: { mode, menus, room, heroes, speech, isCutscene, clock } }) {
    if (mode !== 'playing' || menus.length > 0) return [mode, menus.at(-1)?.name];
    if (speech) return [speech.text, speech.shown === speech.text.length];
    const isFinale = room.index === NEST || (room.index === HEARTH && room.enteredAt > 0);
    if (isCutscene) return [room.index, isFinale ? clock >> 5 : room.actors.map(({ x }) => x >> 5)];
    // A run that is nearly lost is not worth going on with, so all of them count as one.
    const hero = heroes.find(({ hearts }) => hearts >= 2);
    if (!hero) return ['nearly out'];
    // Between fights, progress is a matter of walking. In a fight, it is the health that the foes have left.
    const target = room.isOpen ? GATE : room.pickups.find(({ kind }) => kind !== 'heart');
    if (target) return [room.index, target === GATE ? 'gate' : 'gift', distance(hero, target) >> 3];
    if (room.toCome > 0) return [room.index, room.wave, 'arriving', room.toCome];
    const health = room.foes.reduce((sum, foe) => sum + foe.health, 0);
    return [room.index, room.wave, health, hero.hearts >= 4];
  },
  goals: {
    halfway: ({ objects }) => objects.room.index === 4,
    metTheMoth: ({ objects }) => objects.room.index === NEST,
    won: ({ objects }) => objects.mode === 'won',
  },
  always: {
    onScreen: ({ objects: { heroes, room } }) =>
      [...heroes, ...room.foes].every(({ x, y }) => x >= 0 && x < screen.width && y >= 0 && y < screen.height),
    heartsInRange: ({ objects }) => objects.heroes.every(({ hearts }) => hearts >= 0 && hearts <= fullHearts(objects)),
  },
};
