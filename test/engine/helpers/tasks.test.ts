import { createHash } from 'node:crypto';
import { ease, Tasks, tween, until, wait } from 'rcade';
import { expect, test } from 'vitest';

/** Steps the tasks that `begin` starts, and returns what they noted, each with its step. */
function notesOf(steps, begin) {
  const [tasks, notes] = [new Tasks(), []];
  let step = 0;
  begin(tasks, (text) => notes.push(`${step} ${text}`));
  for (; step < steps; step++) tasks.step();
  return notes;
}

test('tasks run in the order of starting, and each kind of wait takes the steps that it says', () => {
  const door = { y: 0, name: 'door' };
  const notes = notesOf(20, (tasks, note) => {
    tasks.start(
      (function* () {
        yield;
        note('yield');
        yield* wait(2);
        yield* wait(0);
        note('wait');
        yield* tween(door, { y: -16 }, 4, ease.outQuad);
        note(`tween ${door.y}`);
        tasks.after(2, () => note('after'));
      })(),
    );
    tasks.start(
      (function* () {
        yield* until(() => door.y < 0);
        note(`until ${door.y}`);
      })(),
    );
    const timer = tasks.every(5, () => note('every'));
    tasks.after(11, () => timer.cancel());
  });
  expect(notes).toEqual(['1 yield', '3 wait', '3 until -7', '5 every', '7 tween -16', '9 after', '10 every']);
});

test('cancelling a task runs its finally blocks, also from inside the task', () => {
  const handles = [];
  const notes = notesOf(5, (tasks, note) => {
    function* guarded(name, each) {
      try {
        for (;;) yield each();
      } finally {
        note(name);
      }
    }
    handles.push(tasks.start(guarded('self', () => handles[0].cancel())), tasks.start(guarded('cleared', () => {})));
    tasks.after(2, () => tasks.clear());
  });
  expect([notes, handles.map(({ done }) => done)]).toEqual([
    ['0 self', '2 cleared'],
    [true, true],
  ]);
});

test.each([
  [
    () => new Tasks().start(function* () {}),
    'tasks.start takes a running generator, as in tasks.start(cutscene()), not a function.',
  ],
  [() => new Tasks().start((async function* () {})()), 'not an async one'],
  [() => new Tasks().every(0, () => {}), 'above 0'],
  [() => wait(Number.NaN), 'wait takes a number of ticks from 0 up, not NaN.'],
  [() => until(true), 'until takes a function'],
  [() => tween({}, { x: 1 }, 5), 'it cannot move x from undefined to 1'],
])('a wrong call says what is wrong (%#)', (call, message) => {
  expect(call).toThrow(message);
});

test('every easing runs from 0 to 1 with no jump, and its bits never change', () => {
  const curves = Object.values(ease).map((curve) => Array.from({ length: 1001 }, (_, index) => curve(index / 1000)));
  for (const values of curves) {
    expect([values[0], values[1000]]).toEqual([0, 1]);
    expect(Math.max(...values.slice(1).map((value, index) => Math.abs(value - values[index])))).toBeLessThan(0.05);
  }
  expect([ease.inQuad(0.5), ease.outCubic(0.5), ease.outBounce(0.5)]).toEqual([0.25, 0.875, 0.765625]);
  expect(createHash('sha256').update(curves.join()).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
    `"175784471a48b06a"`,
  );
});

test('the other tasks go on after the game has caught the error of one', () => {
  const tasks = new Tasks();
  let calls = 0;
  const broken = tasks.start(
    (function* () {
      yield;
      throw new Error('oops');
    })(),
  );
  tasks.every(1, () => calls++);
  tasks.step();
  expect(() => tasks.step()).toThrow('oops');
  tasks.step();
  expect([broken.done, calls]).toEqual([true, 1]);
});
