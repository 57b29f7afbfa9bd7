import type { Machine } from '../../core/machine.js';

/** The root of the studio's paths. It holds everything that the hash covers, except the tick. */
export function treeOf({ world }: Machine): object {
  const { ticks: _, ...engine } = world.describe();
  return { objects: world.objects, ...engine };
}
