import { bundledGames as allBundledGames } from '../../engine/loader/find.js';

const RELEASED_WITH_FORMAT_1 = ['diggers', 'duel', 'hopper', 'plot', 'snake'];

/** The games that `test/frozen/frozen.test.ts` was frozen with. `test/frozen-formats.test.ts` covers all of today's. */
export function bundledGames() {
  return new Map([...allBundledGames()].filter(([name]) => RELEASED_WITH_FORMAT_1.includes(name)));
}
