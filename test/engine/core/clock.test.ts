import { Clock, RAM } from 'rcade';
import { expect, test } from 'vitest';
import { romOf } from '../../support/games.js';

/** A clock whose time moves only when told, or by `cost` seconds for each tick that is computed. */
function rig(fields = {}) {
  const time = { now: 1000, cost: 0 };
  const ram = RAM.init(
    romOf({
      custom() {
        time.now += time.cost;
      },
      ...fields,
    }),
  );
  const clock = new Clock(ram, { now: () => time.now });
  const pass = (seconds) => {
    time.now += seconds;
    return clock.update();
  };
  return { time, ram, clock, pass };
}

test.each([30, 59.94, 75, 144, 240])('updates at %d Hz for 60 s run 3,600 ticks, give or take one', (rate) => {
  const { ram, pass } = rig();
  for (let update = 0; update < Math.round(60 * rate); update++) pass(1 / rate);
  expect(Math.abs(ram.ticks - 3600)).toBeLessThanOrEqual(1);
});

test('an hour of uneven updates does not drift', () => {
  const { ram, time, pass } = rig();
  for (let update = 0; time.now < 4600; update++) pass([0.003, 0.9, 0.0171][update % 3]);
  expect(ram.ticks).toBe(Math.floor((time.now - 1000) * 60));
});

test('eight hours of sleep and a clock that jumps back run no ticks, and play goes on from there', () => {
  const { ram, pass } = rig();
  const ticks = [1, 8 * 3600, 0.5, -500, 0.5].map((seconds) => pass(seconds) && ram.ticks);
  expect(ticks).toEqual([60, 60, 90, 90, 120]);
});

test('after a rollback it catches up in slices, says to draw only in the present, and loses no time', () => {
  const { ram, time, pass } = rig();
  for (let second = 0; second < 12; second++) pass(1);
  time.cost = 0.004;
  ram.input({ tick: 100, event: 'tap', value: 'up' });
  let slices = 0;
  for (let before = time.now; !pass(0); before = time.now) {
    expect(time.now - before).toBeLessThan(0.02);
    slices++;
  }
  expect(slices).toBeGreaterThan(200);
  expect((time.now - 1000) * 60 - ram.ticks).toBeLessThan(2);
  expect(ram.debug.rollbacks).toBe(1);
});

test('a rollback that falls due while catching up is not lost', () => {
  const { ram, time, clock, pass } = rig();
  pass(1);
  time.cost = 0.001;
  ram.rollback(30);
  pass(0);
  ram.input({ tick: 5, event: 'press', value: 'up' });
  while (!pass(0));
  expect([ram.held.up, ram.ticks]).toEqual([true, clock.present]);
  expect(ram.ticks).toBeGreaterThanOrEqual(60);
});

test('a game too slow for its framerate slows down, still draws, and builds up no debt', () => {
  const { ram, time, pass } = rig();
  time.cost = 0.05;
  const draws = Array.from({ length: 100 }, () => pass(0.02)).filter(Boolean).length;
  expect(draws).toBeGreaterThan(95);
  time.cost = 0;
  const before = ram.ticks;
  pass(0.1);
  // Six ticks for that time, and three for the time that the last slow tick took.
  expect(ram.ticks - before).toBe(9);
});

test('one slow tick is made up for, and counted as skipped frames', () => {
  const { ram, time, pass } = rig();
  time.cost = 0.2;
  pass(1 / 60);
  time.cost = 0;
  pass(0);
  expect([ram.ticks, ram.debug.skippedFrames, ram.debug.tick.count, Math.round(ram.debug.tick.max)]).toEqual([
    13, 11, 13, 200,
  ]);
});

test('time stands still while paused, and speed scales it', () => {
  const { ram, clock, pass } = rig({ framerate: 10 });
  clock.paused = true;
  pass(1);
  clock.paused = false;
  pass(0.5);
  clock.speed = 4;
  pass(0.5);
  expect(ram.ticks).toBe(25);
});

test('a timestamp is resolved against the stretch that it was stamped in', () => {
  const { clock, pass } = rig({ inputDelay: 0.05 });
  pass(1);
  clock.paused = true;
  pass(1);
  clock.paused = false;
  pass(1);
  expect([999, 1000.5, 1001.5, 1002.5].map((time) => clock.tickOf(time))).toEqual([undefined, 33, 60, 93]);
});

test('timestamps keep their order when the game is too slow, and across a long gap', () => {
  const { clock, time, pass } = rig();
  time.cost = 0.05;
  for (const seconds of [0.5, 0, 0, 0, 0.1, 3, 0, 0.2, 0]) pass(seconds);
  const ticks = Array.from({ length: 450 }, (_, step) => clock.tickOf(1000 + step / 100));
  expect(ticks).toEqual(ticks.toSorted((a, b) => a - b));
  expect(ticks.at(-1)).toBeLessThan(60);
});
