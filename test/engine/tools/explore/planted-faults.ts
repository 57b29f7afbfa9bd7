// Small games of different kinds, each with one fault that is hard to reach.
import { romOf } from '../../../support/games.js';

const MAZE = ['###########', '#.....#..D#', '#.###.#.###', '#...#...###', '###.#######', '###..k#####', '###########'];

/** The key is at one end of a maze and the door at the other. Walking into a wall may start the game again. */
export const maze = romOf({
  startup: () => ({ hero: { x: 1, y: 1 }, hasKey: false, age: 0, movedAt: 0 }),
  custom(ram) {
    const { objects: game, actions } = ram;
    const { hero } = game;
    game.age++;
    const [x, y] = [hero.x + actions.right - actions.left, hero.y + actions.down - actions.up];
    if (x !== hero.x && y !== hero.y) return;
    if (x !== hero.x || y !== hero.y) game.movedAt = ram.ticks;
    if (MAZE[y][x] !== '#') Object.assign(hero, { x, y });
    else if (ram.rng.next() < 0.3) ram.restart();
    if (MAZE[hero.y][hero.x] === 'k') game.hasKey = true;
  },
  draw(scene, { objects: { hero, hasKey } }) {
    if (hasKey && MAZE[hero.y][hero.x] === 'D') scene.sprite('openDoor', 0, 0);
  },
});

/** A safe with a pad of eight buttons. A wrong button clears what was entered. */
export const safe = romOf({
  screen: { width: 32, height: 16 },
  keybinds: { 'mouse-left': 'click' },
  startup: () => ({ entered: 0, gold: 10, interest: 0 }),
  custom({ objects: game, actions, pointer }) {
    if (!actions.click || !pointer.inside) return;
    const button = (pointer.x >> 3) + 4 * (pointer.y >> 3);
    game.entered = button === [5, 2, 7, 0, 3, 6, 1, 4][game.entered] ? game.entered + 1 : 0;
    if (game.entered < 8) return;
    game.gold += game.bonus;
    game.interest = game.gold / 10;
  },
});

/** A text adventure, in which the second player must say the right word in each room. */
export const adventure = romOf({
  players: 2,
  startup: () => ({ room: 0, bag: {} }),
  custom(ram) {
    const word = ram.player(2).typed.trim();
    const way = ['north', 'climb', 'xyzzy', 'swim', 'dig', 'plugh'];
    if (word.length > 1) ram.objects.room = word === way[ram.objects.room] ? ram.objects.room + 1 : 0;
    if (ram.objects.room === way.length) ram.objects.bag.map = new WeakMap();
  },
});

/** A ship that must follow a winding channel, steered by the right stick. */
export const channel = romOf({
  keybinds: {},
  startup: () => ({ ship: { x: 0, y: 0 }, seconds: 0 }),
  custom(ram) {
    const { ship } = ram.objects;
    ram.objects.seconds += 1 / 60;
    ship.x += ram.sticks.right.x;
    ship.y += ram.sticks.right.y;
    if (ship.x < -8 || Math.abs(ship.y - Math.abs(((ship.x + 100) % 80) - 40) + 20) > 10)
      Object.assign(ship, { x: 0, y: 0 });
    if (ship.x > 150) throw new Error(`off the map at ${ship.x}`);
  },
});
