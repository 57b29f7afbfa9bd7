import { math, tween, wait } from 'rcade';
import { COLOR } from './art.js';
import { burst, jolt } from './effects.js';
import { along, angleTo, nearest, type Point, TURN } from './geometry.js';
import { isLit } from './hero.js';
import { slide } from './rooms.js';
import type { Foe, FoeKind, Ram, Script } from './state.js';

/** One round of a foe's behaviour. The foe repeats it for as long as it lives. */
export type Habit = (ram: Ram, foe: Foe) => Script;

export const FOES = {
  soot: { health: 4, radius: 4, points: 10, color: COLOR.mist },
  gnat: { health: 2, radius: 3, points: 10, color: COLOR.pink },
  drip: { health: 8, radius: 5, points: 30, color: COLOR.ice },
  beetle: { health: 14, radius: 5, points: 50, color: COLOR.pink },
  flake: { health: 20, radius: 6, points: 80, color: COLOR.ice },
  moth: { health: 720, radius: 10, points: 2000, color: COLOR.white },
};

export function spawn(ram: Ram, kind: FoeKind, { x, y }: Point, habit: Habit): Foe {
  const { room, heroes, isLongNight } = ram.objects;
  const { radius, health: base } = FOES[kind];
  const health = Math.ceil(base * (heroes.length > 1 ? 1.5 : 1) * (isLongNight ? 1.3 : 1));
  const pose = { angle: 0, presence: 0, windUp: 0, isAiming: false, hitAt: 0 };
  const foe: Foe = { kind, x, y, radius, health, fullHealth: health, ...pose, brain: null };
  foe.brain = live(ram, foe, habit);
  room.foes.push(foe);
  return foe;
}

function* live(ram: Ram, foe: Foe, habit: Habit): Script {
  yield* tween(foe, { presence: 1 }, 50);
  foe.angle = angleToHero(ram, foe);
  while (true) yield* habit(ram, foe);
}

export function angleToHero(ram: Ram, foe: Foe): number {
  const hero = nearest(foe, ram.objects.heroes.filter(isLit));
  return hero ? angleTo(foe, hero) : foe.angle;
}

/** Every attack begins with this, so that a player who watches can always get out of the way. */
export function* windUp(ram: Ram, foe: Foe, ticks: number): Script {
  ram.play('warn');
  yield* tween(foe, { windUp: 1 }, ticks);
  foe.windUp = 0;
}

/** Shows the line of a charge, and does not turn after that. */
export function* takeAim(ram: Ram, foe: Foe, ticks: number): Script {
  foe.angle = angleToHero(ram, foe);
  foe.isAiming = true;
  yield* windUp(ram, foe, ticks);
  foe.isAiming = false;
}

/** Throws `count` hailstones, `gap` radians apart, around the direction `middle`. */
export function fan(ram: Ram, { x, y }: Point, middle: number, count: number, gap: number, speed: number): void {
  const { room, isLongNight } = ram.objects;
  for (let index = 0; index < count; index++) {
    const angle = middle + gap * (index - (count - 1) / 2);
    room.hail.push({ x, y, radius: 1.5, angle, speed: isLongNight ? 1.3 * speed : speed, isSpent: false });
  }
  ram.play('spit');
}

/** Goes towards a hero, give or take `wobble` radians. At an obstacle it turns aside, which gets it around most. */
function* stalk(ram: Ram, foe: Foe, ticks: number, speed: number, wobble: number): Script {
  const { room } = ram.objects;
  const side = ram.rng.pick([-1, 1]);
  foe.angle = angleToHero(ram, foe) + side * wobble * ram.rng.next();
  for (let tick = 0; tick < ticks; tick++) {
    if (slide(room, foe, along(foe.angle, speed))) foe.angle += side * 0.25;
    yield;
  }
}

function* soot(ram: Ram, foe: Foe): Script {
  yield* stalk(ram, foe, 26, 0.95, 0.7);
  yield* wait(ram.rng.int(6, 20));
}

/** A gnat flies over water, but it turns slowly, so it overshoots a hero who steps aside. */
function* gnat(ram: Ram, foe: Foe): Script {
  const isOnTheRight = math.sin(angleToHero(ram, foe) - foe.angle) > 0;
  for (let tick = ram.rng.int(4, 12); tick > 0; tick--) {
    foe.angle += isOnTheRight ? 0.04 : -0.04;
    slide(ram.objects.room, foe, along(foe.angle, 0.95), true);
    yield;
  }
}

function* drip(ram: Ram, foe: Foe): Script {
  yield* stalk(ram, foe, ram.rng.int(40, 90), 0.35, 2);
  yield* windUp(ram, foe, 36);
  fan(ram, foe, angleToHero(ram, foe), 3, 0.35, 1);
  yield* wait(40);
}

function* beetle(ram: Ram, foe: Foe): Script {
  const game = ram.objects;
  yield* stalk(ram, foe, ram.rng.int(30, 70), 0.45, 0.6);
  yield* takeAim(ram, foe, 44);
  while (!slide(game.room, foe, along(foe.angle, 2.8))) yield;
  burst(game, foe, COLOR.stone, 10);
  jolt(game, 1.5);
  ram.play('thud');
  yield* wait(50);
}

function* flake(ram: Ram, foe: Foe): Script {
  yield* tween(foe, { angle: foe.angle + TURN / 3 + 0.3 }, ram.rng.int(70, 110));
  yield* windUp(ram, foe, 40);
  fan(ram, foe, foe.angle, 12, TURN / 12, 0.7);
}

/** The foes that a map can place, by the class of the object. */
export const HABITS = { soot, gnat, drip, beetle, flake };
