import type { Game, NewGame } from 'rcade';

// biome-ignore format: two sets of four
export const keybinds = {
  w: 'up', a: 'left', s: 'down', d: 'right',
  up: 'up', left: 'left', down: 'down', right: 'right',
  'pad-up': 'up', 'pad-left': 'left', 'pad-down': 'down', 'pad-right': 'right',
  space: 'start', enter: 'start', 'pad-a': 'start', 'pad-start': 'start',
} as const;

export const settings = {
  /** Cells a second. */
  speed: 8,
  /** Cells across the garden. It is three fifths as many high. */
  size: 20,
};

export const saveData = { best: 0 };

export const sounds = {
  start: 'pulse duty=25 step=70 c5 e5 g5',
  eat: 'pulse step=50 g5 c6>e6',
  lost: ['saw step=140 e4 d#4 d4 c#4>c3 - -', 'noise step=200 decay=200 sustain=0 c4'],
  won: 'pulse duty=25 step=100 c5 e5 g5 c6 . g5 c6 - - -',
  stroll: 'triangle step=250 volume=40 release=120 (a2 . e3 a2 | c3 . e3 c3)x2 f2 . c3 f2 | g2 . d3 b2',
};

export interface Cell {
  x: number;
  y: number;
}

const STEPS = {
  up: { x: 0, y: -1 },
  left: { x: -1, y: 0 },
  down: { x: 0, y: 1 },
  right: { x: 1, y: 0 },
} as const;

type Direction = keyof typeof STEPS;

export interface Round {
  columns: number;
  rows: number;
  /** Head first. */
  body: Cell[];
  heading: Direction;
  /** Turns that wait for their move, so that a quick up-left is not lost between two moves. */
  turns: Direction[];
  /** Null once the snake fills the garden. */
  apple: Cell | null;
  score: number;
  /** Grows by the speed each tick. The snake moves when it reaches a second's worth of ticks. */
  stride: number;
}

export interface State {
  mode: 'title' | 'playing' | 'lost' | 'won';
  /** The tick on which this mode began. */
  since: number;
  /** The best score of this run. The best of all runs is in `ram.saveData`. */
  best: number;
  round: Round;
}

export type Snake = Game<State, typeof keybinds, typeof settings, typeof saveData>;
type NewSnake = NewGame<typeof keybinds, typeof settings>;

const TICKS_A_SECOND = 60;
const MAX_QUEUED_TURNS = 3;
/** A press meant for the snake should not wipe away the score. */
export const GAME_OVER_TICKS = 30;
const DIRECTIONS = Object.keys(STEPS) as Direction[];

export function startup(ram: NewSnake): State {
  const { speed, size } = ram.settings;
  if (!(speed >= 1 && speed <= TICKS_A_SECOND)) throw new Error(`speed must be from 1 to 60, not ${speed}.`);
  if (!(Number.isInteger(size) && size >= 6 && size <= 60))
    throw new Error(`size must be a whole number from 6 to 60, not ${size}.`);
  return { mode: 'title', since: 0, best: 0, round: newRound(ram) };
}

export function custom(ram: Snake): void {
  const { mode } = ram.objects;
  if (mode === 'playing') {
    steer(ram);
    advance(ram);
  } else if (wantsToPlay(ram)) {
    if (mode !== 'title') ram.objects.round = newRound(ram);
    enter(ram, 'playing');
    steer(ram);
  }
}

function wantsToPlay(ram: Snake): boolean {
  const { mode, since } = ram.objects;
  if (mode === 'title') return Object.values(ram.actions).includes(true);
  return ram.actions.start && ram.ticks - since >= GAME_OVER_TICKS;
}

function enter(ram: Snake, mode: 'playing' | 'lost' | 'won'): void {
  ram.objects.mode = mode;
  ram.objects.since = ram.ticks;
  ram.play(mode === 'playing' ? 'start' : mode);
  ram.music = mode === 'playing' ? 'stroll' : null;
}

function newRound(ram: NewSnake): Round {
  const columns = ram.settings.size;
  const rows = Math.floor((columns * 3) / 5);
  const head = { x: Math.max(2, Math.floor(columns / 4)), y: Math.floor(rows / 2) };
  const body = [0, 1, 2].map((back) => ({ x: head.x - back, y: head.y }));
  const round: Round = { columns, rows, body, heading: 'right', turns: [], apple: null, score: 0, stride: 0 };
  round.apple = freeCell(ram, round);
  return round;
}

function steer(ram: Snake): void {
  const { turns, heading } = ram.objects.round;
  const pressed = DIRECTIONS.filter((direction) => ram.actions[direction]);
  // Two keys in one tick have no order, so take first the one that is a turn.
  while (turns.length < MAX_QUEUED_TURNS) {
    const index = pressed.findIndex((direction) => isTurn(turns.at(-1) ?? heading, direction));
    if (index < 0) return;
    turns.push(...pressed.splice(index, 1));
  }
}

function isTurn(from: Direction, to: Direction): boolean {
  return (STEPS[from].x === 0) !== (STEPS[to].x === 0);
}

function advance(ram: Snake): void {
  const { round } = ram.objects;
  round.stride += ram.settings.speed;
  if (round.stride < TICKS_A_SECOND) return;
  round.stride -= TICKS_A_SECOND;
  round.heading = round.turns.shift() ?? round.heading;
  const step = STEPS[round.heading];
  const head = { x: round.body[0]!.x + step.x, y: round.body[0]!.y + step.y };
  const eats = round.apple !== null && isSame(head, round.apple);
  // The tail moves on as the head arrives, so its cell is free.
  const rest = eats ? round.body : round.body.slice(0, -1);
  const inside = head.x >= 0 && head.y >= 0 && head.x < round.columns && head.y < round.rows;
  if (!inside || rest.some((cell) => isSame(cell, head))) {
    enter(ram, 'lost');
    return;
  }
  round.body = [head, ...rest];
  if (eats) eat(ram);
}

function eat(ram: Snake): void {
  const { round } = ram.objects;
  ram.play('eat');
  round.score += 1;
  ram.objects.best = Math.max(ram.objects.best, round.score);
  ram.saveData.best = Math.max(ram.saveData.best, round.score);
  round.apple = freeCell(ram, round);
  if (!round.apple) enter(ram, 'won');
}

function freeCell(ram: NewSnake, { columns, rows, body }: Round): Cell | null {
  const taken = new Set(body.map(({ x, y }) => y * columns + x));
  const free = Array.from({ length: columns * rows }, (_, index) => index).filter((index) => !taken.has(index));
  if (free.length === 0) return null;
  const index = ram.rng.pick(free);
  return { x: index % columns, y: Math.floor(index / columns) };
}

function isSame(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}
