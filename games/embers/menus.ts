import { screen } from './art.js';
import type { Point } from './geometry.js';
import { addHero, fullHearts, playersOf } from './hero.js';
import { HEARTH } from './rooms.js';
import { canContinue, continueAdventure, saveAdventure } from './saving.js';
import type { Menu, MenuName, Ram } from './state.js';
import { adventure } from './story.js';

/** Where the items are on the screen. */
export const LAYOUT = { top: 76, rowHeight: 14, width: 132 };

interface Item {
  label: string;
  isShown?(ram: Ram): boolean;
  /** Left and right also choose it. */
  isSetting?: boolean;
  choose(ram: Ram, menu: Menu, seat: number): void;
}

// Version 1 had its own options, and one pause menu for both players. Its replays still move through those.
const isVersion1 = (ram: Ram): boolean => ram.version === 1;
const OPTIONS: Item = { label: 'Options', isShown: isVersion1, choose: (ram) => openMenu(ram, 'options') };
const SETTINGS = ['Sounds', 'Music', 'Shake'].map((label): Item => ({ label, isSetting: true, choose() {} }));

const QUIT: Item = { label: 'Back to the title', choose: quit };
const hasPartner = (ram: Ram): boolean => ram.objects.heroes.length > 1;

const MENUS: Record<MenuName, Item[]> = {
  title: [
    { label: 'Continue', isShown: canContinue, choose: continueAdventure },
    { label: 'Begin', choose: (ram) => begin(ram, false) },
    {
      label: 'The long night',
      isShown: (ram) => ram.players.some(({ saveData }) => saveData.longNight),
      choose: (ram) => begin(ram, true),
    },
    OPTIONS,
  ],
  options: [...SETTINGS, { label: 'Back', choose: close }],
  pause: [
    { label: 'Go on', choose: close },
    OPTIONS,
    { label: 'Sit out', isShown: hasPartner, choose: sitOut },
    { ...QUIT, isShown: (ram) => isVersion1(ram) || !hasPartner(ram) },
  ],
  lost: [{ label: 'Try again', choose: retry }, QUIT],
  won: [QUIT],
};

function close({ objects }: Ram, menu: Menu): void {
  const owner = objects.heroes.find((hero) => hero.menu === menu);
  if (owner) delete owner.menu;
  else objects.menus.pop();
}

/** The run belongs to everyone who has a hero in it, so it ends only when they have all chosen that. */
function quit(ram: Ram, menu: Menu, seat: number): void {
  const quitters = [...(menu.quitters ?? []), seat];
  if (isVersion1(ram) || playersOf(ram).every(({ number, present }) => !present || quitters.includes(number)))
    ram.restart();
  else menu.quitters = [...new Set(quitters)];
}

function begin(ram: Ram, isLongNight: boolean): void {
  const game = ram.objects;
  Object.assign(game, { mode: 'playing', menus: [], isLongNight });
  addHero(game, 1, fullHearts(game));
  game.story.start(adventure(ram, HEARTH));
}

function retry(ram: Ram): void {
  const game = ram.objects;
  Object.assign(game, { mode: 'fading', menus: [], score: Math.floor(game.score / 2) });
  game.story.start(adventure(ram, game.room.index));
}

function sitOut(ram: Ram, menu: Menu, seat: number): void {
  const leaver = isVersion1(ram) ? 2 : seat;
  close(ram, menu);
  ram.objects.heroes = ram.objects.heroes.filter((hero) => hero.seat !== leaver);
}

export function newMenu(name: MenuName, openedBy = 1): Menu {
  return { name, cursor: 0, age: 0, openedBy, pointed: [] };
}

export function openMenu(ram: Ram, name: MenuName, openedBy = 1): void {
  ram.objects.menus.push(newMenu(name, openedBy));
}

export function itemsOf(ram: Ram, menu: Menu): Item[] {
  return MENUS[menu.name].filter(({ isShown }) => isShown?.(ram) ?? true);
}

function rowAt({ x, y }: Point): number {
  return Math.abs(x - screen.width / 2) < LAYOUT.width / 2 ? Math.floor((y - LAYOUT.top) / LAYOUT.rowHeight) : -1;
}

/** Each player opens and works a pause menu of their own, so neither can stop the game for the other. */
export function updatePauseMenus(ram: Ram): void {
  for (const hero of ram.objects.heroes) {
    const player = ram.player(hero.seat);
    if (hero.menu) {
      updateMenu(ram, hero.menu, [player]);
    } else if (player.actions.pause) {
      hero.menu = newMenu('pause', hero.seat);
      saveAdventure(ram);
    }
  }
}

/** Lets these players work a menu. */
export function updateMenu(ram: Ram, menu: Menu, players: Ram['players']): void {
  const items = itemsOf(ram, menu);
  menu.age += 1;
  // A player who is still pressing buttons should not dismiss the result by accident.
  if ((menu.name === 'lost' || menu.name === 'won') && menu.age < 30) return;
  if (players.some(({ actions }) => actions.pause) && (menu.name === 'pause' || menu.name === 'options')) {
    close(ram, menu);
    return;
  }

  for (const { number, actions, pointer } of players) {
    const before = menu.cursor;
    const row = pointer.inside ? rowAt(pointer) : -1;
    const isPointing = items[row] !== undefined;
    if (isPointing && (actions.fire || row !== (menu.pointed[number - 1] ?? row))) menu.cursor = row;
    menu.pointed[number - 1] = row;
    menu.cursor = (menu.cursor + items.length + Number(actions.down) - Number(actions.up)) % items.length;
    if (menu.cursor !== before) ram.play('blip');

    const item = items[menu.cursor]!;
    const isAdjusted = item.isSetting && actions.left !== actions.right;
    if (!(isAdjusted || actions.dash || actions.spark || (actions.fire && isPointing))) continue;
    item.choose(ram, menu, number);
    ram.play('blip', { pitch: 1.5 });
    return;
  }
}
