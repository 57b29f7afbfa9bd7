import { screen } from './art.js';
import { clamp, type Point } from './geometry.js';
import { addHero, fullHearts } from './hero.js';
import { HEARTH } from './rooms.js';
import { MAX_LEVEL, type Menu, type MenuName, type NewRam, type Ram } from './state.js';
import { adventure } from './story.js';

/** Where the items are on the screen. A level's bar is centred on `barX`. */
export const LAYOUT = { top: 76, rowHeight: 14, width: 132, barX: 148 };

interface Item {
  label: string;
  isShown?(ram: Ram): boolean;
  /** What an option is set to. An item that has this can also be changed with left and right. */
  value?(ram: Ram): number | boolean;
  /** `step` is -1 for left, and otherwise 1. */
  choose(ram: Ram, step: number): void;
}

const OPTIONS: Item = { label: 'Options', choose: (ram) => openMenu(ram, 'options') };
const QUIT: Item = { label: 'Back to the title', choose: (ram) => ram.restart() };
const close = (ram: Ram): void => void ram.objects.menus.pop();

const MENUS: Record<MenuName, Item[]> = {
  title: [
    { label: 'Begin', choose: (ram) => begin(ram, false) },
    { label: 'The long night', isShown: (ram) => ram.saveData.longNight, choose: (ram) => begin(ram, true) },
    OPTIONS,
  ],
  options: [
    volumeItem('Sounds', 'sounds'),
    volumeItem('Music', 'music'),
    {
      label: 'Shake',
      value: (ram) => ram.saveData.options.shake,
      choose({ saveData: { options } }) {
        options.shake = !options.shake;
      },
    },
    { label: 'Back', choose: close },
  ],
  pause: [
    { label: 'Go on', choose: close },
    OPTIONS,
    { label: 'Player 2 leaves', isShown: (ram) => ram.objects.heroes.length > 1, choose: dropPartner },
    QUIT,
  ],
  lost: [{ label: 'Try again', choose: retry }, QUIT],
  won: [QUIT],
};

function volumeItem(label: string, part: 'sounds' | 'music'): Item {
  return {
    label,
    value: (ram) => ram.saveData.options[part],
    choose(ram, step) {
      const { options } = ram.saveData;
      options[part] = clamp(options[part] + step, 0, MAX_LEVEL);
      applyVolume(ram);
    },
  };
}

export function applyVolume(ram: Ram | NewRam): void {
  const { sounds, music } = ram.saveData.options;
  // Squaring makes the steps sound about even.
  ram.volume = { sounds: (sounds * sounds) / 40, music: (music * music) / 40 };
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

function dropPartner(ram: Ram): void {
  ram.objects.heroes = ram.objects.heroes.filter(({ seat }) => seat === 1);
  close(ram);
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

/** A menu is part of the shared state. So online both players see it, and either one can work it or end a pause. */
export function updateMenu(ram: Ram, menu: Menu): void {
  const items = itemsOf(ram, menu);
  menu.age += 1;
  // A player who is still pressing buttons should not dismiss the result by accident.
  if ((menu.name === 'lost' || menu.name === 'won') && menu.age < 30) return;
  if (ram.any.pause && (menu.name === 'pause' || menu.name === 'options')) {
    close(ram);
    return;
  }

  for (const { number, actions, pointer } of ram.players) {
    const before = menu.cursor;
    const row = pointer.inside ? rowAt(pointer) : -1;
    const isPointing = items[row] !== undefined;
    if (isPointing && (actions.fire || row !== (menu.pointed[number - 1] ?? row))) menu.cursor = row;
    menu.pointed[number - 1] = row;
    menu.cursor = (menu.cursor + items.length + Number(actions.down) - Number(actions.up)) % items.length;
    if (menu.cursor !== before) ram.play('blip');

    const item = items[menu.cursor]!;
    let step = item.value ? Number(actions.right) - Number(actions.left) : 0;
    if (actions.dash || actions.spark) step = 1;
    if (actions.fire && isPointing) step = pointer.x < LAYOUT.barX ? -1 : 1;
    if (step === 0) continue;
    item.choose(ram, step);
    ram.play('blip', { pitch: 1.5 });
    return;
  }
}
