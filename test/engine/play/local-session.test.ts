import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOCAL_CONTROLS } from '../../../engine/play/controls.js';
import { romOf, straight, walker } from '../../support/games.js';
import { cartridges, histories, rowsBefore } from '../../support/random-cartridge.js';
import { readReplay, Sitting, staleHashes } from '../../support/sitting.js';

const { rom } = walker();

/** 100 ticks, with `right` held from 20 to 80. */
function played(options) {
  const sitting = new Sitting(rom, options).frames(20);
  sitting.key('d', true);
  sitting.frames(60).key('d', false);
  return sitting.frames(20);
}

test('any mix of keys, seeks, turbo, edits, cuts and savestate loads matches the straight run', () => {
  const commands = [
    '/turbo',
    '/speed',
    '/slow',
    '/pause',
    '/resume',
    '/back 3',
    '/tick',
    '/rewind 1',
    '/forward 1',
    '/restart',
    '/seek',
    '/cut',
    '/rollback',
    '/save 1',
    '/save 2',
  ];
  const steps = fc.oneof(
    fc.tuple(fc.constantFrom('w', 'a', 's', 'd', 'f7'), fc.boolean()).map(
      ([key, down]) =>
        (it) =>
          it.key(key, down),
    ),
    fc.integer({ min: 1, max: 12 }).map((count) => (it) => it.frames(count)),
    fc.constantFrom(...commands).map((line) => (it) => it.command(line)),
    fc.constant((it) => it.tap('f9')),
    rowsBefore(200).map((row) => (it) => it.ram.inputs.insert(row)),
    fc.tuple(fc.nat(), fc.nat(200)).map(([index, tick]) => ({ ram: { inputs } }) => {
      const row = [...inputs][index % inputs.size];
      if (row && tick % 2) inputs.move(row, tick);
      else if (row) inputs.delete(row);
    }),
  );
  const property = (cartridge, history, keepFuture, plan) => {
    const sitting = new Sitting(cartridge, { history, keepFuture }).frames(30);
    for (const [index, step] of plan.entries()) {
      step(sitting);
      if (index % 5 === 0) sitting.flush();
    }
    sitting.settle();
    expect(sitting.ram.hash()).toBe(sitting.straightHash());
    const written = [sitting.flush(), ...sitting.abandoned, ...sitting.slots.values()];
    expect(written.flatMap((text) => staleHashes(text, cartridge))).toEqual([]);
    expect(readReplay(written[0], cartridge).rows.toSorted((a, b) => a.tick - b.tick || a.player - b.player)).toEqual(
      [...sitting.ram.inputs].filter(({ tick }) => tick < sitting.playback.furthest),
    );
  };
  fc.assert(
    fc.property(cartridges, histories, fc.boolean(), fc.array(steps, { minLength: 20, maxLength: 50 }), property),
    { seed: 2, numRuns: 100 },
  );
});

test('a press and release 2 ms apart are held for exactly one tick, wherever the tick ends', () => {
  const counter = romOf({
    startup: () => ({ held: 0 }),
    custom: (ram) => {
      ram.objects.held += Number(ram.held.up);
    },
  });
  for (let start = 0; start < 0.02; start += 0.001) {
    const sitting = new Sitting(counter);
    for (const down of [true, false]) {
      sitting.time = start + (down ? 0 : 0.002);
      sitting.settle().key('w', down);
    }
    expect(sitting.frames(5).ram.objects.held).toBe(1);
  }
});

test('a key held for 600 ticks, through key repeat, stalls and rollbacks, is one press', () => {
  const sitting = new Sitting(rom);
  while (sitting.ram.ticks < 600) {
    sitting.key('d', true);
    if (sitting.ram.ticks % 100 === 50) sitting.time += 3;
    if (sitting.ram.ticks % 70 === 0) sitting.ram.rollback();
    sitting.frames(2);
  }
  expect(sitting.rows).toEqual(['0 press right']);
});

test('an action with two keys stays held until both are up, and losing focus releases it in the table', () => {
  const sitting = new Sitting(rom);
  for (const [key, down] of [
    ['d', true],
    ['right', true],
    ['d', false],
    ['w', true],
  ])
    sitting.frames(1).key(key, down);
  sitting.frames(1).session.hear({ type: 'blur' });
  expect(sitting.rows).toEqual(['1 press right', '4 press up', '5 release right', '5 release up']);
});

test('each key map of a list serves its own player', () => {
  const sitting = new Sitting(romOf({ keybinds: [{ a: 'go' }, { l: 'go' }] })).tap('l');
  expect([...sitting.ram.inputs].map(({ player }) => player)).toEqual([2, 2]);
});

test('the keys pause, step, jump, change speed and restart', () => {
  const sitting = new Sitting(rom).frames(400);
  const after = (key, frames) =>
    sitting.tap(key).frames(frames).session.frame(true).status.split('  ').slice(0, 3).join(' ');
  expect([
    after('p', 9),
    after(',', 9),
    after('.', 9),
    after('.', 0),
    after('[', 0),
    after(']', 0),
    after('p', 9),
  ]).toEqual([
    'tick 400 1x paused',
    'tick 399/400 1x paused',
    'tick 400 1x paused',
    'tick 401 1x paused',
    'tick 101/401 1x paused',
    'tick 401 1x paused',
    'tick 410 1x play',
  ]);
  expect([after('-', 8), after('=', 10), after('=', 1), after('home', 2), after('end', 0)]).toEqual([
    'tick 412 0.25x play',
    'tick 772 36x play',
    'tick 773 1x play',
    'tick 2/773 1x replay',
    'tick 773 1x play',
  ]);
});

