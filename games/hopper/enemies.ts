import { box, math, type Tilemap, tilemap } from 'rcade';
import { isFloor, isRock, type Level, TILE } from './levels.js';
import type { Enemy, EnemyKind } from './state.js';

/** Speeds are in pixels a tick. */
export const KINDS: Record<EnemyKind, { speed: number; spiny: boolean }> = {
  beetle: { speed: 0.3, spiny: false },
  hedgehog: { speed: 0.2, spiny: true },
  bat: { speed: 0.35, spiny: false },
};

export function newEnemies(level: Level): Enemy[] {
  return level.objects.flatMap(({ type, x, y, properties }): Enemy[] => {
    if (!isEnemyKind(type)) return [];
    const home = { x: x + 1, y: y + 3 };
    return [{ kind: type, ...home, width: 6, height: 5, facing: -1, home, range: Number(properties.range ?? 0) }];
  });
}

export function moveEnemy(enemy: Enemy, ground: Tilemap, ticks: number): void {
  const step = enemy.facing * KINDS[enemy.kind].speed;
  const turns = enemy.kind === 'bat' ? fly(enemy, step, ticks) : walk(enemy, step, ground);
  if (turns) enemy.facing = enemy.facing < 0 ? 1 : -1;
}

function isEnemyKind(type: string): type is EnemyKind {
  return Object.hasOwn(KINDS, type);
}

/** Returns whether it has come to the end of its range. */
function fly(bat: Enemy, step: number, ticks: number): boolean {
  bat.x += step;
  // `math.sin` gives the same bits on every machine, which a replay needs. `Math.sin` does not.
  bat.y = bat.home.y + 3 * math.sin(ticks / 12);
  return (bat.x - bat.home.x) * bat.facing >= bat.range;
}

/** Returns whether it has come to a wall, spikes or a drop. */
function walk(enemy: Enemy, step: number, ground: Tilemap): boolean {
  const stopped = box.move(enemy, step, 0, ground, (tile) => isRock(tile) || tile === TILE.spikes);
  const nose = enemy.facing < 0 ? enemy.x : enemy.x + enemy.width;
  const underNose = tilemap.get(ground, nose / ground.tileWidth, (enemy.y + enemy.height) / ground.tileHeight);
  return stopped.left || stopped.right || !isFloor(underNose);
}
