import type { Box, Game, NewGame, Tilemap } from 'rcade';

// biome-ignore format: a row for each way to play
export const keybinds = {
  w: 'jump', a: 'left', s: 'down', d: 'right',
  up: 'jump', left: 'left', down: 'down', right: 'right', space: 'jump', enter: 'start',
  'pad-a': 'jump', 'pad-left': 'left', 'pad-down': 'down', 'pad-right': 'right', 'pad-start': 'start',
} as const;

export const settings = {
  lives: 5,
  /** The level to start on, from 1. */
  level: 1,
};

/** The most carrots in one game, and the fewest ticks in which all of the levels were won. */
export const saveData = { best: 0, bestTicks: 0 };

export interface Point {
  x: number;
  y: number;
}

export interface Hero extends Box {
  /** In pixels a tick. */
  dx: number;
  dy: number;
  facing: -1 | 1;
  grounded: boolean;
  /** Ticks left in which a jump still works, though the ground is gone. */
  coyote: number;
  /** Ticks left in which an early press of jump still waits for the ground. */
  buffer: number;
  /** A mushroom's throw goes its full height, whether or not jump is held. */
  thrown: boolean;
}

export type EnemyKind = 'beetle' | 'hedgehog' | 'bat';

export interface Enemy extends Box {
  kind: EnemyKind;
  facing: -1 | 1;
  /** A bat flies around `home`, up to `range` pixels to each side. */
  home: Point;
  range: number;
}

export interface Puff extends Point {
  kind: 'dust' | 'sparkle' | 'stomp';
  since: number;
}

/** A level as it is being played. */
export interface LevelState {
  /** Its place in `LEVELS`. */
  index: number;
  /** A copy of the level's ground layer, from which carrots are taken. */
  ground: Tilemap;
  /** Where the hero comes back: the start, or the furthest flag reached. */
  checkpoint: Box;
  hero: Hero;
  enemies: Enemy[];
  puffs: Puff[];
  camera: Point;
}

export interface State {
  mode: 'title' | 'playing' | 'hurt' | 'cleared' | 'lost' | 'won';
  /** The tick on which this mode began. */
  since: number;
  lives: number;
  carrots: number;
  ticksPlayed: number;
  stage: LevelState;
}

export type Hopper = Game<State, typeof keybinds, typeof settings, typeof saveData>;
export type NewHopper = NewGame<typeof keybinds, typeof settings>;
