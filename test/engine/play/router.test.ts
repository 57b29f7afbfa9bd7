import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Machine } from '../../../engine/core/machine.js';
import { SdlPads } from '../../../engine/hosts/window/pads.js';
import { LocalSession } from '../../../engine/play/local-session.js';
import { PlainSession } from '../../../engine/play/plain-session.js';
import { Progress } from '../../../engine/play/progress/progress.js';
import { HashedRun } from '../../../engine/replay/hashed-run.js';
import { parseBinding } from '../../../inputs/keys.js';
import { fuzz } from '../../support/fuzz.js';
import { romOf } from '../../support/games.js';
import { Sitting } from '../../support/sitting.js';

const seats = ({ ram }) => [...ram.inputs].map(({ player, event, value }) => `${player} ${event} ${value}`);

/** SDL's list of controllers, as its documentation describes it. A real one needs a device that a test cannot plug in. */
function padsFor(sitting) {
  const controllers = { devices: [], openDevice: (device) => device.instance };
  const pads = new SdlPads(controllers, (event) => sitting.session.hear(event));
  let nextId = 0;
  const change = (edit) => {
    edit();
    pads.poll();
    sitting.frames(1);
  };
  return (guid) => {
    const instance = {
      closed: false,
      buttons: {},
      axes: { leftStickX: 0, leftStickY: 0, rightStickX: 0, rightStickY: 0 },
    };
    const device = { id: nextId++, guid, instance };
    change(() => controllers.devices.push(device));
    return {
      press: (button) => change(() => Object.assign(instance.buttons, { [button]: true })),
      push: (leftStickX) => change(() => Object.assign(instance.axes, { leftStickX })),
      move: (axes) => change(() => Object.assign(instance.axes, axes)),
      unplug: () => change(() => controllers.devices.splice(controllers.devices.indexOf(device), 1)),
    };
  };
}

test('a pad plugged in after launch works, lets go when unplugged, and gets its seat back', () => {
  const sitting = new Sitting(romOf({ players: 3, keybinds: { 'pad-a': 'fire' } })).frames(5);
  const plug = padsFor(sitting);
  const [red, blue] = [plug('red'), plug('blue')];
  blue.press('a');
  blue.unplug();
  red.unplug();
  plug('blue').press('a');
  plug('red').press('a');
  expect(seats(sitting)).toEqual(['2 press fire', '2 release fire', '2 press fire', '1 press fire']);
});

test('a stick does not flutter at its threshold, and a pad stands in for the keys of a game that binds none', () => {
  const sitting = new Sitting(romOf({ keybinds: { d: 'right', space: 'jump' } }));
  const pad = padsFor(sitting)('any');
  for (const push of [0.4, 0.6, 0.45, 0.55, 0.2]) pad.push(push);
  pad.press('a');
  expect(seats(sitting)).toEqual(['1 press right', '1 release right', '1 press jump']);
});

test("a player's own bindings win over the cartridge's", () => {
  const rom = romOf({ players: 2 });
  const keys = ['w=down', '2:P=left', '==up'].map((text) => parseBinding(text, rom));
  const sitting = new Sitting(rom, { keys }).tap('w').frames(1).tap('p').frames(1).tap('=');
  expect(seats(sitting).filter((row) => row.includes('press'))).toEqual(['1 press down', '2 press left', '1 press up']);
  expect(() => parseBinding('spcae=up', rom)).toThrow('there is no key "spcae". Did you mean "space"?');
});

test('text and the pointer are recorded only for a game that reads them, and then the keys that type are its own', () => {
  const play = (custom) => {
    const sitting = new Sitting(romOf({ custom })).frames(1);
    for (const event of [
      { type: 'text', text: 'p' },
      { type: 'point', x: 1, y: 2 },
    ])
      sitting.session.hear(event);
    return [sitting.tap('p').rows, sitting.playback.paused];
  };
  expect(play(() => {})).toEqual([[], true]);
  expect(play((ram) => ram.player(1).typed)).toEqual([['1 text p'], false]);
  expect(play(({ pointer }) => pointer)).toEqual([['1 point 1 2'], true]);
});

test('a burst of typing arrives one character a tick', () => {
  const sitting = new Sitting(romOf({ custom: (ram) => ram.typed })).frames(1);
  for (const text of ['x', '^🙂']) sitting.session.hear({ type: 'text', text });
  expect(sitting.rows).toEqual(['1 text x', '2 text ^', '3 text 🙂']);
});

