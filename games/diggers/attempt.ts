import { type Bitmap, render } from 'rcade';
import type { Point } from './layout.js';
import { LEVELS, type Level } from './levels.js';
import type { Play } from './sounds.js';
import { locate, makeTerrain } from './terrain.js';
import { newWalker, type Skill, type Walker, work } from './walker.js';

/** One try at one level. */
export interface Attempt {
  /** From 1. */
  number: number;
  terrain: Bitmap;
  walkers: Walker[];
  skills: Record<Skill, number>;
  ticks: number;
  released: number;
  saved: number;
  dead: number;
  lastArrival: number;
}

const GHOST_TICKS = 12;
const FIRST_WALKER_TICK = 10;
/** Once enough are home, the level waits this long for each straggler. */
const PATIENCE_TICKS = 30;

export function newAttempt(number: number): Attempt {
  const { map, skills } = LEVELS[number - 1]!;
  return {
    number,
    terrain: makeTerrain(map),
    walkers: [],
    skills: { dig: 0, bash: 0, build: 0, block: 0, float: 0, ...skills },
    ticks: 0,
    released: 0,
    saved: 0,
    dead: 0,
    lastArrival: 0,
  };
}

export function levelOf(attempt: Attempt): Level {
  return LEVELS[attempt.number - 1]!;
}

export function advance(attempt: Attempt, play: Play): void {
  const { map, walkers, interval } = levelOf(attempt);
  if (attempt.released < walkers && attempt.ticks === FIRST_WALKER_TICK + attempt.released * interval) {
    attempt.walkers.push(newWalker(locate(map, 'S')));
    attempt.released += 1;
  }
  attempt.ticks += 1;

  const home = locate(map, 'H');
  const around = { terrain: attempt.terrain, blockers: attempt.walkers.filter(({ job }) => job === 'block'), play };
  for (const walker of attempt.walkers) {
    work(walker, around);
    if (walker.job === 'dead' && walker.age === 0) attempt.dead += 1;
    if (!isAtDoor(walker, home)) continue;
    attempt.saved += 1;
    attempt.lastArrival = attempt.ticks;
    play('home');
  }
  attempt.walkers = attempt.walkers.filter((walker) =>
    walker.job === 'dead' ? walker.age < GHOST_TICKS : !isAtDoor(walker, home),
  );
}

function isAtDoor({ job, x, y }: Walker, home: Point): boolean {
  return job === 'walk' && x === home.x && Math.abs(y - home.y) <= 3;
}

export function outcome(attempt: Attempt): 'cleared' | 'lost' | null {
  const { walkers, needed, ticksAllowed } = levelOf(attempt);
  const timeUp = attempt.ticks >= ticksAllowed;
  if (attempt.saved >= needed)
    return timeUp || attempt.ticks - attempt.lastArrival >= PATIENCE_TICKS ? 'cleared' : null;
  return timeUp || walkers - attempt.dead < needed ? 'lost' : null;
}

/** With no skills left, the player can change nothing. So playing a copy to its end shows how this attempt will end. */
export function isHopeless(attempt: Attempt): boolean {
  if (Object.values(attempt.skills).some((count) => count > 0)) return false;
  const future = {
    ...attempt,
    terrain: render.copy(attempt.terrain),
    walkers: attempt.walkers.map((walker) => ({ ...walker })),
  };
  while (!outcome(future)) advance(future, () => {});
  return outcome(future) === 'lost';
}
