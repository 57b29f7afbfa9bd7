import type { Rng } from 'rcade';
import { type Formula, valueAt } from './formula.js';
import { parse } from './parse.js';

export interface Star {
  x: number;
  y: number;
}

export interface Puzzle {
  /** One formula that works. Any other through the same stars is as good. */
  answer: string;
  /** From left to right. */
  stars: Star[];
}

interface Round {
  name: string;
  /** A curve of the right family, to start from. */
  hint: string;
  /** Each answer, with the x of its stars. A game picks one. */
  answers: Record<string, number[]>;
}

/** How far above or below a star's centre a curve may pass. It is about the size that a star is drawn. */
const REACH = 0.3;

const quarterTurns = (...counts: number[]): number[] => counts.map((count) => (count * Math.PI) / 2);

export const ROUNDS: readonly Round[] = [
  {
    name: 'the slope',
    hint: 'x/3',
    answers: { 'x/2': [-4, 2, 6], '-x': [-3, -1, 2], '-x/2': [-6, -2, 4] },
  },
  {
    name: 'the ramp',
    hint: 'x/3-2',
    answers: { 'x/2+1': [-6, -2, 0, 4], '2-x': [-1, 0, 3, 5], '2x-1': [-1, 0, 1, 2] },
  },
  {
    name: 'the corner',
    hint: 'abs(x-1)+1',
    answers: { 'abs(x-2)-2': [-3, 0, 2, 4, 6], '3-abs(x+1)': [-6, -3, -1, 1, 4], 'abs(x+2)-3': [-7, -4, -2, 0, 3] },
  },
  {
    name: 'the bend',
    hint: '(x+1)^2/2-1',
    answers: { 'x^2/4-2': [-4, -2, 0, 2, 4], '2-x^2/4': [-4, -2, 0, 2, 4], '(x-2)^2-2': [0, 1, 2, 3, 4] },
  },
  {
    name: 'the wave',
    hint: '3sin(2x)',
    answers: {
      '2sin(x)': quarterTurns(-3, -2, -1, 1, 2, 3),
      '3cos(x)': quarterTurns(-4, -2, -1, 0, 2, 4),
      '2cos(x/2)': quarterTurns(-4, -2, 0, 1, 2, 4),
    },
  },
  {
    name: 'the tide',
    hint: 'cos(x)+x/4',
    answers: {
      '2sin(x)+x/3': quarterTurns(-4, -3, -1, 0, 1, 3, 4),
      'cos(x)-x/3': quarterTurns(-4, -3, -2, 0, 2, 3, 4),
      '2cos(x)+abs(x)/3-1': quarterTurns(-4, -2, -1, 0, 1, 2, 4),
    },
  },
];

/** The stars are put on the answer's own curve, so every puzzle can be solved. */
export function newPuzzle(round: number, rng: Rng): Puzzle {
  const [answer, places] = rng.pick(Object.entries(ROUNDS[round]!.answers));
  const formula = parse(answer).formula!;
  return { answer, stars: places.map((x) => ({ x, y: valueAt(formula, x) })) };
}

/** Only the star's own x counts, or a scribble such as `9sin(99x)` would catch everything. */
export function catches(formula: Formula, star: Star): boolean {
  return Math.abs(valueAt(formula, star.x) - star.y) <= REACH;
}