const clicking = romOf({
  keybinds: { 'mouse-left': 'click' },
  startup: () => [],
  custom: (ram) => ram.actions.click && ram.objects.push(`${ram.ticks}: ${ram.pointer.x}`),
});

test('a click in a pause lands where it was made, and moves make one row a tick', () => {
  const sitting = new Sitting(clicking).frames(3).tap('p');
  const move = (...places) => places.map((x) => sitting.session.hear({ type: 'point', x, y: 0 }));
  move(1, 2, 3);
  sitting.tap('mouse-left');
  move(4, 5);
  sitting.tap('p').frames(3);
  expect([sitting.ram.objects, sitting.rows.filter((row) => row.includes('point'))]).toEqual([
    ['3: 3'],
    ['3 point 3 0', '4 point 5 0'],
  ]);
});

test.each([false, true])(
  'after a rewind, moving the mouse changes nothing, and a click is where the mouse is (keepFuture: %s)',
  (keepFuture) => {
    const sitting = new Sitting(clicking, { keepFuture }).frames(50).command('/seek 10');
    sitting.session.hear({ type: 'point', x: 6, y: 0 });
    expect(sitting.frames(5).rows).toEqual([]);
    expect(sitting.tap('mouse-left').frames(2).ram.objects).toEqual(['15: 6']);
  },
);

test('a stick is recorded once the game reads it, with a round dead zone, and a trigger is a button', () => {
  const sitting = new Sitting(romOf({ keybinds: { 'pad-rt': 'fire' }, custom: (ram) => ram.sticks.right })).frames(1);
  const pad = padsFor(sitting)('any');
  pad.move({ leftStickY: 0.4, rightStickX: 0.13, rightStickY: 0.13 });
  pad.move({ rightStickX: 0.6, rightStickY: 0, rightTrigger: 0.9 });
  pad.move({ rightStickX: -1, rightStickY: 1 });
  expect(sitting.ram.sticks.right).toEqual({ x: -23 / 32, y: 23 / 32 });
  pad.unplug();
  expect(seats(sitting)).toEqual([
    '1 press fire',
    '1 stick right 16 0',
    '1 stick right -23 23',
    '1 release fire',
    '1 stick right 0 0',
  ]);
});

test('taking over a run in which a stick was pushed puts the stick where it is now', () => {
  const rows = [{ tick: 2, event: 'stick', value: 'left 32 0' }];
  const sitting = new Sitting(romOf({ custom: (ram) => ram.sticks.left }), { rows }).frames(20).command('/seek 10');
  expect(sitting.tap('w').frames(2).ram.sticks.left).toEqual({ x: 0, y: 0 });
});

/** What happens before each update: some time passes, ticks change their cost, and the player may do something. */
const slowFrames = fc.array(
  fc.record({
    gap: fc.constantFrom(0, 0.004, 0.017, 0.1, 0.6, 1.5),
    cost: fc.constantFrom(0, 0.003, 0.009, 0.03, 0.3),
    key: fc.constantFrom(undefined, undefined, 'left', 'down', 'left', 'down', 'p'),
  }),
  { minLength: 30, maxLength: 80 },
);

const SESSIONS = {
  'with controls': (machine, now) => new LocalSession(new HashedRun(machine), { now, storage: {}, notify() {} }),
  'with no controls': (machine, now) => new PlainSession(machine, { now, progress: new Progress(machine.ram.rom) }),
};

test.each(Object.keys(SESSIONS))("under any pattern of slow frames, a player's rows keep their order: %s", (kind) => {
  const property = fc.property(slowFrames, (frames) => {
    const time = { now: 0, cost: 0 };
    const custom = () => {
      time.now += time.cost;
    };
    const machine = Machine.start(romOf({ keybinds: { left: 'left', down: 'down' }, custom }));
    const session = SESSIONS[kind](machine, () => time.now);
    const [held, made] = [new Set(), []];
    for (const { gap, cost, key } of frames) {
      Object.assign(time, { now: time.now + gap, cost });
      if (key) {
        const down = !held.delete(key);
        if (down) held.add(key);
        session.hear({ type: 'key', key, down });
        if (key !== 'p') made.push(`${down ? 'press' : 'release'} ${key}`);
      }
      session.update();
    }
    expect([...machine.ram.inputs].map(({ event, value }) => `${event} ${value}`)).toEqual(made);
    expect(machine.timeline.debug.rollbacks).toBe(0);
  });
  fuzz(property, 100);
});
