import type { Game } from 'rcade';
import type { Attempt } from './attempt.js';
import { BUTTON_WIDTH, FIELD_BOTTOM, type Point, screen } from './layout.js';
import { canLearn, SKILLS, type Skill, type Walker } from './walker.js';

// biome-ignore format: a row for each device or purpose
export const keybinds = {
  w: 'up', a: 'left', s: 'down', d: 'right',
  up: 'up', left: 'left', down: 'down', right: 'right',
  'pad-up': 'up', 'pad-left': 'left', 'pad-down': 'down', 'pad-right': 'right',
  1: 'dig', 2: 'bash', 3: 'build', 4: 'block', 5: 'float',
  tab: 'next', 'mouse-right': 'next', 'pad-b': 'next', 'pad-r': 'next', 'pad-l': 'previous',
  space: 'use', enter: 'use', 'pad-a': 'use', 'pad-start': 'use', 'mouse-left': 'click',
  x: 'retry', 'pad-select': 'retry',
} as const;

/** The pointer and the keys move the same cursor, so the rest of the game need not know which is in use. */
export interface Cursor extends Point {
  skill: Skill;
  /**
   * Where the pointer last was. A pointer that has not moved must not pull the cursor back from where the keys put it.
   */
  pointer: Point;
  heldTicks: number;
}

type Input = Pick<Game<unknown, typeof keybinds>, 'actions' | 'held' | 'pointer'>;

/** The reach is generous, because walkers are small and a terminal's pointer moves two pixels at a time. */
const REACH = 8;

export function newCursor({ x, y }: Point): Cursor {
  return { x: screen.width / 2, y: screen.height / 2, skill: 'dig', pointer: { x, y }, heldTicks: 0 };
}

export function moveCursor(cursor: Cursor, { actions, held, pointer }: Input): void {
  if (actions.click || pointer.x !== cursor.pointer.x || pointer.y !== cursor.pointer.y) {
    cursor.x = cursor.pointer.x = pointer.x;
    cursor.y = cursor.pointer.y = pointer.y;
  }
  const across = Number(held.right) - Number(held.left);
  const down = Number(held.down) - Number(held.up);
  // A tap moves the cursor a little, and a held key moves it faster than the walkers.
  cursor.heldTicks = across || down ? cursor.heldTicks + 1 : 0;
  const speed = cursor.heldTicks > 3 ? 4 : 2;
  cursor.x = Math.max(0, Math.min(screen.width - 1, cursor.x + across * speed));
  cursor.y = Math.max(0, Math.min(screen.height - 1, cursor.y + down * speed));
}

export function isOnButtons(cursor: Cursor): boolean {
  return cursor.y >= FIELD_BOTTOM;
}

export function chosenSkill(cursor: Cursor, { actions }: Input): Skill {
  if ((actions.use || actions.click) && isOnButtons(cursor)) return SKILLS[Math.floor(cursor.x / BUTTON_WIDTH)]!;
  const turn = Number(actions.next) - Number(actions.previous);
  return SKILLS.find((skill) => actions[skill]) ?? SKILLS.at((SKILLS.indexOf(cursor.skill) + turn) % SKILLS.length)!;
}

/** The nearest walker in reach that could take the chosen skill. */
export function target(cursor: Cursor, attempt: Attempt): Walker | undefined {
  if (isOnButtons(cursor) || attempt.skills[cursor.skill] === 0) return undefined;
  const distance = ({ x, y }: Walker): number => Math.abs(x - cursor.x) + Math.abs(y - 2 - cursor.y);
  return attempt.walkers
    .filter((walker) => distance(walker) <= REACH && canLearn(walker, cursor.skill))
    .sort((a, b) => distance(a) - distance(b))[0];
}
