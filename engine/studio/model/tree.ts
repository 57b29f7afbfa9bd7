import type { Machine } from '../../core/machine.js';
import { type Difference, differences, type Residents, residentsIn } from '../../state/inspect/index.js';

/** The root of the studio's paths. */
export interface Tree {
  readonly objects: unknown;
  /** The game's module variables, by file. */
  readonly modules?: object;
}

/**
 * The whole state except the tick, without the parts that the game does not use. Read it before another machine is
 * used, since all of them share the objects that were made while the cartridge loaded.
 */
export function treeOf({ world, ram: { rom } }: Machine): Tree {
  const { objects, modules, timers } = world.inspect();
  const { ticks: _, ...engine } = world.describe();
  const saves = Array.from({ length: rom.players }, (_, seat) => world.saveDataOf(seat + 1));
  const optional = { modules, saveData: rom.players > 1 ? saves : saves[0], timers };
  const isUsed = ([name, value]: [string, unknown]): boolean =>
    Object.keys((name === 'saveData' ? rom.saveData : value) ?? {}).length > 0;
  return { objects, ...Object.fromEntries(Object.entries(optional).filter(isUsed)), ...engine };
}

/** What a tree needs to be compared after another machine has been used. */
export function residentsOf(tree: Tree): Residents | undefined {
  return tree.modules && residentsIn(tree);
}

/** Where two machines differ in some part of their trees, nearest first. */
export function differencesBetween(
  ours: Machine,
  theirs: Machine,
  partOf = (tree: Tree): unknown => tree,
): IterableIterator<Difference> {
  const other = treeOf(theirs);
  const residents = residentsOf(other);
  return differences(partOf(treeOf(ours)), partOf(other), [], residents);
}
