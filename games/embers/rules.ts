import { Tasks } from 'rcade';
import { updateCombat } from './combat.js';
import { fadeEffects } from './effects.js';
import { isLit, updateHero, updateSeats } from './hero.js';
import { applyVolume, newMenu, openMenu, updateMenu } from './menus.js';
import type { NewRam, Ram, State } from './state.js';
import { defeat, newHearth } from './story.js';

export function startup(ram: NewRam): State {
  applyVolume(ram);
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
  const pauser = ram.players.find(({ actions }) => actions.pause);
  if (menu) updateMenu(ram, menu);
  else if (mode === 'lost' || mode === 'won') openMenu(ram, mode);
  else if (pauser) openMenu(ram, 'pause', pauser.number);
  else updateWorld(ram);
}

function updateWorld(ram: Ram): void {
  const game = ram.objects;
  if (game.mode === 'playing') updateSeats(ram);
  // If every player has left an online match, the world waits for one to come back.
  if (game.mode === 'playing' && game.heroes.length === 0) return;
  if (game.hitPause > 0) {
    game.hitPause -= 1;
    return;
  }
  game.clock += 1;
  fadeEffects(game);
  game.story.step();
  if (game.mode !== 'playing') return;

  for (const hero of game.heroes) updateHero(ram, hero);
  updateCombat(ram);
  if (game.isCutscene || game.heroes.some(isLit)) return;
  game.mode = 'fading';
  game.story.clear();
  game.story.start(defeat(ram));
}
