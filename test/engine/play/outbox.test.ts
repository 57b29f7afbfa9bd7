import { RAM, render } from 'rcade';
import { expect, test } from 'vitest';
import { HashedRun } from '../../../engine/replay/hashed-run.js';
import { machineFor } from '../../../engine/replay/start.js';
import { romOf } from '../../support/games.js';
import { Sitting } from '../../support/sitting.js';

/** It emits the tick of each press of up, unless down is held. */
const game = (fields) =>
  romOf({
    startup(ram) {
      ram.emit('start');
      return {};
    },
    custom(ram) {
      if (ram.actions.up && !ram.held.down) ram.emit('up', ram.ticks);
    },
    ...fields,
  });

function sit(options, rom = game()) {
  const events = [];
  const perform = ({ name, json }) => events.push(`${name} ${json}`);
  return Object.assign(new Sitting(rom, { ...options, services: { perform } }), { events });
}
const ups = (...ticks) => ticks.map((tick) => ({ tick, event: 'tap', value: 'up' }));

test('an event is sent once its tick has run, and those of startup go with tick 0', () => {
  const sitting = sit({ rows: ups(5) }).settle();
  expect(sitting.events).toEqual([]);
  expect(sitting.frames(10).events).toEqual(['start null', 'up 5']);
});

test('a rewind sends nothing again, and what the player then plays anew is sent', () => {
  const sitting = sit({ rows: ups(5, 20) }).frames(30);
  sitting.playback.jump(0);
  expect(sitting.frames(40).events).toEqual(['start null', 'up 5', 'up 20']);
  sitting.playback.noteTravel();
  sitting.playback.jump(2);
  sitting.frames(1).command('/pause').frames(60).tap('w');
  const [{ tick }] = [...sitting.ram.inputs].slice(-1);
  sitting.playback.hold('pause', false);
  expect(tick).toBeLessThan(5);
  expect(sitting.frames(40).events.slice(3)).toEqual([expect.stringMatching(/^up [2-4]$/)]);
});

test('while late rows may come, an event waits, and one that they undo is never sent', () => {
  const sitting = sit({ rows: ups(5, 20) });
  sitting.session.lateness = 1;
  expect(sitting.frames(30).events).toEqual([]);
  sitting.ram.inputs.insert([{ tick: 15, event: 'press', value: 'down' }, ...ups(10)]);
  expect(sitting.frames(90).events).toEqual(['start null', 'up 5', 'up 10']);
});

test('a rollback past final ticks, as when progress enters from another tab, sends nothing again', () => {
  const sitting = sit({ rows: ups(5) }).frames(10);
  sitting.ram.inputs.insert({ tick: 0, event: 'save', value: '{"best":1}' });
  expect(sitting.frames(10).events).toEqual(['start null', 'up 5']);
});

test.each(['0', 'another seed'])("a savestate's past is not sent, under the seed %s", (seed) => {
  const saved = sit({ seed, rows: ups(5, 50) })
    .frames(60)
    .command('/save');
  const sitting = sit().frames(10);
  sitting.slots = saved.slots;
  sitting.command('/load').frames(2).tap('w').frames(2);
  expect(sitting.events).toEqual(['start null', expect.stringMatching(/^up 6\d$/)]);
});

test('new code sends nothing for the ticks that it repeats, and keeps what is still waiting', () => {
  const sitting = sit({ rows: ups(5, 80, 100) });
  sitting.session.lateness = 1;
  sitting.frames(90);
  const machine = machineFor(game(), { seed: '0', settings: {}, rows: [...sitting.ram.inputs] });
  machine.ram.seek(sitting.ram.ticks);
  sitting.session.swap(new HashedRun(machine));
  sitting.playback.jump(0);
  expect(sitting.frames(200).events).toEqual(['start null', 'up 5', 'up 80', 'up 100']);
});

test.each([{ watching: 20 }, { script: 'inputs.csv' }])('a run that is only watched sends nothing: %j', (options) => {
  const sitting = sit({ ...options, rows: ups(5) }).frames(30);
  expect([sitting.ram.ticks >= 20, sitting.events]).toEqual([true, []]);
});

test('a crash loses only the events of its own tick', () => {
  const custom = (ram) => {
    ram.emit('tick', ram.ticks);
    if (ram.ticks === 2) throw new Error('crash');
  };
  const sitting = sit({}, game({ custom }));
  sitting.time += 0.1;
  expect(() => sitting.settle()).toThrow('crash');
  expect(sitting.events).toEqual(['start null', 'tick 0', 'tick 1']);
});

test('the value is taken at the call', () => {
  const custom = (ram) => {
    const value = { hits: 1 };
    if (ram.ticks === 0) ram.emit('score', value);
    value.hits++;
  };
  expect(sit({}, game({ custom })).frames(3).events[1]).toBe('score {"hits":1}');
});

test.each([
  [{ custom: (ram) => ram.emit('score', { at: new Map() }) }, "the event's value.at is a Map"],
  [{ custom: (ram) => ram.emit({ score: 1 }) }, "ram.emit takes the event's name first"],
  [{ draw: (_, ram) => ram.emit('drawn') }, 'ram.emit changes the RAM, which draw may not do'],
])('a wrong call says what is wrong: %#', (fields, message) => {
  const ram = RAM.init(game(fields));
  expect(() => [ram.tick(), render.ram(ram)]).toThrow(message);
});
