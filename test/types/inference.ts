// This file is compiled against the built package, in strict mode. Each @ts-expect-error must be an error.
import { type Game, type Key, RAM, ROM, type Scene } from 'rcade';
import { quickload, verify } from 'rcade/node';

type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Compiles only if the value's type is exactly the one named. */
declare function exactly<Expected>(): <Actual>(
  value: Actual,
  ...proof: Equal<Actual, Expected> extends true ? [] : [never]
) => void;

const screen = { width: 8, height: 8 };

const rom = ROM.init({
  name: 'inferred',
  screen,
  keybinds: { a: 'left', 1: 'first', space: 'fire', 'pad-a': 'fire' },
  settings: { speed: 8, hard: false, title: 'x' },
  startup(ram) {
    // @ts-expect-error startup has no objects yet
    ram.objects;
    return { ship: { x: ram.rng.int(0, ram.settings.speed) }, names: [] as string[] };
  },
  custom(ram) {
    exactly<{ ship: { x: number }; names: string[] }>()(ram.objects);
    exactly<{ readonly speed: number; readonly hard: boolean; readonly title: string }>()(ram.settings);
    exactly<boolean>()(ram.player(1).released.fire && ram.any.first);
    exactly<string>()(ram.rng.pick(ram.objects.names));
    ram.objects = { ship: { x: 1 }, names: [] };
    // @ts-expect-error a misspelt action
    ram.held.lefft;
    // @ts-expect-error keybinds replace the default
    ram.actions.up;
    // @ts-expect-error a misspelt setting
    ram.settings.sped;
    // @ts-expect-error game code cannot move through time
    ram.seek(0);
    // @ts-expect-error input is not the game's to change
    ram.held.left = true;
  },
  draw: (scene, ram) => scene.text(ram.objects.ship.x),
});

const ram = RAM.init(rom, { seed: '1', settings: { speed: 3 } });
exactly<number>()(ram.objects.ship.x);
exactly<string[]>()((await verify(rom, 'run.csv')).objects.names);
await quickload(rom);
// @ts-expect-error a setting of the wrong type
RAM.init(rom, { settings: { speed: 'fast' } });

ROM.init({
  name: 'default keys',
  screen,
  startup: () => ({}),
  custom(game) {
    exactly<boolean>()(game.held.up);
    // @ts-expect-error not among the default actions
    game.held.fire;
  },
});

ROM.init({
  name: 'two players',
  screen,
  keybinds: [{ a: 'left' }, { j: 'left', k: 'duck' }],
  startup: () => ({}),
  custom: (game) => exactly<boolean>()(game.player(2).held.duck),
});

// A game of several files names its state, and hands its helpers a Game.
interface State {
  score: number;
}
const keybinds = { space: 'jump' } as const;
const settings = { lives: 3 };
function update(game: Game<State, typeof keybinds, typeof settings>): void {
  if (game.actions.jump) game.objects.score += game.settings.lives;
}
function draw(scene: Scene, game: Game<State, typeof keybinds, typeof settings>): void {
  scene.text(game.objects.score);
}
update(
  RAM.init(
    ROM.init({ name: 'split', screen, keybinds, settings, startup: (): State => ({ score: 0 }), custom: update, draw }),
  ),
);

// @ts-expect-error not a key
export const key: Key = 'spacebar';
// @ts-expect-error not a key, beside one that is
ROM.init({ name: 'x', screen, keybinds: { a: 'left', spacebar: 'fire' }, startup: () => ({}), custom() {} });
