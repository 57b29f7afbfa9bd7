import { LEVELS } from './levels.js';
import { newStage, playStage } from './stage.js';
import type { Hopper, NewHopper, State } from './state.js';

const MAX_LIVES = 9;
/** How long the game stands still after a lost life or a cleared level. */
export const PAUSE_TICKS = 70;
/** A press meant for a jump should not wipe away the result. */
export const GAME_OVER_TICKS = 40;

export function startup(ram: NewHopper): State {
  const { lives, level } = ram.settings;
  if (!(Number.isInteger(lives) && lives >= 1 && lives <= MAX_LIVES))
    throw new Error(`lives must be a whole number from 1 to ${MAX_LIVES}, not ${lives}.`);
  if (!LEVELS[level - 1]) throw new Error(`level must be a whole number from 1 to ${LEVELS.length}, not ${level}.`);
  ram.music = 'meadow';
  return { mode: 'title', since: ram.ticks, lives, carrots: 0, ticksPlayed: 0, stage: newStage(level - 1) };
}

export function custom(ram: Hopper): void {
  const { mode, since } = ram.objects;
  const age = ram.ticks - since;
  const pressed = ram.actions.jump || ram.actions.start;
  if (mode === 'playing') play(ram);
  else if (mode === 'title' && pressed) enter(ram, 'playing');
  else if (mode === 'hurt' && age >= PAUSE_TICKS) tryAgain(ram);
  else if (mode === 'cleared' && age >= PAUSE_TICKS) goOn(ram);
  else if ((mode === 'lost' || mode === 'won') && pressed && age >= GAME_OVER_TICKS) ram.restart();
}

function play(ram: Hopper): void {
  ram.objects.ticksPlayed += 1;
  const outcome = playStage(ram);
  ram.saveData.best = Math.max(ram.saveData.best, ram.objects.carrots);
  if (outcome === 'hurt') ram.objects.lives -= 1;
  if (outcome !== 'playing') enter(ram, outcome);
}

function tryAgain(ram: Hopper): void {
  const { lives, stage } = ram.objects;
  if (lives > 0) ram.objects.stage = newStage(stage.index, stage.checkpoint, stage.ground);
  enter(ram, lives > 0 ? 'playing' : 'lost');
}

function goOn(ram: Hopper): void {
  const next = ram.objects.stage.index + 1;
  if (next < LEVELS.length) ram.objects.stage = newStage(next);
  else recordTime(ram);
  enter(ram, next < LEVELS.length ? 'playing' : 'won');
}

function recordTime({ objects, saveData, settings }: Hopper): void {
  if (settings.level === 1) saveData.bestTicks = Math.min(saveData.bestTicks || Infinity, objects.ticksPlayed);
}

/** Play has its level's music. Each mode that stops play has a jingle of the same name. */
function enter(ram: Hopper, mode: Exclude<State['mode'], 'title'>): void {
  ram.objects.mode = mode;
  ram.objects.since = ram.ticks;
  ram.music = mode === 'playing' ? LEVELS[ram.objects.stage.index]!.music : null;
  if (mode !== 'playing') ram.play(mode);
}
