import type { Game, NewGame } from 'rcade';
import { type Attempt, advance, isHopeless, levelOf, newAttempt, outcome } from './attempt.js';
import { type Cursor, chosenSkill, isOnButtons, type keybinds, moveCursor, newCursor, target } from './controls.js';
import { LEVELS } from './levels.js';
import { learn, SKILLS } from './walker.js';

export const framerate = 15;

export const settings = {
  /** The level to start on. */
  level: 1,
};

export interface State {
  /** In a briefing the level stands still, to be studied. */
  mode: 'title' | 'briefing' | 'playing' | 'cleared' | 'lost' | 'won';
  /** The tick on which this mode began. */
  since: number;
  attempt: Attempt;
  /** The skills are spent, and the level will be lost. */
  hopeless: boolean;
  cursor: Cursor;
  /** Walkers saved on the levels that are cleared. */
  rescued: number;
}

export type Diggers = Game<State, typeof keybinds, typeof settings>;

/** A click meant for a walker should not wipe away the result. */
const RESULT_TICKS = 10;
const HOW_TO_PLAY = 'Choose a skill, then give it to a walker.';
/** After a rewind the engine replays the old inputs, mistake included, until one of the game's keys is pressed. */
const HOW_TO_REWIND = 'Hold R or Backspace to rewind, or use the menu. Then choose a skill to take over.';

export function startup(ram: NewGame<typeof keybinds, typeof settings>): State {
  const { level } = ram.settings;
  if (!LEVELS[level - 1]) throw new Error(`level must be a whole number from 1 to ${LEVELS.length}, not ${level}.`);
  ram.music = 'march';
  const cursor = newCursor(ram.pointer);
  return { mode: 'title', since: ram.ticks, attempt: newAttempt(level), hopeless: false, cursor, rescued: 0 };
}

export function custom(ram: Diggers): void {
  const { mode, since, attempt, cursor } = ram.objects;
  // The cursor moves before a skill is chosen and given, because all input during a pause arrives on one tick.
  moveCursor(cursor, ram);
  const skill = chosenSkill(cursor, ram);
  if (skill !== cursor.skill) ram.play('choose');
  cursor.skill = skill;
  const pressed = ram.actions.use || ram.actions.click;

  if (mode === 'title') {
    if (pressed) brief(ram, attempt.number);
  } else if (mode === 'briefing') {
    if (ram.actions.use || (ram.actions.click && !isOnButtons(cursor))) enter(ram, 'playing', 'start');
  } else if (ram.actions.retry && (mode === 'playing' || mode === 'lost')) {
    brief(ram, attempt.number);
  } else if (mode === 'playing') {
    if (pressed && !isOnButtons(cursor)) giveSkill(ram);
    playTick(ram);
  } else if (pressed && ram.ticks - since >= RESULT_TICKS) {
    leaveResult(ram);
  }
  ram.echo = advice(ram.objects);
}

function enter(ram: Diggers, mode: State['mode'], sound: string): void {
  ram.objects.mode = mode;
  ram.objects.since = ram.ticks;
  ram.music = mode === 'briefing' || mode === 'playing' ? 'march' : null;
  ram.play(sound);
}

function brief(ram: Diggers, number: number): void {
  const attempt = newAttempt(number);
  ram.objects.attempt = attempt;
  ram.objects.hopeless = false;
  ram.objects.cursor.skill = SKILLS.find((skill) => attempt.skills[skill] > 0)!;
  enter(ram, 'briefing', 'choose');
}

function giveSkill(ram: Diggers): void {
  const { attempt, cursor } = ram.objects;
  const walker = target(cursor, attempt);
  ram.play(walker ? 'give' : 'miss');
  if (!walker) return;
  learn(walker, cursor.skill);
  attempt.skills[cursor.skill] -= 1;
  ram.objects.hopeless = isHopeless(attempt);
}

function playTick(ram: Diggers): void {
  advance(ram.objects.attempt, (sound) => ram.play(sound));
  const result = outcome(ram.objects.attempt);
  if (result) enter(ram, result, result);
}

function leaveResult(ram: Diggers): void {
  const { mode, attempt } = ram.objects;
  if (mode === 'won') ram.restart();
  else if (mode === 'lost') brief(ram, attempt.number);
  else {
    ram.objects.rescued += attempt.saved;
    if (attempt.number < LEVELS.length) brief(ram, attempt.number + 1);
    else enter(ram, 'won', 'won');
  }
}

/** Why the player should think of rewinding, if there is a reason. */
export function trouble({ mode, attempt, hopeless }: State): string | null {
  if (mode === 'lost') return attempt.ticks >= levelOf(attempt).ticksAllowed ? 'out of time' : 'too many lost';
  if (mode !== 'playing') return null;
  if (hopeless) return 'no way to win now';
  return attempt.dead > 0 ? `${attempt.dead} lost` : null;
}

function advice(state: State): string[] {
  if (state.mode === 'title' || state.mode === 'won') return [];
  return [trouble(state) ? HOW_TO_REWIND : levelOf(state.attempt).hint, HOW_TO_PLAY];
}
