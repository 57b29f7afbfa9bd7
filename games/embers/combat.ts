import { COLOR, screen } from './art.js';
import { burst, jolt } from './effects.js';
import { FOES } from './foes.js';
import { along, distance, TURN, touches } from './geometry.js';
import { fullHearts, hurtHero, isDashing, playersOf } from './hero.js';
import { clearTileAt, slide, terrainAt } from './rooms.js';
import type { Foe, Ram, Shot, Spark, State } from './state.js';

/** A foe that is still fading in can neither hurt nor be hurt. */
const isThere = (foe: Foe): boolean => foe.presence === 1 && foe.health > 0;

export function multiplierOf(game: State): number {
  return Math.min(5, 1 + Math.floor(game.streak / 8)) * (game.isLongNight ? 2 : 1);
}

export function updateCombat(ram: Ram): void {
  const { room } = ram.objects;
  for (const spark of room.sparks) updateSpark(ram, spark);
  for (const foe of room.foes) if (foe.health > 0) updateFoe(ram, foe);
  for (const shot of room.hail) updateHail(ram, shot);
  room.foes = room.foes.filter(({ health }) => health > 0);
  room.sparks = room.sparks.filter(({ isSpent, x }) => !isSpent && x < screen.width);
  room.hail = room.hail.filter(({ isSpent }) => !isSpent);
}

function updateFoe(ram: Ram, foe: Foe): void {
  const { heroes, gifts, clock } = ram.objects;
  foe.brain?.next();
  for (const hero of heroes) {
    if (!isThere(foe)) return;
    const burns = gifts.comet > 0 && isDashing(hero) && distance(hero, foe) < foe.radius + 8;
    if (burns && clock - foe.hitAt > 2) hurtFoe(ram, foe, 4);
    else if (touches(hero, foe)) hurtHero(ram, hero);
  }
}

function updateHail(ram: Ram, shot: Shot): void {
  const { room, heroes } = ram.objects;
  Object.assign(shot, along(shot.angle, shot.speed, shot));
  if (terrainAt(room, shot).solid) shot.isSpent = true;
  for (const hero of heroes) if (touches(hero, shot)) hurtHero(ram, hero);
}

function updateSpark(ram: Ram, spark: Spark): void {
  const game = ram.objects;
  const { room } = game;
  const next = along(spark.angle, spark.speed, spark);
  const { solid, burns } = terrainAt(room, next);
  if (burns) {
    clearTileAt(room, next);
    burst(game, next, COLOR.orange, 10);
    ram.play('burn');
    spark.isSpent = true;
  } else if (!solid) {
    Object.assign(spark, next);
  } else if (spark.bounces > 0) {
    const isSideWall = terrainAt(room, { x: next.x, y: spark.y }).solid;
    spark.angle = isSideWall ? TURN / 2 - spark.angle : -spark.angle;
    spark.bounces -= 1;
  } else {
    spark.isSpent = true;
  }

  const foe = room.foes.find((it) => touches(it, spark) && isThere(it) && !spark.pierced.includes(it));
  if (!foe) return;
  if (spark.pierced.push(foe) > 2 * game.gifts.pierce) spark.isSpent = true;
  // Only the light foes are knocked back, so the line of a charge stays true.
  if (foe.radius < 5) slide(room, foe, along(spark.angle, 2), foe.kind === 'gnat');
  hurtFoe(ram, foe, 1);
}

function hurtFoe(ram: Ram, foe: Foe, damage: number): void {
  const game = ram.objects;
  foe.health = Math.max(0, foe.health - damage);
  foe.hitAt = game.clock;
  if (foe.health > 0) {
    ram.play('hit');
    return;
  }
  const { points, color } = FOES[foe.kind];
  const reward = points * multiplierOf(game);
  game.score += reward;
  game.streak += 1;
  for (const { saveData } of playersOf(ram)) saveData.best = Math.max(saveData.best, game.score);
  burst(game, foe, color, 4 * foe.radius, String(reward));
  jolt(game, foe.radius / 2.5, foe.radius - 2);
  ram.play('pop', { pitch: 1 + Math.min(game.streak, 32) / 48 });

  const isNeeded = game.heroes.some(({ hearts }) => hearts < fullHearts(game));
  const isInReach = !terrainAt(game.room, foe).deep;
  if (isNeeded && isInReach && ram.rng.next() < 0.08) {
    game.room.pickups.push({ kind: 'heart', x: foe.x, y: foe.y, radius: 6, readyAt: 0 });
  }
}
