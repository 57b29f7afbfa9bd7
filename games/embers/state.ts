import type { Game, NewGame, Tasks, Tilemap } from 'rcade';
import type { Circle, Point } from './geometry.js';

// `fire` shoots at the pointer, and `spark` at the nearest foe. The second seat borrows the first one's pad buttons.
// biome-ignore format: each line is one device
export const keybinds = [
  {
    w: 'up', a: 'left', s: 'down', d: 'right', f: 'spark', space: 'dash', p: 'pause',
    'mouse-left': 'fire', 'mouse-right': 'dash',
    'pad-up': 'up', 'pad-left': 'left', 'pad-down': 'down', 'pad-right': 'right',
    'pad-a': 'dash', 'pad-l': 'dash', 'pad-r': 'dash', 'pad-lt': 'dash', 'pad-rt': 'dash', 'pad-start': 'pause',
  },
  { up: 'up', left: 'left', down: 'down', right: 'right', enter: 'spark', '/': 'dash', '\\': 'pause' },
] as const;

/** `longNight` is the harder game, which the first win unlocks. */
export const saveData = { best: 0, longNight: false };
export const options = { shake: true } as const;

export type Ram = Game<State, typeof keybinds, Record<never, never>, typeof saveData>;
export type NewRam = NewGame<typeof keybinds, Record<never, never>, typeof saveData>;

/** Something that takes time. Each `yield` waits for one tick. */
export type Script = Generator<void, void>;

export type Gift = 'quick' | 'fork' | 'pierce' | 'bounce' | 'comet' | 'vigour';
export type FoeKind = 'soot' | 'gnat' | 'drip' | 'beetle' | 'flake' | 'moth';
export type MenuName = 'title' | 'options' | 'pause' | 'lost' | 'won';

export interface State {
  /** `fading` is the moment after a defeat, and the one before another try. */
  mode: 'title' | 'playing' | 'fading' | 'lost' | 'won';
  /** The menus that all players share, with the one in use last. The world stands still while there is one. */
  menus: Menu[];
  story: Tasks;
  speech: { speaker: 'kettle' | 'moth'; text: string; shown: number } | null;
  isCutscene: boolean;
  room: Room;
  heroes: Hero[];
  /** The seats that lost their hero by losing their connection. They get a new one as soon as they are back. */
  away?: number[];
  /** How many of each gift the heroes have. They share them. */
  gifts: Record<Gift, number>;
  isLongNight: boolean;
  score: number;
  /** The number of foes beaten since a hero was last hurt. */
  streak: number;
  /** The ticks of play, without pauses. */
  clock: number;
  darkness: number;
  shake: number;
  /** The world stands still for this many more ticks, to give weight to a hit. */
  hitPause: number;
}

export interface Menu {
  name: MenuName;
  cursor: number;
  age: number;
  openedBy: number;
  /** The item under each player's pointer on the last tick, so that a resting mouse does not hold the cursor. */
  pointed: number[];
  /** The seats that have chosen to go back to the title. */
  quitters?: number[];
}

export interface Room {
  index: number;
  /** Walls, water, ice and whatever burns. It is a copy, because the game changes it. */
  things: Tilemap;
  enteredAt: number;
  wave: number;
  /** How many of the wave's foes have yet to appear. */
  toCome: number;
  isOpen: boolean;
  foes: Foe[];
  sparks: Spark[];
  hail: Shot[];
  pickups: Pickup[];
  actors: Actor[];
  bursts: Burst[];
}

export interface Hero extends Circle {
  seat: number;
  velocity: Point;
  aim: number;
  hearts: number;
  /** How long a partner has stood by this hero since it went out. */
  rekindling: number;
  /** This player's own pause menu. The world stands still only while every hero has one. */
  menu?: Menu;
  /** Each of these counts down to 0. */
  timers: { reload: number; dash: number; dashWanted: number; safe: number };
}

export interface Foe extends Circle {
  kind: FoeKind;
  health: number;
  fullHealth: number;
  angle: number;
  /** Each of these goes from 0 to 1: as the foe fades in, and as it gets ready to attack. */
  presence: number;
  windUp: number;
  /** Whether it is about to charge along `angle`. */
  isAiming: boolean;
  hitAt: number;
  brain: Script | null;
}

export interface Shot extends Circle {
  angle: number;
  speed: number;
  isSpent: boolean;
}

export interface Spark extends Shot {
  seat: number;
  bounces: number;
  /** The foes that it has passed through, so that it hurts each only once. */
  pierced: Foe[];
}

export interface Pickup extends Circle {
  kind: Gift | 'heart';
  /** It cannot be taken before this time, so that nobody chooses a gift just by standing where it appears. */
  readyAt: number;
}

/** A figure in a cutscene, in the form that `scene.objects` draws. */
export interface Actor extends Point {
  sprite: string;
  effects: { scale: number; angle: number; opacity: number; origin: 'center' };
}

/** A puff of particles. Their places follow from its age, so the RAM does not have to hold each one. */
export interface Burst extends Point {
  since: number;
  color: number;
  size: number;
  caption: string;
}
