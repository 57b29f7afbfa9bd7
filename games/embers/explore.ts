import type { Explore } from 'rcade';
import { screen } from './art.js';
import { fullHearts } from './hero.js';
import type { State } from './state.js';

export const explore: Explore<State> = {
  cell({ objects: { mode, menus, room, heroes, speech, isCutscene } }) {
    if (mode !== 'playing' || menus.length > 0) return [mode, menus.at(-1)?.name];
    if (isCutscene) return [room.index, room.enteredAt > 0, speech?.text, room.actors.map(({ x }) => x >> 5)];
    // A run that is nearly lost is not worth going on with, so all of them count as one.
    const hero = heroes.find(({ hearts }) => hearts >= 2);
    if (!hero) return ['nearly out'];
    // Between fights, progress is a matter of walking. In a fight, it is the health that the foes have left.
    const hasGifts = room.pickups.some(({ kind }) => kind !== 'heart');
    if (room.isOpen || hasGifts) return [room.index, room.isOpen, hero.x >> 5, hero.y >> 5];
    if (room.toCome > 0) return [room.index, room.wave, 'arriving', room.toCome];
    const health = room.foes.reduce((sum, foe) => sum + foe.health, 0);
    return [room.index, room.wave, health, hero.hearts >= 4];
  },
  goals: { won: ({ objects }) => objects.mode === 'won' },
  always: {
    onScreen: ({ objects: { heroes, room } }) =>
      [...heroes, ...room.foes].every(({ x, y }) => x >= 0 && x < screen.width && y >= 0 && y < screen.height),
    heartsInRange: ({ objects }) => objects.heroes.every(({ hearts }) => hearts >= 0 && hearts <= fullHearts(objects)),
  },
};
