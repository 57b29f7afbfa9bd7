import { compileModule, runtimeNames } from '../../../engine/compiler/module.js';
import { positionsIn } from '../../../engine/compiler/places.js';
import { RunState } from '../../../engine/state/run-state.js';
import * as runtime from '../../../engine/state/runtime/index.js';
import { runAsGame } from '../../../engine/state/runtime/running.js';

/** Loads a program, and returns its function `start`. */
export function loadPlain(source) {
  return new Function(`'use strict'; ${source}; return start;`)();
}

export function loadCompiled(source) {
  const positionOf = positionsIn(source);
  const placeAt = (offset) => `game.js:${positionOf(offset).line}`;
  const { text, imports } = compileModule(source, { placeAt, fileAt: () => 'game.js' });
  return new Function(
    'runtime',
    `'use strict'; const { ${runtimeNames(imports, ': ')} } = runtime; ${text}; return start;`,
  )(runtime);
}

/** `start(log)` returns a function to call on each tick. */
export function runStraight(source, ticks) {
  const log = [];
  const step = loadPlain(source)(log);
  for (let tick = 0; tick < ticks; tick++) step(tick);
  return log;
}

/** Before each tick for which `isRestored` holds, this saves, runs two wrong ticks, and restores in one of two ways. */
export function runRestored(source, ticks, isRestored = (_tick) => true) {
  const start = loadCompiled(source);
  const state = new RunState({ start, serializers: [], moduleState: [] }, { log: [] }, [], () => false);
  state.enter();
  state.roots.step = runAsGame(undefined, () => start(state.roots.log));
  const step = (tick) => runAsGame(undefined, () => state.roots.step(tick));
  for (let tick = 0, restores = 0; tick < ticks; tick++) {
    if (isRestored(tick)) {
      const snapshot = state.save();
      step(tick + 1);
      step(tick);
      state.restore(snapshot, restores++ % 3 > 0);
    }
    step(tick);
  }
  return state.roots.log;
}
