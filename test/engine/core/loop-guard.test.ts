import { expect, test } from 'vitest';
import { LoopGuard } from '../../../engine/core/loop-guard.js';
import { RAM, render } from '../../../engine/index.js';
import { bundle } from '../../../engine/loader/bundle.js';
import { withGuardedLoops } from '../../../engine/loader/guarded.js';
import { instantiate } from '../../../engine/loader/load.js';
import { explain } from '../../../engine/loader/places.js';
import { Folder } from '../../support/folder.js';
import { walkerSource } from '../../support/games.js';

const compile = (parts) => bundle(new Folder({ 'game.ts': walkerSource(parts) }).path('game.ts'));

/** Each reading of the guard's clock is 10 ms after the last, so each turn of a loop seems to take that long. */
async function guarded(parts) {
  const clock = { time: 0 };
  const guard = new LoopGuard(() => (clock.time += 0.01));
  const { rom } = await instantiate(withGuardedLoops(await compile(parts)));
  return { ram: RAM.init(rom), guard, clock };
}

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return explain(error);
  }
}

test.each([
  'while (true);',
  'for (;;) {}',
  'do ram.objects.trail++; while (true)',
  'again: for (;;) for (const key in { a: 1 }) continue again;',
  'const list = [1]; for (const item of list) list.push(item);',
  '[...(function* () { for (;;) yield 1; })()];',
  'for (;;) try { for (;;); } catch {}',
  'try { for (;;); } catch {}',
])('%s is stopped, with its line', async (loop) => {
  const { ram } = await guarded({ extra: `if (ram.ticks === 3) { ${loop} }` });
  expect(failureOf(() => ram.seek(5))).toMatch(/game\.ts:9: walker failed in custom on tick 3: .* after 5 s/);
});

test('a loop in draw is stopped, and sooner the second time', async () => {
  const { ram, clock } = await guarded({ fields: 'draw() { for (;;); },' });
  expect(failureOf(() => render.ram(ram))).toMatch(/game\.ts:13: walker failed in draw/);
  const first = clock.time;
  expect(failureOf(() => render.ram(ram))).toMatch(/game\.ts:13: walker failed in draw/);
  expect([first, clock.time - first]).toEqual([expect.closeTo(5, 0), expect.closeTo(0.2, 1)]);
});

test('slow ticks are not added up, and a slower one ends once it is given more time', async () => {
  const { ram, guard } = await guarded({ extra: 'for (let i = ram.ticks === 9 ? 900 : 400; i > 0; i--);' });
  expect(failureOf(() => ram.seek(10))).toContain('on tick 9');
  guard.reset(20);
  ram.seek(10);
  expect(ram.ticks).toBe(10);
});

test('a stop at a breakpoint does not count', async () => {
  const { ram, clock } = await guarded({ extra: 'for (let i = 0; i < 9; i++) if (i === 4) globalThis.pause();' });
  globalThis.pause = () => (clock.time += 600);
  ram.seek(3);
  delete globalThis.pause;
  expect(clock.time).toBeGreaterThan(1800);
});

test('guarded loops give the same hash, also in a task that is restored', async () => {
  const task =
    'function* () { outer: for (let i = 0; ; i++) for (const n of [1, 2, 3]) if (yield i * n) continue outer; }';
  const parts = { extra: `ram.objects.trail += (ram.objects.task ??= (${task})()).next(ram.ticks % 5 === 0).value;` };
  const straight = RAM.init((await instantiate(await compile(parts))).rom, { history: false });
  const { ram } = await guarded(parts);
  straight.seek(40);
  ram.seek(40);
  ram.rollback(15);
  ram.seek(40);
  expect(ram.hash()).toBe(straight.hash());
});
