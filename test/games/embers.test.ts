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
  tap(ram, 'dash', 'down', 'down', 'dash');
  expect([ram.objects.mode, ram.objects.isLongNight]).toEqual(['playing', true]);
});

test('a replay of version 1 still moves through its options and its shared pause menu', () => {
  const ram = RAM.init(embers, { version: 1 });
  tap(ram, 'down', 'dash', 'right', 'up', 'dash', 'up', 'dash');
  until(ram, ({ room }) => room.isOpen);
  send(ram, 'tap', 'dash', 2);
  send(ram, 'tap', 'pause', 2);
  tap(ram, 'down', 'down', 'dash', 'pause', 'up', 'dash');
  expect(ram.hash()).toBe('h919dcc72ca0a3f9b');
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

function twoPlayers(ram = atHome()) {
  send(ram, 'save', '{}', 2);
  send(ram, 'tap', 'dash', 2);
  return ram;
}

test('a second player joins by dashing, and can be rekindled', () => {
  const ram = atHome();
  send(ram, 'tap', 'left', 2);
  expect(ram.objects.heroes).toHaveLength(1);
  twoPlayers(ram);
  hero(ram, 1).hearts = 0;
  wait(ram, 70);
  expect(hero(ram, 1).hearts).toBe(2);
  send(ram, 'leave', '', 2);
  expect(ram.objects.heroes).toHaveLength(1);
});

test('a player who was cut off has a hero again as soon as they are back, even during a dialogue', () => {
  const ram = twoPlayers();
  send(ram, 'leave', '', 2);
  Object.assign(ram.objects, { isCutscene: true, speech: { speaker: 'moth', text: 'Hello', shown: 0 } });
  send(ram, 'join', '', 2);
  expect(ram.objects.heroes.map(({ seat }) => seat)).toEqual([1, 2]);
});

test("one player's pause menu does not stop the other, or take their clicks", () => {
  const ram = twoPlayers();
  const clockAfter = (ticks) => {
    const { clock } = ram.objects;
    wait(ram, ticks);
    return ram.objects.clock - clock;
  };
  send(ram, 'tap', 'pause', 2);
  send(ram, 'point', '112 97');
  tap(ram, 'fire');
  expect([clockAfter(30), ram.objects.heroes.length, hero(ram, 1).menu.cursor]).toEqual([30, 2, 0]);
  const [first, second] = [1, 2].map((viewer) => render.ram(ram, { viewer }).pixels);
  expect(first).not.toEqual(second);
  tap(ram, 'pause');
  expect(clockAfter(30)).toBe(0);
  tap(ram, 'down', 'dash');
  expect(ram.objects.heroes.map(({ seat }) => seat)).toEqual([2]);
});

test('each player keeps their own best, and both must choose to end the run', () => {
  const ram = twoPlayers(inCellar());
  send(ram, 'save', '{"best":5000}');
  send(ram, 'press', 'spark', 2);
  until(ram, ({ score }) => score > 0);
  send(ram, 'release', 'spark', 2);
  expect(ram.players.map(({ saveData }) => saveData.best)).toEqual([5000, ram.objects.score]);
  for (const it of ram.objects.heroes) it.hearts = 0;
  until(ram, () => menu(ram) === 'lost');
  wait(ram, 30);
  tap(ram, 'down', 'dash', 'dash');
  expect(menu(ram)).toBe('lost');
  send(ram, 'tap', 'dash', 2);
  expect(menu(ram)).toBe('title');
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
