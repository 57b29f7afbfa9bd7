import { type Box, box, tilemap } from 'rcade';
import { follow, newCamera } from './camera.js';
import { KINDS, moveEnemy, newEnemies } from './enemies.js';
import { bounceOffEnemy, bounceOffMushroom, moveHero, newHero } from './hero.js';
import { isRock, LEVELS, TILE } from './levels.js';
import type { Hopper, LevelState, Puff } from './state.js';

const PUFF_TICKS = 14;
/** Spikes and mushrooms fill only the bottom of their tiles. */
const LOW_TILE = { inset: 1, height: 4 };
/** How far below an enemy's top the hero's feet may have been, a tick ago, for a stomp to count. */
const STOMP_MARGIN = 2;

/** After a lost life, pass the old checkpoint and ground: the enemies come back, and the carrots do not. */
export function newStage(
  index: number,
  checkpoint: Box = LEVELS[index]!.start,
  ground = tilemap.copy(LEVELS[index]!.ground),
): LevelState {
  const level = LEVELS[index]!;
  const hero = newHero(checkpoint);
  return { index, ground, checkpoint, hero, enemies: newEnemies(level), puffs: [], camera: newCamera(hero, level) };
}

/** Runs one tick of a level, and says how it left the hero. */
export function playStage(ram: Hopper): 'playing' | 'hurt' | 'cleared' {
  const { stage } = ram.objects;
  const { hero } = stage;
  const level = LEVELS[stage.index]!;
  const feetBefore = hero.y + hero.height;
  stage.puffs = stage.puffs.filter(({ since }) => ram.ticks - since < PUFF_TICKS);
  moveHero(ram);
  for (const enemy of stage.enemies) moveEnemy(enemy, stage.ground, ram.ticks);
  follow(stage.camera, hero, level);
  raiseFlags(ram);
  if (touchTiles(ram) || touchEnemies(ram, feetBefore) || hero.y > level.height) return 'hurt';
  return box.overlaps(hero, level.burrow) ? 'cleared' : 'playing';
}

/** Passing over a flag is enough, so a jump cannot miss it. */
function raiseFlags(ram: Hopper): void {
  const { stage } = ram.objects;
  for (const flag of LEVELS[stage.index]!.flags) {
    if (flag.x <= stage.checkpoint.x || stage.hero.x < flag.x) continue;
    stage.checkpoint = flag;
    puff(ram, 'sparkle', flag);
    ram.play('flag');
  }
}

/** Returns whether the hero is hurt. */
function touchTiles(ram: Hopper): boolean {
  const { hero, ground } = ram.objects.stage;
  const { tileWidth: width, tileHeight: height } = ground;
  for (const { column, row, tile } of box.tiles(hero, ground)) {
    const cell: Box = { x: column * width, y: row * height, width, height };
    if (tile === TILE.spikes && box.overlaps(hero, bottomOf(cell))) return true;
    if (tile === TILE.mushroom && hero.dy >= 0 && box.overlaps(hero, bottomOf(cell))) {
      bounceOffMushroom(hero);
      puff(ram, 'stomp', cell);
      ram.play('boing');
    } else if (tile === TILE.carrot) {
      tilemap.set(ground, column, row, TILE.empty);
      ram.objects.carrots += 1;
      puff(ram, 'sparkle', cell);
      ram.play('carrot');
    }
  }
  return false;
}

/** Returns whether the hero is hurt. */
function touchEnemies(ram: Hopper, feetBefore: number): boolean {
  const { stage } = ram.objects;
  for (const enemy of stage.enemies.filter((enemy) => box.overlaps(stage.hero, enemy))) {
    if (KINDS[enemy.kind].spiny || feetBefore > enemy.y + STOMP_MARGIN) return true;
    stage.enemies.splice(stage.enemies.indexOf(enemy), 1);
    // Back on top of it, so that an enemy right behind it cannot catch the hero's feet.
    box.move(stage.hero, 0, enemy.y - stage.hero.height - stage.hero.y, stage.ground, isRock);
    bounceOffEnemy(stage.hero);
    puff(ram, 'stomp', enemy);
    ram.play('stomp');
  }
  return false;
}

function bottomOf({ x, y, width, height }: Box): Box {
  const { inset } = LOW_TILE;
  return { x: x + inset, y: y + height - LOW_TILE.height, width: width - 2 * inset, height: LOW_TILE.height };
}

function puff(ram: Hopper, kind: Puff['kind'], { x, y, width, height }: Box): void {
  ram.objects.stage.puffs.push({ kind, x: x + width / 2, y: y + height / 2, since: ram.ticks });
}
