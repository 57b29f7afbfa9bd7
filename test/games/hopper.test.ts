import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { loadCartridge, verify } from '../../engine/node.js';

const hopper = await loadCartridge('hopper');

/** The hero's y on the meadow's lowest ground, whose first pit runs from x 192 to 208. */
const GROUND = 74;

function started(settings = {}) {
  const ram = RAM.init(hopper, { settings });
  tap(ram, 'jump');
  return ram;
}

function tap(ram, value) {
  ram.input({ event: 'tap', value });
  ram.tick();
}

const press = (ram, value) => ram.input({ event: 'press', value });
const hero = (ram) => ram.objects.stage.hero;
const place = (ram, x, y) => Object.assign(hero(ram), { x, y, dx: 0, dy: 0, grounded: false, coyote: 0 });
const enemyOf = (ram, kind) => ram.objects.stage.enemies.find((enemy) => enemy.kind === kind);

function wait(ram, ticks) {
  for (let tick = 0; tick < ticks; tick++) ram.tick();
}

function until(ram, done) {
  for (let tick = 0; tick < 600; tick++) {
    if (done()) return;
    ram.tick();
  }
  throw new Error('it did not happen in ten seconds');
}

test('it waits on the title, and the press that starts it is not a jump', () => {
  const ram = RAM.init(hopper);
  wait(ram, 200);
  expect(ram.objects.mode).toBe('title');
  tap(ram, 'jump');
  wait(ram, 3);
  expect([ram.objects.mode, hero(ram).y]).toEqual(['playing', GROUND]);
});

test('the hero gathers speed, and slides to a stop', () => {
  const ram = started();
  press(ram, 'right');
  wait(ram, 2);
  const early = hero(ram).dx;
  wait(ram, 15);
  expect(hero(ram).dx).toBeGreaterThan(3 * early);
  ram.input({ event: 'release', value: 'right' });
  wait(ram, 2);
  expect(hero(ram).dx).toBeGreaterThan(0);
  wait(ram, 15);
  expect(hero(ram).dx).toBe(0);
});

test.each([
  ['tap', 1],
  ['press', 3],
])('a %s of jump clears %i tiles and no more', (event, tiles) => {
  const ram = started();
  ram.input({ event, value: 'jump' });
  ram.tick();
  until(ram, () => hero(ram).dy >= 0);
  expect(Math.floor((GROUND - hero(ram).y) / 8)).toBe(tiles);
});

test.each([
  [4, true],
  [8, false],
])('a jump %i ticks after running off an edge works: %s', (late, works) => {
  const ram = started();
  place(ram, 186, GROUND);
  press(ram, 'right');
  ram.tick();
  until(ram, () => !hero(ram).grounded);
  wait(ram, late);
  tap(ram, 'jump');
  expect(hero(ram).dy < 0).toBe(works);
});

test.each([
  [4, true],
  [20, false],
])('a jump pressed %i pixels above the ground waits for the landing: %s', (height, waits) => {
  const ram = started();
  place(ram, 20, GROUND - height).dy = 1;
  tap(ram, 'jump');
  until(ram, () => hero(ram).grounded);
  ram.tick();
  expect(hero(ram).dy < 0).toBe(waits);
});

test('a ledge lets the hero up through it, and down again on request', () => {
  const ram = started();
  ram.objects.stage.enemies = [];
  place(ram, 234, GROUND);
  press(ram, 'jump');
  wait(ram, 60);
  expect(hero(ram).y).toBe(GROUND - 16);
  press(ram, 'down');
  wait(ram, 30);
  expect(hero(ram).y).toBe(GROUND);
});

test.each([
  ['a beetle from above', 'beetle', 0, -10, { mode: 'playing', survives: false }],
  ['a beetle from the side', 'beetle', -8, -1, { mode: 'hurt', survives: true }],
  ['a hedgehog from above', 'hedgehog', 0, -10, { mode: 'hurt', survives: true }],
])('meeting %s', (_, kind, dx, dy, expected) => {
  const ram = started();
  const enemy = enemyOf(ram, kind);
  place(ram, enemy.x + dx, enemy.y + dy);
  wait(ram, 12);
  expect({ mode: ram.objects.mode, survives: ram.objects.stage.enemies.includes(enemy) }).toEqual(expected);
});

test.each([1, 2, 3])('level %i is safe for a hero who stands at its start or at a flag', (level) => {
  const ram = started({ level });
  const { start, flags } = hopper.data.LEVELS[level - 1];
  for (const { x, y } of [start, ...flags]) {
    place(ram, x + 1, y + 2);
    wait(ram, 600);
    expect([ram.objects.lives, hero(ram).y]).toEqual([5, y + 2]);
  }
});

test('spikes cost a life, and the hero comes back at the flag with the carrots still taken', () => {
  const ram = started();
  place(ram, 57, GROUND);
  ram.tick();
  place(ram, 449, GROUND);
  ram.tick();
  expect(ram.objects.mode).toBe('hurt');
  until(ram, () => ram.objects.mode === 'playing');
  expect([ram.objects.lives, hero(ram).x]).toEqual([4, 361]);
  place(ram, 57, GROUND);
  ram.tick();
  expect(ram.objects.carrots).toBe(1);
});

test('a pit takes the last life, and after a moment a press starts afresh', () => {
  const ram = started({ lives: 1 });
  const fresh = ram.objects.stage.ground.tiles.slice();
  place(ram, 197, 56);
  until(ram, () => ram.objects.mode === 'lost');
  tap(ram, 'jump');
  expect([ram.objects.mode, ram.objects.carrots, ram.music]).toEqual(['lost', 2, null]);
  wait(ram, 40);
  tap(ram, 'jump');
  expect(ram.objects.mode).toBe('title');
  tap(ram, 'start');
  expect(ram.objects).toMatchObject({ mode: 'playing', lives: 1, carrots: 0, stage: { ground: { tiles: fresh } } });
});

test('the camera follows the hero, and stops at the end of the level', () => {
  const ram = started();
  place(ram, 300, 20);
  ram.tick();
  expect(ram.objects.stage.camera.x).toBe(248);
  place(ram, 728, 20);
  ram.tick();
  expect(ram.objects.stage.camera.x + 128).toBe(hopper.data.LEVELS[0].width);
});

test('settings out of range are refused', () => {
  expect(() => started({ lives: 0 })).toThrow(/lives must be a whole number from 1 to 9/);
  expect(() => started({ level: 4 })).toThrow(/level must be a whole number from 1 to 3/);
});

test('the demo wins with every carrot and every life', async () => {
  const ram = await verify(hopper, 'games/hopper/demo.csv');
  const carrots = hopper.data.LEVELS.reduce((sum, level) => sum + level.carrots, 0);
  expect(ram.objects).toMatchObject({ mode: 'won', lives: 5, carrots, stage: { index: 2 } });
});
