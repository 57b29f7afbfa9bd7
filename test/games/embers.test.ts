import { join } from 'node:path';
import { RAM, render, tilemap } from 'rcade';
import { expect, test } from 'vitest';
import { loadCartridge, verify } from '../../engine/node.js';
import { ROOT } from '../support/folder.js';

const embers = await loadCartridge('embers');

function send(ram, event, value, player = 1) {
  ram.input({ event, value, player });
  ram.tick();
}

const tap = (ram, ...actions) => {
  for (const action of actions) send(ram, 'tap', action);
};
const wait = (ram, ticks) => ram.seek(ram.ticks + ticks);
const hero = (ram, index = 0) => ram.objects.heroes[index];
const menu = (ram) => ram.objects.menus.at(-1)?.name;

function until(ram, done) {
  for (let tick = 0; tick < 3000 && !done(ram.objects); tick++) {
    if (ram.objects.speech) tap(ram, 'dash');
    else ram.tick();
  }
  expect(done(ram.objects)).toBe(true);
}

function atHome() {
  const ram = RAM.init(embers);
  tap(ram, 'dash');
  until(ram, ({ room }) => room.isOpen);
  return ram;
}

function inCellar() {
  const ram = atHome();
  Object.assign(hero(ram), { x: 220, y: 76 });
  until(ram, ({ room }) => room.index === 1);
  return ram;
}

test('the demo wins, keeps the score, and unlocks the long night', async () => {
  const ram = await verify(embers, join(ROOT, 'games/embers/demo.csv'));
  expect([menu(ram), ram.saveData.longNight, ram.saveData.best]).toEqual(['won', true, ram.objects.score]);
  tap(ram, 'dash', 'down', 'dash');
  expect([ram.objects.mode, ram.objects.isLongNight]).toEqual(['playing', true]);
});

test('the options set the volume, by keys or by the pointer, and are remembered', () => {
  const ram = RAM.init(embers);
  tap(ram, 'down', 'dash', 'right', 'right', 'right');
  send(ram, 'point', '127 97');
  for (let click = 0; click < 7; click++) tap(ram, 'fire');
  expect(ram.volume).toEqual({ sounds: 1.6, music: 0 });
  expect(RAM.init(embers, { saveData: ram.saveData }).volume).toEqual(ram.volume);
});

test('a crate stops a hero until a spark burns it', () => {
  const ram = atHome();
  const crate = () => tilemap.get(ram.objects.room.things, 24, 8);
  send(ram, 'press', 'right');
  wait(ram, 120);
  expect([hero(ram).x, crate() > 0]).toEqual([189, true]);
  send(ram, 'stick', 'right 32 0');
  expect(crate()).toBe(0);
});

test('a second player joins by dashing, can pause for both, and can be rekindled', () => {
  const ram = atHome();
  send(ram, 'tap', 'left', 2);
  expect(ram.objects.heroes).toHaveLength(1);
  send(ram, 'tap', 'dash', 2);
  send(ram, 'tap', 'pause', 2);
  const { clock } = ram.objects;
  wait(ram, 30);
  expect([menu(ram), ram.objects.clock]).toEqual(['pause', clock]);
  tap(ram, 'pause');
  hero(ram, 1).hearts = 0;
  wait(ram, 70);
  expect(hero(ram, 1).hearts).toBe(2);
  send(ram, 'leave', '', 2);
  expect(ram.objects.heroes).toHaveLength(1);
});

test('a dash passes through hail, which otherwise costs a heart', () => {
  const heartsAfter = (...actions) => {
    const ram = atHome();
    const { x, y } = hero(ram);
    ram.objects.room.hail.push({ x: x + 12, y, radius: 1.5, angle: Math.PI, speed: 1, isSpent: false });
    tap(ram, ...actions);
    wait(ram, 30);
    return hero(ram).hearts;
  };
  expect([heartsAfter(), heartsAfter('dash')]).toEqual([4, 5]);
});

test('a hero who does nothing goes out, and another try costs half of the score', () => {
  const ram = inCellar();
  ram.objects.score = 100;
  until(ram, () => menu(ram) === 'lost');
  expect(() => render.ram(ram)).not.toThrow();
  wait(ram, 30);
  tap(ram, 'dash');
  until(ram, ({ mode }) => mode === 'playing');
  const { room, score } = ram.objects;
  expect([room.index, room.wave, room.foes, score, hero(ram).hearts]).toEqual([1, 0, [], 50, 5]);
});
