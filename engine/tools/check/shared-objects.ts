import type { World } from '../../core/world.js';
import { ConstantFinder } from '../../state/index.js';
import { isContainer, pathOf, pathsIn, stepsFrom } from '../../state/inspect/index.js';
import type { Finding } from './finding.js';

/**
 * Finds the objects that two runs of one module both hold, and that are not constants. Such an object must live in
 * the module. Objects in `reported` are skipped, and new ones are added to it.
 */
export function findSharedObjects(world: World, twin: World, reported: Set<object>): Finding[] {
  const theirs = changeableObjectsIn(twin.objects, reported);
  const shared = new Set([...changeableObjectsIn(world.objects, reported)].filter((object) => theirs.has(object)));
  const findings: Finding[] = [];
  // Paths take time, so they are worked out only when something is shared.
  for (const node of shared.size > 0 ? pathsIn(world.objects, 'objects') : []) {
    const object = node.value as object;
    if (node.original || !shared.has(object) || shared.has(node.parent?.value as object)) continue;
    reported.add(object);
    const [tick, path] = [world.ticks, pathOf(node)];
    const problem = 'is a module-level object that is not frozen, so a restore swaps it for a copy';
    const advice = "Put it in the ROM's data if it is a constant, or make a new one in startup if it changes.";
    findings.push({ kind: 'shared-object', tick, path, message: `tick ${tick}: ${path} ${problem}. ${advice}` });
  }
  return findings;
}

function changeableObjectsIn(root: unknown, skipped: ReadonlySet<object>): Set<object> {
  const constants = new ConstantFinder();
  const objects = new Set<object>();
  const meet = (value: unknown): void => {
    if (isContainer(value) && !objects.has(value) && !skipped.has(value) && !constants.has(value)) objects.add(value);
  };
  meet(root);
  for (const object of objects) {
    if (Array.isArray(object)) object.forEach(meet);
    else for (const [, value] of stepsFrom(object)) meet(value);
  }
  return objects;
}
