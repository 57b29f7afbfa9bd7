import { compileModule, runtimeNames } from '../../../engine/compiler/module.js';
import { positionsIn } from '../../../engine/compiler/places.js';
import { Copier } from '../../../engine/state/copy/copier.js';
import * as runtime from '../../../engine/state/runtime/index.js';
import { runAsGame } from '../../../engine/state/runtime/running.js';

/** Loads a program, and returns its function `start`. */
export function loadPlain(source) {
  return new Function(`'use strict'; ${source}; return start;`)();
}

export function loadCompiled(source) {
  const positionOf = positionsIn(source);
  const placeAt = (offset) => `game.js:${positionOf(offset).line}`;
  const { text, imports } = compileModule(source, { placeAt });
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
  const copier = new Copier();
  const log = [];
  let state = { log, step: runAsGame(undefined, () => start(log)) };
  const step = (tick) => runAsGame(undefined, () => state.step(tick));
  for (let tick = 0, restores = 0; tick < ticks; tick++) {
    if (isRestored(tick)) {
      const snapshot = copier.save(state);
      step(tick + 1);
      step(tick);
      state = restores++ % 3 === 0 ? copier.restore(snapshot) : copier.restoreOver(state, snapshot);
    }
    step(tick);
  }
  return state.log;
}
