import { fileURLToPath } from 'node:url';
import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { verify } from '../../engine/node.js';
import diggers from '../../games/diggers/index.js';
import { LEVELS } from '../../games/diggers/levels.js';

/** A level whose first walker is about to drop. */
function started(level = 1) {
  const ram = RAM.init(diggers, { settings: { level } });
  tap(ram, 'use');
  tap(ram, 'use');
  return ram;
}

function tap(ram, ...actions) {
  for (const value of actions) ram.input({ event: 'tap', value });
  ram.tick();
}

function click(ram, x, y, ...actions) {
  ram.input({ event: 'point', value: `${x} ${y}` });
  tap(ram, 'click', ...actions);
}

function playUntil(ram, done = () => false) {
  while (ram.objects.mode === 'playing' && !done()) ram.tick();
}

const first = (ram) => ram.objects.attempt.walkers[0];

/** Gives a skill to the first walker when it gets to x, with the key and the click on one tick as after a pause. */
function giveAt(ram, x, skill) {
  playUntil(ram, () => first(ram)?.x === x);
  click(ram, x, first(ram).y - 2, skill);
}

test('the demo clears every level and reaches the win screen, from which the game restarts', async () => {
  const ram = await verify(diggers, fileURLToPath(new URL('../../games/diggers/demo.csv', import.meta.url)));
  expect(ram.objects).toMatchObject({ mode: 'won', rescued: 137, attempt: { number: LEVELS.length, released: 100 } });
  const again = RAM.init(diggers);
  again.inputs.insert([...ram.inputs].filter(({ event }) => event === 'tap' || event === 'point'));
  again.seek(ram.ticks);
  tap(again, 'use');
  expect(again.objects).toMatchObject({ mode: 'title', rescued: 0, attempt: { number: 1 } });
});

test.each(['use', 'click'])('the title and the briefing each wait for %s', (action) => {
  const ram = RAM.init(diggers);
  ram.seek(50);
  expect(ram.objects.mode).toBe('title');
  tap(ram, action);
  ram.seek(100);
  expect(ram.objects).toMatchObject({ mode: 'briefing', attempt: { released: 0 } });
  tap(ram, action);
  expect(ram.objects.mode).toBe('playing');
});

test.each([1, 2, 3, 4])('level %i is lost by doing nothing, and the player is told to rewind', (level) => {
  const ram = started(level);
  playUntil(ram);
  expect(ram.objects).toMatchObject({ mode: 'lost', attempt: { saved: 0 } });
  expect(String(ram.echo)).toMatch(/Hold R or Backspace to rewind/);
});

test('the pointer chooses a skill from its button, and gives it to a walker that it only comes near', () => {
  const ram = started();
  click(ram, 40, 76);
  playUntil(ram, () => first(ram)?.job === 'walk');
  click(ram, 100, 10);
  expect(ram.objects.attempt.skills.bash).toBe(1);
  click(ram, first(ram).x + 3, first(ram).y - 6);
  expect([first(ram).hasPick, ram.objects.attempt.skills.bash]).toEqual([true, 0]);
});

test('the first level can be cleared with keys alone', () => {
  const ram = started();
  const { cursor } = ram.objects;
  while (cursor.x > 42) tap(ram, 'left');
  while (cursor.y > 30) tap(ram, 'up');
  playUntil(ram, () => first(ram)?.x === 42);
  tap(ram, 'use');
  tap(ram, 'bash');
  tap(ram, 'use');
  playUntil(ram);
  expect(ram.objects).toMatchObject({ mode: 'cleared', attempt: { saved: 10 } });
});

test("a pad's shoulder buttons go round the skills both ways", () => {
  const ram = started();
  tap(ram, 'previous');
  expect(ram.objects.cursor.skill).toBe('float');
  tap(ram, 'next');
  expect(ram.objects.cursor.skill).toBe('dig');
});

test.each([
  ['cuts earth', 42, false],
  ['does not cut steel', 26, true],
])('a digger %s', (_, x, solid) => {
  const ram = started();
  giveAt(ram, x, 'dig');
  ram.seek(ram.ticks + 10);
  expect(render.pixelAt(ram.objects.attempt.terrain, x, 33) !== 0).toBe(solid);
});

test('a skill that is spent cannot be given again', () => {
  const ram = started();
  giveAt(ram, 26, 'dig');
  giveAt(ram, 42, 'dig');
  expect([first(ram).job, ram.objects.attempt.skills.dig]).toEqual(['walk', 0]);
});

test('a blocker keeps the crowd from the water until it is given a pick', () => {
  const ram = started(2);
  giveAt(ram, 50, 'block');
  ram.seek(300);
  expect(ram.objects.attempt).toMatchObject({ released: 20, dead: 0 });
  giveAt(ram, 50, 'bash');
  playUntil(ram);
  expect(ram.objects.attempt.dead).toBeGreaterThan(0);
});

test('only the walker with a balloon survives a long drop, and the first death brings advice to rewind', () => {
  const ram = started(3);
  giveAt(ram, 60, 'float');
  expect(String(ram.echo)).not.toMatch(/Hold R/);
  playUntil(ram, () => ram.objects.attempt.dead > 0);
  expect([ram.objects.mode, String(ram.echo)]).toEqual(['playing', expect.stringMatching(/Hold R/)]);
  playUntil(ram);
  expect(first(ram)).toMatchObject({ job: 'walk', y: 55 });
});

test('wasting the last skill is reported at once, and a rewind takes it back', () => {
  const ram = started();
  ram.seek(5);
  giveAt(ram, 26, 'dig');
  giveAt(ram, 34, 'bash');
  expect(ram.objects).toMatchObject({ mode: 'playing', hopeless: true });
  expect(String(ram.echo)).toMatch(/Hold R/);
  ram.seek(5);
  expect(ram.objects).toMatchObject({ hopeless: false, attempt: { skills: { dig: 1, bash: 1 } } });
});

test('retry mends the terrain and gives the skills back', () => {
  const ram = started();
  const fresh = structuredClone(ram.objects.attempt);
  giveAt(ram, 42, 'dig');
  ram.seek(ram.ticks + 10);
  tap(ram, 'retry');
  expect([ram.objects.mode, ram.objects.attempt]).toEqual(['briefing', fresh]);
});

test('a lost level starts again after a moment', () => {
  const ram = started(2);
  playUntil(ram);
  tap(ram, 'use');
  expect(ram.objects.mode).toBe('lost');
  ram.seek(ram.ticks + 10);
  tap(ram, 'use');
  expect(ram.objects).toMatchObject({ mode: 'briefing', attempt: { number: 2, dead: 0 } });
});

test.each([0, 1.5, 5])('level %d is refused', (level) => {
  expect(() => started(level)).toThrow(/level must be a whole number from 1 to 4/);
});
