import { RAM } from 'rcade';
import { expect, test } from 'vitest';
import { logOncePerTick } from '../../../engine/core/logging.js';
import { factsForNewCode, machineFor, versionMismatch } from '../../../engine/replay/start.js';
import { romOf, straight } from '../../support/games.js';
import { Sitting } from '../../support/sitting.js';

test('each RAM has module state of its own, which is rolled back', () => {
  const library = { nextId: 1 };
  const rom = romOf({
    moduleState: [{ save: () => library, restore: (saved) => Object.assign(library, saved) }],
    startup: () => [library.nextId++],
    custom: (ram) => ram.objects.push(library.nextId++),
  });
  const [first, second] = [RAM.init(rom), RAM.init(rom, { history: false })];
  for (const tick of [25, 12, 30, 3]) for (const ram of [first, second]) ram.seek(tick);
  expect([first.objects, second.objects, straight(rom, [], 3).objects]).toEqual(Array(3).fill([1, 2, 3, 4]));
});

test('a tick logs once, through rollbacks and reloads, and again after the player has cut it off', () => {
  const lines = [];
  const output = { log: (line) => lines.push(line) };
  for (const name of ['info', 'debug', 'warn', 'error', 'table', 'dir', 'trace']) output[name] = output.log;
  const undo = logOncePerTick(output);
  const logging = () =>
    romOf({ startup: () => [output.log('start')], custom: ({ ticks }) => ticks % 10 === 0 && output.log(ticks) });
  const sitting = new Sitting(logging()).frames(25);
  sitting.ram.input({ tick: 0, event: 'tap', value: 'up' });
  machineFor(logging(), { ...factsForNewCode(sitting.settle().ram, sitting.ram.rom), rows: [] }).ram.seek(25);
  expect(lines).toEqual(['start', 0, 10, 20]);
  sitting.command('/seek 15').tap('w').frames(10);
  undo();
  expect(lines).toEqual(['start', 0, 10, 20, 20]);
});

test('a cartridge plays the rules of any version from its oldestVersion, and no other', () => {
  const rom = romOf({ version: 3, oldestVersion: 2, startup: (ram) => ({ version: ram.version }) });
  const facts = (version) => ({ version, seed: '0', settings: {}, rows: [] });
  expect([RAM.init(rom).objects, machineFor(rom, facts(2)).ram.objects]).toEqual([{ version: 3 }, { version: 2 }]);
  expect([1, 2, 3, 4].map((version) => versionMismatch(facts(version), rom) !== undefined)).toEqual([
    true,
    false,
    false,
    true,
  ]);
  expect(() => RAM.init(rom, { version: 1 })).toThrow('test plays versions 2 to 3, so it cannot play version 1.');
  expect(() => romOf({ oldestVersion: 2 })).toThrow(
    "the ROM's oldestVersion must be a whole number up to its version, 1",
  );
});

test('a stick at rest adds nothing to the hash, and leaving centres it', () => {
  const stick = (tick, value) => ({ tick, event: 'stick', value });
  const hashWith = (...rows) => straight(romOf(), rows, 5).hash();
  expect(hashWith(stick(1, 'left 3 -32'), stick(2, 'left 0 0'))).toBe(hashWith());
  expect(hashWith(stick(1, 'left 3 -32'))).not.toBe(hashWith(stick(1, 'right 3 -32')));
  expect(straight(romOf(), [stick(1, 'left 3 -32'), { tick: 2, event: 'leave' }], 5).sticks.left).toEqual({
    x: 0,
    y: 0,
  });
  expect(() => hashWith(stick(1, 'left 33 0'))).toThrow('two whole numbers from -32 to 32');
});
