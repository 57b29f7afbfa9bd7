import { UserError } from '../../../common/errors.js';
import { pathOf, pathsIn } from './paths.js';

/** These are far past what any game could tick in time. They bound the depth of nesting too. */
export const [MAX_OBJECTS, MAX_VALUES] = [2_000_000, 20_000_000];

/** A graph, and what its root is called in a path. With an empty name, a path begins with a key of the root. */
export interface NamedRoot {
  readonly root: unknown;
  readonly name: string;
  /** The graph as people know it, if that is not `root` itself. */
  readonly shown?: () => unknown;
}

/** The error for a value that cannot be restored. Paths cost time, so one is looked for only at this point. */
export function refusalError(
  { root, name, shown }: NamedRoot,
  value: unknown,
  problem: string,
  holder?: object,
): UserError {
  let path: string | undefined;
  for (const node of pathsIn(shown?.() ?? root, name)) {
    if (node.value !== value) continue;
    // A value that is refused in a field may be allowed in a closure, so the holder's own path is the best one.
    const isHeld = !holder || node.parent?.value === holder;
    if (isHeld || !path) path = pathOf(node);
    if (isHeld) break;
  }
  return new UserError(`${path ?? 'a value that a closure or a stopped generator is using'} ${problem}`);
}

export function tooManyObjects(): UserError {
  return new UserError('ram.objects holds more than 2,000,000 objects, which is the limit.');
}

export function tooLong(graph: NamedRoot, array: readonly unknown[]): UserError {
  const limit = 'and the limit for the RAM is 20,000,000 values. Use a typed array or a Map.';
  return refusalError(graph, array, `has a length of ${array.length}, ${limit}`);
}