test('rewind runs backwards while its key is held, and play goes on when it is let go', () => {
  const sitting = played();
  sitting.key('backspace', true);
  expect(sitting.frames(20).ram.ticks).toBeCloseTo(60, -0.5);
  const reached = sitting.ram.ticks;
  sitting.key('backspace', false);
  expect(sitting.frames(5).ram.ticks).toBe(reached + 5);
});

test('the controls never take a key that the cartridge binds, and the help lists what is left', () => {
  const sitting = new Sitting(romOf({ keybinds: { p: 'punch', q: 'quaff', escape: 'menu' } }))
    .tap('p')
    .tap('q')
    .tap('escape')
    .frames(3);
  expect([sitting.ram.ticks, sitting.session.finished, sitting.rows.length]).toEqual([3, false, 6]);
  const { panel } = sitting.tap('f1').frames(5).session.frame(true);
  expect(panel).toContainEqual(expect.stringMatching(/^f2 +pause/));
  expect(panel.filter((line) => LOCAL_CONTROLS.some(({ help }) => line.endsWith(help)))).toHaveLength(
    LOCAL_CONTROLS.length - 1,
  );
  expect(sitting.ram.ticks).toBe(3);
});

test('after a rewind the recorded future plays on, and nothing is cut', () => {
  const sitting = played();
  const hash = sitting.ram.hash();
  sitting.command('/seek 10').frames(90);
  expect([sitting.ram.hash(), sitting.playback.reviewing, sitting.abandoned]).toEqual([hash, false, []]);
});

test('a press cuts the future, which is kept as its own replay, and releases what the past held', () => {
  const sitting = played();
  const hash = sitting.ram.hash();
  sitting.command('/seek 50').tap('w').frames(70);
  expect(sitting.rows).toEqual(['20 press right', '50 release right', '50 press up', '50 release up']);
  const { rows, ticks, hashes } = readReplay(sitting.abandoned[0], rom);
  expect([straight(rom, rows, ticks).hash(), hashes.get(100)]).toEqual([hash, hash]);
});

test('with keepFuture a press goes into the recorded future', () => {
  const sitting = played({ keepFuture: true }).command('/seek 50').tap('w').frames(70);
  expect(sitting.rows).toEqual(['20 press right', '50 press up', '50 release up', '80 release right']);
});

test('a key that is let go during a review is released when the recording runs out', () => {
  const sitting = new Sitting(rom);
  sitting.key('d', true);
  sitting.frames(50).command('/seek 10').key('d', false);
  expect(sitting.frames(60).rows).toEqual(['0 press right', '50 release right']);
});

test('after loading a savestate, a step back stays in the loaded timeline', () => {
  const sitting = played().command('/save 3');
  const saved = [...sitting.ram.inputs];
  sitting.command('/seek 5').tap('a').frames(200).command('/pause').command('/load 3');
  expect([sitting.ram.ticks, Math.max(...sitting.ram.savestates()), sitting.abandoned.length]).toEqual([100, 100, 2]);
  for (const tick of [99, 98, 60, 6])
    expect(sitting.command(`/seek ${tick}`).ram.hash()).toBe(straight(rom, saved, tick).hash());
});

test('a savestate from a run with another seed loads whole, with its keys let go', () => {
  const other = new Sitting(rom, { seed: 'other' });
  other.key('d', true);
  other.frames(40).command('/save');
  const sitting = played();
  sitting.slots = other.slots;
  expect(sitting.tap('f9').ram.hash()).toBe(other.ram.hash());
  expect(sitting.frames(1).ram.held.right).toBe(false);
});

test('a seek too long for one frame is sliced, shows progress and can be interrupted', () => {
  const sitting = new Sitting(
    romOf({
      custom() {
        sitting.time += 0.001;
      },
    }),
  );
  sitting.session.frame(sitting.session.update());
  sitting.session.command('/seek 1000');
  while (sitting.ram.ticks < 500) expect(sitting.session.update()).toBe(false);
  expect(sitting.session.frame(false).status).toMatch(/seeking \[#{10}-{10}\] 50%/);
  expect(sitting.tap('p').frames(5).ram.ticks).toBeLessThan(520);
});

test('live keys do not leak into a replay, until the viewer stops it and takes over', () => {
  const rows = [...played().ram.inputs];
  const sitting = new Sitting(rom, { rows, watching: 100 }).frames(30).tap('a').frames(10);
  expect([...sitting.ram.inputs]).toEqual(rows);
  sitting.tap('p').tap('a').tap('p').frames(100);
  expect([sitting.rows.slice(1), sitting.ram.ticks]).toEqual([
    ['40 release right', '40 press left', '40 release left'],
    140,
  ]);
});

test('a game that ends waits for a late row before the session finishes', () => {
  const ending = romOf({ custom: (ram) => ram.ticks === 30 && !ram.held.up && ram.end() });
  const [left, saved] = [
    new Sitting(ending, { linger: 2 }).frames(140),
    new Sitting(ending, { linger: 2 }).frames(140),
  ];
  expect([left.session.finished, left.frames(20).session.finished]).toEqual([false, true]);
  saved.append('tick,event,value\n30,tap,up\n').frames(20);
  expect([saved.session.finished, saved.ram.ticks]).toEqual([false, 160]);
});

test("a cartridge's echo reaches a display as plain text", () => {
  const sitting = new Sitting(
    romOf({
      custom(ram) {
        ram.echo = 'a\x1b[2Jb\nc\x9b';
      },
    }),
  ).frames(1);
  expect(sitting.session.frame(true).echo).toEqual(['a\ufffd[2Jb', 'c\ufffd']);
});
