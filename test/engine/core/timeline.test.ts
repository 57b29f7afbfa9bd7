import fc from 'fast-check';
import { CartridgeError, Clock, RAM } from 'rcade';
import { expect, test } from 'vitest';
import { romOf, straight, walker } from '../../support/games.js';
import { cartridges, histories, rowsBefore } from '../../support/random-cartridge.js';

test('any mix of late rows, rollbacks and seeks ends at the hash of the straight run', () => {
  const steps = fc.oneof(
    { weight: 3, arbitrary: fc.record({ row: rowsBefore(400) }) },
    fc.record({ seek: fc.nat(400) }),
    fc.record({ rollback: fc.option(fc.nat(400), { nil: undefined }) }),
    fc.record({ seconds: fc.nat(100).map((hundredths) => hundredths / 100) }),
  );
  const property = (rom, history, seed, plan) => {
    const ram = RAM.init(rom, { seed, history });
    let time = 0;
    const clock = new Clock(ram, { now: () => time });
    for (const step of plan) {
      if ('row' in step) ram.input(step.row);
      if ('seek' in step) ram.seek(step.seek);
      if ('rollback' in step) ram.rollback(step.rollback);
      time += step.seconds ?? 0;
      if ('seconds' in step) clock.update();
    }
    const rows = plan.flatMap((step) => step.row ?? []);
    for (const tick of [ram.ticks, 400]) {
      ram.seek(tick);
      const oracle = straight(rom, rows, tick, { seed });
      expect([ram.ticks, ram.hash(), ram.echo]).toEqual([oracle.ticks, oracle.hash(), oracle.echo]);
    }
  };
  fc.assert(
    fc.property(cartridges, histories, fc.string(), fc.array(steps, { minLength: 10, maxLength: 60 }), property),
    { seed: 1, numRuns: 120 },
  );
});

test.each([1, 10, 600])('a row that arrives %i seconds late gives the same hash as one on time', (seconds) => {
  const { rom } = walker();
  const row = { tick: 33, event: 'press', value: 'left' };
  const ram = RAM.init(rom);
  const present = row.tick + 60 * seconds;
  ram.seek(present);
  const without = ram.hash();
  ram.input(row);
  expect(ram.ticks).toBeLessThanOrEqual(row.tick);
  ram.seek(present);
  expect(ram.hash()).toBe(straight(rom, [row], present).hash());
  expect(ram.hash()).not.toBe(without);
});

test('many quick edits of the past leave no savestate that missed one', () => {
  const { rom } = walker();
  const ram = RAM.init(rom);
  ram.seek(900);
  const rows = [700, 20, 450, 451, 90].map((tick) => ({ tick, event: 'tap', value: 'left' }));
  for (const row of rows) {
    ram.inputs.insert(row);
    ram.seek(ram.ticks + 200);
  }
  ram.inputs.move(rows[2], 30);
  ram.seek(900);
  ram.inputs.delete(rows[0]);
  ram.seek(900);
  expect([...ram.inputs].map(({ tick }) => tick)).toEqual([20, 30, 90, 451]);
  for (const tick of ram.savestates()) {
    ram.seek(tick);
    expect(ram.hash()).toBe(straight(rom, [...ram.inputs], tick).hash());
  }
});

test('an edit recomputes from the first tick that differs, and rows that come together cost one rollback', () => {
  const { rom, calls } = walker();
  const ram = RAM.init(rom);
  const early = { tick: 5, event: 'tap', value: 'left' };
  ram.input(early);
  ram.seek(1000);
  calls.custom = 0;
  ram.inputs.replace([early, { tick: 999, event: 'tap', value: 'up' }, { tick: 993, event: 'tap', value: 'up' }]);
  ram.seek(1000);
  expect([calls.custom, ram.debug.rollbacks, ram.debug.rollbackDepth.last]).toEqual([10, 1, 10]);
});

test('a row in the future drops the states after it, and leaves the RAM where it is', () => {
  const ram = RAM.init(walker().rom);
  ram.seek(500);
  ram.seek(100);
  ram.input({ tick: 200, event: 'tap', value: 'left' });
  expect([ram.ticks, ram.debug.rollbacks, Math.max(...ram.savestates())]).toEqual([100, 0, 180]);
});

test('with history off nothing is saved, and going back starts again from the seed', () => {
  const { rom } = walker();
  const ram = RAM.init(rom, { history: false });
  ram.seek(300);
  expect(ram.savestates()).toEqual([]);
  ram.seek(120);
  expect(ram.hash()).toBe(straight(rom, [], 120).hash());
  // A snapshot would refuse this value.
  const unsavable = RAM.init(romOf({ startup: () => ({ act() {} }) }), { history: false });
  unsavable.seek(100);
  expect(unsavable.ticks).toBe(100);
});

test('after the cartridge throws, the RAM is not left half way through a tick', () => {
  const rom = romOf({
    startup: () => ({ count: 0 }),
    custom(ram) {
      ram.objects.count++;
      if (ram.ticks === 15 && !ram.actions.up) throw new TypeError('boom');
    },
  });
  const ram = RAM.init(rom);
  expect(() => ram.seek(20)).toThrow(
    expect.objectContaining({ tick: 15, message: 'test failed in custom on tick 15: TypeError: boom' }),
  );
  expect(() => ram.tick()).toThrow(CartridgeError);
  ram.input({ tick: 15, event: 'tap', value: 'up' });
  ram.seek(20);
  expect(ram.objects.count).toBe(20);
});
