import type { Game, NewGame } from 'rcade';
import { type Formula, FUNCTIONS } from './formula.js';
import { parse } from './parse.js';
import { edit, isWholeLine, newPrompt, type Prompt, recall, setLine, takeLine } from './prompt.js';
import { catches, newPuzzle, type Puzzle, ROUNDS } from './puzzles.js';

/** Only keys that do not type. The default keybinds would take the `s` of `sin` for down. */
export const keybinds = { up: 'older', down: 'newer', left: 'zoomOut', right: 'zoomIn' } as const;

export const settings = {
  /** Misses that end the game. */
  tries: 3,
  /** Seconds for each try, or 0 for no clock. */
  seconds: 60,
};

export interface Curve {
  formula: Formula;
  /** The tick on which it was entered, when its comet started. */
  since: number;
  /** Counts up, so that a curve keeps its colour as older ones go. */
  number: number;
}

export interface State {
  mode: 'title' | 'free' | 'playing' | 'lost' | 'won';
  /** The tick on which this mode began. */
  since: number;
  prompt: Prompt;
  /** It is shown instead of the heading until the next key. */
  notice: string | null;
  /** Newest first. */
  curves: Curve[];
  /** Pixels to a unit. */
  zoom: number;
  round: number;
  puzzle: Puzzle;
  triesLeft: number;
  /** Ticks spent on this try. */
  clock: number;
  /** The curve that is being tried, until its verdict. */
  shot: Curve | null;
}

export type Plot = Game<State, typeof keybinds, typeof settings>;
type NewPlot = NewGame<typeof keybinds, typeof settings>;

export const TICKS_A_SECOND = 60;
/** A comet crosses the screen in this time. */
export const FLIGHT_TICKS = 64;
const VERDICT_TICKS = FLIGHT_TICKS + 20;
/** Keys that were meant for the last round should not wipe away the result. */
export const GAME_OVER_TICKS = 60;
export const HURRY_SECONDS = 10;
const ZOOM = { least: 1, usual: 8, most: 16 };
/** The x at the right edge of the screen, at the usual zoom. */
const EDGE = 8;
const MAX_FREE_CURVES = 3;
const MUSIC = { title: 'stargazing', free: 'stargazing', playing: 'thinking', lost: null, won: null } as const;

const HELP = [
  `x pi e + - * / ^ ( ) ${Object.keys(FUNCTIONS).join(' ')}`,
  'words: play, free, clear   up, down: history   left, right: zoom in free mode',
];

export function startup(ram: NewPlot): State {
  const { tries, seconds } = ram.settings;
  if (!(Number.isInteger(tries) && tries >= 1 && tries <= 9))
    throw new Error(`tries must be a whole number from 1 to 9, not ${tries}.`);
  if (!(Number.isInteger(seconds) && seconds >= 0))
    throw new Error(`seconds must be a whole number, or 0 for no clock, not ${seconds}.`);
  ram.music = MUSIC.title;
  ram.echo = HELP;
  return {
    mode: 'title',
    since: 0,
    prompt: newPrompt(),
    notice: null,
    curves: [],
    zoom: ZOOM.usual,
    round: 0,
    puzzle: { answer: '', stars: [] },
    triesLeft: tries,
    clock: 0,
    shot: null,
  };
}

export function custom(ram: Plot): void {
  // Text is recorded only once a game has read it, so read it on every tick, whatever the mode.
  const { typed } = ram;
  if (isShowingResult(ram)) return;
  readArrows(ram);
  readText(ram, typed);
  if (ram.objects.shot) fly(ram, ram.objects.shot);
  else if (ram.objects.mode === 'playing') runClock(ram);
}

/** How long ago a curve's comet passed this x, in ticks. It is below 0 while the comet is on its way. */
export function ticksSincePassing(curve: Curve, x: number, ticks: number): number {
  return ticks - curve.since - Math.round((FLIGHT_TICKS * (x + EDGE)) / (2 * EDGE));
}

function isShowingResult(ram: Plot): boolean {
  const { mode, since } = ram.objects;
  return (mode === 'won' || mode === 'lost') && ram.ticks - since < GAME_OVER_TICKS;
}

function readArrows(ram: Plot): void {
  const { mode, prompt, zoom } = ram.objects;
  if (mode !== 'free' && mode !== 'playing') return;
  if (ram.actions.older) recall(prompt, 1);
  if (ram.actions.newer) recall(prompt, -1);
  if (mode !== 'free') return;
  if (ram.actions.zoomIn) ram.objects.zoom = Math.min(ZOOM.most, zoom * 2);
  if (ram.actions.zoomOut) ram.objects.zoom = Math.max(ZOOM.least, zoom / 2);
}

