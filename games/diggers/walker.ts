import { type Bitmap, render } from 'rcade';
import { type Point, screen, WATERLINE } from './layout.js';
import { COLOR } from './palette.js';
import type { Play } from './sounds.js';
import { cut, isSolid } from './terrain.js';

export const SKILLS = ['dig', 'bash', 'build', 'block', 'float'] as const;
export type Skill = (typeof SKILLS)[number];
export type Job = 'walk' | 'fall' | 'dig' | 'bash' | 'build' | 'block' | 'dead';

/** `x` and `y` are its feet, so the ground is at `y + 1`. */
export interface Walker extends Point {
  facing: number;
  job: Job;
  /** Ticks spent on this job. */
  age: number;
  /** Pixels fallen since it last stood. */
  fallen: number;
  /** A walker with a pick waits for the next wall, so `bash` needs no exact timing. */
  hasPick: boolean;
  hasBalloon: boolean;
}

export interface Surroundings {
  terrain: Bitmap;
  blockers: Walker[];
  play: Play;
}

export const HEIGHT = 5;
const HIGHEST_STEP = 3;
const LONGEST_SAFE_FALL = 24;
const BLOCKER_REACH = 3;
const PLANKS = 12;
const TICKS_A_PLANK = 4;
const TICKS_A_STROKE = 2;

export function newWalker({ x, y }: Point): Walker {
  return { x, y, facing: 1, job: 'fall', age: 0, fallen: 0, hasPick: false, hasBalloon: false };
}

export function canLearn(walker: Walker, skill: Skill): boolean {
  if (walker.job === 'dead' || walker.job === skill) return false;
  if (skill === 'float') return !walker.hasBalloon;
  if (skill === 'bash') return !walker.hasPick;
  return walker.job !== 'fall';
}

export function learn(walker: Walker, skill: Skill): void {
  if (skill === 'float') walker.hasBalloon = true;
  else if (skill === 'bash') {
    walker.hasPick = true;
    if (walker.job === 'block') begin(walker, 'walk');
  } else begin(walker, skill);
}

export function isFloating(walker: Walker): boolean {
  return walker.job === 'fall' && walker.hasBalloon && walker.fallen > HEIGHT;
}

/** One tick in the life of a walker. */
export function work(walker: Walker, around: Surroundings): void {
  const { job, x, y } = walker;
  if (job !== 'fall' && job !== 'dead' && !isSolid(around.terrain, x, y + 1)) begin(walker, 'fall');
  walker.age += 1;
  JOBS[walker.job]?.(walker, around);
}

/** Blockers and the dead only stay where they are. */
const JOBS: Partial<Record<Job, typeof work>> = { walk, fall, dig, bash, build };

function begin(walker: Walker, job: Job): void {
  walker.job = job;
  walker.age = 0;
  walker.fallen = 0;
}

function turnBack(walker: Walker): void {
  walker.facing = -walker.facing;
  begin(walker, 'walk');
}

function walk(walker: Walker, { terrain, blockers }: Surroundings): void {
  const x = walker.x + walker.facing;
  let { y } = walker;
  while (isSolid(terrain, x, y)) y -= 1;
  const atWall = walker.y - y > HIGHEST_STEP;
  if (atWall && walker.hasPick) {
    walker.hasPick = false;
    begin(walker, 'bash');
  } else if (atWall || isOffScreen(x) || blockers.some((blocker) => bars(blocker, walker))) {
    turnBack(walker);
  } else {
    while (!isSolid(terrain, x, y + 1) && y - walker.y < HIGHEST_STEP) y += 1;
    const overEdge = !isSolid(terrain, x, y + 1);
    walker.x = x;
    if (overEdge) begin(walker, 'fall');
    else walker.y = y;
  }
}

function isOffScreen(x: number): boolean {
  return x < 0 || x >= screen.width;
}

function bars(blocker: Walker, walker: Walker): boolean {
  const ahead = (blocker.x - walker.x) * walker.facing;
  return ahead > 0 && ahead <= BLOCKER_REACH && Math.abs(blocker.y - walker.y) < HEIGHT;
}

function fall(walker: Walker, { terrain, play }: Surroundings): void {
  // A pixel at a time, so that it cannot pass through a plank.
  for (let pixels = isFloating(walker) ? 1 : 2; pixels > 0 && !isSolid(terrain, walker.x, walker.y + 1); pixels--) {
    walker.y += 1;
    walker.fallen += 1;
  }
  const landed = isSolid(terrain, walker.x, walker.y + 1);
  if (walker.y >= WATERLINE || (landed && walker.fallen > LONGEST_SAFE_FALL && !walker.hasBalloon)) {
    play(landed ? 'thud' : 'splash');
    begin(walker, 'dead');
  } else if (landed) begin(walker, 'walk');
}

function dig(walker: Walker, { terrain, play }: Surroundings): void {
  if (walker.age % TICKS_A_STROKE !== 0) return;
  // It cuts from the head down, so that a shaft begun on a slope has straight sides.
  if (cut(terrain, walker.x - 2, walker.y + 2 - HEIGHT, 5, HEIGHT)) {
    walker.y += 1;
    play('scrape');
  } else {
    play('clang');
    begin(walker, 'walk');
  }
}

function bash(walker: Walker, { terrain, play }: Surroundings): void {
  if (walker.age % TICKS_A_STROKE !== 0) return;
  const { x, y, facing } = walker;
  if (![1, 2, 3, 4].some((ahead) => isSolid(terrain, x + ahead * facing, y))) begin(walker, 'walk');
  else if (cut(terrain, x + facing, y - HEIGHT - 1, 1, HEIGHT + 2)) {
    walker.x += facing;
    play('scrape');
  } else {
    play('clang');
    turnBack(walker);
  }
}

function build(walker: Walker, { terrain, play }: Surroundings): void {
  if (walker.age % TICKS_A_PLANK !== 0) return;
  const { x, y, facing } = walker;
  for (let along = 0; along < 5; along++) {
    // A plank never replaces steel, since that would let walkers dig through it.
    if (!isSolid(terrain, x + along * facing, y)) render.pixel(terrain, x + along * facing, y, { color: COLOR.plank });
  }
  play('plank');
  const next = x + 2 * facing;
  walker.y -= 1;
  if (isOffScreen(next) || isSolid(terrain, next, y - 1) || isSolid(terrain, next, y - HEIGHT)) {
    turnBack(walker);
    return;
  }
  walker.x = next;
  if (walker.age === PLANKS * TICKS_A_PLANK) begin(walker, 'walk');
}
