import { Tasks } from 'rcade';
import { updateCombat } from './combat.js';
import { fadeEffects } from './effects.js';
import { isLit, updateHero, updateSeats } from './hero.js';
import { newMenu, openMenu, updateMenu, updatePauseMenus } from './menus.js';
import type { NewRam, Ram, State } from './state.js';
import { defeat, newHearth } from './story.js';

export function startup(ram: NewRam): State {
  ram.music = 'lullaby';
  return {
    mode: 'title',
    menus: [newMenu('title')],
    story: new Tasks(),
    speech: null,
    isCutscene: false,
    room: newHearth(0),
    heroes: [],
    gifts: { quick: 0, fork: 0, pierce: 0, bounce: 0, comet: 0, vigour: 0 },
    isLongNight: false,
    score: 0,
    streak: 0,
    clock: 0,
    darkness: 0,
    shake: 0,
    hitPause: 0,
  };
}

export function custom(ram: Ram): void {
  const { menus, mode } = ram.objects;
  const menu = menus.at(-1);
  const sharedPauser = ram.version === 1 && ram.players.find(({ actions }) => actions.pause);
  if (menu) {
    updateMenu(ram, menu, ram.players);
  } else if (mode === 'lost' || mode === 'won') {
    for (const hero of ram.objects.heroes) delete hero.menu;
    openMenu(ram, mode);
  } else if (sharedPauser) {
    openMenu(ram, 'pause', sharedPauser.number);
  } else {
    updateWorld(ram);
    updatePauseMenus(ram);
  }
}

function updateWorld(ram: Ram): void {
  const game = ram.objects;
  if (game.mode === 'playing') updateSeats(ram);
  // If every player has left an online match, the world waits for one to come back.
  if (game.mode === 'playing' && game.heroes.length === 0) return;
  if (game.heroes.length > 0 && game.heroes.every(({ menu }) => menu)) return;
  if (game.hitPause > 0) {
    game.hitPause -= 1;
    return;
  }
  game.clock += 1;
  fadeEffects(game);
  game.story.step();
  if (game.mode !== 'playing') return;

  for (const hero of game.heroes) if (!hero.menu) updateHero(ram, hero);
  updateCombat(ram);
  if (game.isCutscene || game.heroes.some(isLit)) return;
  game.mode = 'fading';
  game.story.clear();
  game.story.start(defeat(ram));
}