function readText(ram: Plot, typed: string): void {
  const { prompt } = ram.objects;
  const wholeLine = isWholeLine(prompt, typed);
  for (const character of wholeLine ? `${typed}\n` : typed) {
    if (isShowingResult(ram)) return;
    if (character === '\n') submit(ram);
    else type(ram, character);
  }
  // A faulty line stays so that it can be corrected, but a whole line from `rcade listen` needs an empty prompt.
  if (wholeLine) setLine(prompt, '');
  else if (typed !== '' && !typed.includes('\n')) ram.play('key');
}

function type(ram: Plot, character: string): void {
  const { mode, prompt } = ram.objects;
  edit(prompt, character);
  ram.objects.notice = null;
  if (mode !== 'playing' && mode !== 'free' && prompt.line.trim() !== '') enter(ram, 'free');
}

function submit(ram: Plot): void {
  const { prompt, shot } = ram.objects;
  const line = takeLine(prompt);
  // Enter does not wait for the comet, so no line is lost however quickly they come.
  if (shot) judge(ram, shot);
  if (isShowingResult(ram)) return;
  const word = line.trim().toLowerCase();
  if (word === 'play' || (word === '' && ram.objects.mode !== 'playing' && ram.objects.mode !== 'free')) start(ram);
  else if (word === 'free') enter(ram, 'free');
  else if (word === 'clear') ram.objects.curves = [];
  else if (word !== '') graph(ram, line);
}

function graph(ram: Plot, line: string): void {
  const { mode, prompt, curves } = ram.objects;
  const { formula, mistake } = parse(line);
  ram.objects.notice = mistake;
  if (!formula) {
    setLine(prompt, line);
    ram.play('mistake');
    return;
  }
  const curve = { formula, since: ram.ticks, number: (curves[0]?.number ?? -1) + 1 };
  ram.objects.curves = mode === 'free' ? [curve, ...curves].slice(0, MAX_FREE_CURVES) : [curve];
  if (mode === 'playing') ram.objects.shot = curve;
  ram.play('launch');
}

function enter(ram: Plot, mode: State['mode']): void {
  ram.objects.mode = mode;
  ram.objects.since = ram.ticks;
  ram.objects.curves = [];
  ram.objects.zoom = ZOOM.usual;
  ram.music = MUSIC[mode];
}

function start(ram: Plot): void {
  enter(ram, 'playing');
  ram.objects.triesLeft = ram.settings.tries;
  beginRound(ram, 0);
  ram.play('round');
}

function beginRound(ram: Plot, round: number): void {
  ram.objects.round = round;
  ram.objects.puzzle = newPuzzle(round, ram.rng);
  ram.objects.curves = [];
  ram.objects.notice = null;
  ram.objects.clock = 0;
}

function fly(ram: Plot, shot: Curve): void {
  for (const [index, star] of ram.objects.puzzle.stars.entries()) {
    if (ticksSincePassing(shot, star.x, ram.ticks) === 0 && catches(shot.formula, star)) ram.play(`star${index}`);
  }
  if (ram.ticks - shot.since >= VERDICT_TICKS) judge(ram, shot);
}

function judge(ram: Plot, shot: Curve): void {
  const { round, puzzle } = ram.objects;
  const caught = puzzle.stars.filter((star) => catches(shot.formula, star)).length;
  ram.objects.shot = null;
  if (caught < puzzle.stars.length) miss(ram, `caught ${caught} of ${puzzle.stars.length}`);
  else if (round === ROUNDS.length - 1) finish(ram, 'won');
  else {
    beginRound(ram, round + 1);
    ram.play('round');
  }
}

/** The sketch shows where a curve will go before it is entered, so the time limit is what makes the game hard. */
function runClock(ram: Plot): void {
  if (ram.settings.seconds === 0) return;
  ram.objects.clock += 1;
  const secondsLeft = ram.settings.seconds - ram.objects.clock / TICKS_A_SECOND;
  if (secondsLeft <= 0) miss(ram, 'out of time');
  else if (secondsLeft <= HURRY_SECONDS && Number.isInteger(secondsLeft)) ram.play('hurry');
}

function miss(ram: Plot, notice: string): void {
  ram.objects.notice = notice;
  ram.objects.triesLeft -= 1;
  ram.objects.clock = 0;
  if (ram.objects.triesLeft === 0) finish(ram, 'lost');
  else ram.play('miss');
}

function finish(ram: Plot, result: 'won' | 'lost'): void {
  enter(ram, result);
  setLine(ram.objects.prompt, '');
  ram.objects.notice = null;
  // A player who was stuck gets to see the answer fly.
  if (result === 'lost') {
    ram.objects.curves = [{ formula: parse(ram.objects.puzzle.answer).formula!, since: ram.ticks, number: 0 }];
  }
  ram.play(result);
}
