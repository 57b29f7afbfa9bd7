import { render } from '../../core/draw.js';
import type { Machine } from '../../core/machine.js';
import {
  type Difference,
  describeValue,
  firstDifference,
  outline,
  pathOf,
  pathsIn,
} from '../../state/inspect/index.js';

/** About how many values of the modules are compared for each tick. Past that, only some of the ticks are. */
const VALUES_A_TICK = 2000;

/**
 * Plays two runs side by side, draws one of them, and returns the first sign that drawing has changed the game.
 * `draw` may keep a cache or a scratch value in a module. That matters only if a tick then writes something else.
 */
export function findEffectOfDrawing(
  drawn: Machine,
  straight: Machine,
  ticks: number,
): (Difference & { tick: number }) | undefined {
  let nextComparison = 0;
  for (const { ram } = drawn; ram.ticks < ticks && !ram.ended; ) {
    render.ram(ram);
    const isDue = ram.ticks >= nextComparison && drawn.world.fingerprint() !== straight.world.fingerprint();
    const before = isDue ? moduleValuesOf(drawn) : undefined;
    if (before) nextComparison = ram.ticks + before.size / VALUES_A_TICK;
    ram.tick();
    straight.ram.tick();
    const difference = differenceInRam(drawn, straight) ?? (before && differenceInWrites(before, drawn, straight));
    if (difference) return { ...difference, tick: ram.ticks };
  }
  return undefined;
}

function differenceInRam(drawn: Machine, straight: Machine): Difference | undefined {
  const isSame = ({ world }: Machine): boolean => world.fingerprint(false) === straight.world.fingerprint(false);
  if (isSame(drawn) && drawn.ram.hash() === straight.ram.hash()) return undefined;
  const [first, second] = [straight, drawn].map(({ world }) => outline({ ...world.inspect(), modules: undefined }));
  return firstDifference(first!, second!) ?? { path: 'the RAM', first: 'one thing', second: 'another' };
}

function differenceInWrites(
  before: ReadonlyMap<string, string>,
  drawn: Machine,
  straight: Machine,
): Difference | undefined {
  const expected = moduleValuesOf(straight);
  for (const [path, second] of moduleValuesOf(drawn)) {
    const first = expected.get(path);
    if (first !== undefined && first !== second && before.get(path) !== second) return { path, first, second };
  }
  return undefined;
}

/** The numbers, strings and other primitives, by path. */
function moduleValuesOf({ world }: Machine): Map<string, string> {
  const values = new Map<string, string>();
  for (const node of pathsIn(world.inspect().modules, 'modules')) {
    if (Object(node.value) !== node.value) values.set(pathOf(node), describeValue(node.value));
  }
  return values;
}
