import { ease, tween, wait } from 'rcade';
import { COLOR, screen } from './art.js';
import { burst, jolt } from './effects.js';
import { angleToHero, fan, HABITS, spawn, takeAim, windUp } from './foes.js';
import { along, type Point, TURN } from './geometry.js';
import { slide } from './rooms.js';
import type { Foe, Ram, Script } from './state.js';

export const MOTH = {
  perch: { x: 160, y: 64 },
  middle: { x: screen.width / 2, y: 72 },
  /** She learns new patterns with each third of her health that she loses. */
  phases: [
    [gusts, rings, swoop],
    [spiral, swoop, brood, gusts, rings],
    [blizzard, swoop, swoop, spiral, brood, rings, gusts],
  ],
};

/** From 0 to 2. The patterns use it to get fiercer. */
function furyOf(moth: Foe): number {
  return Math.min(2, Math.floor(3 * (1 - moth.health / moth.fullHealth)));
}

export function* mothHabit(ram: Ram, moth: Foe): Script {
  const fury = furyOf(moth);
  for (const pattern of MOTH.phases[fury]!) {
    yield* pattern(ram, moth);
    yield* wait(45 - 10 * fury);
    if (furyOf(moth) > fury) return yield* rage(ram, moth);
  }
}

function* flyTo(moth: Foe, place: Point): Script {
  yield* tween(moth, place, 70, ease.inOutSine);
}

function* rage(ram: Ram, moth: Foe): Script {
  const game = ram.objects;
  game.room.hail = [];
  game.room.pickups.push({ kind: 'heart', x: moth.x, y: moth.y, radius: 6, readyAt: 0 });
  burst(game, moth, COLOR.pink, 60);
  jolt(game, 6, 12);
  ram.play('roar');
  yield* wait(70);
}

/** Fans that are aimed at a hero. Keep moving. */
function* gusts(ram: Ram, moth: Foe): Script {
  yield* flyTo(moth, { x: ram.rng.int(50, screen.width - 50), y: 40 });
  for (let gust = 0; gust < 3; gust++) {
    yield* windUp(ram, moth, 32);
    fan(ram, moth, angleToHero(ram, moth), 5 + 2 * furyOf(moth), 0.26, 1.15);
  }
}

/** Tight rings, each with one gap near a hero. Find the gap, or dash through. */
function* rings(ram: Ram, moth: Foe): Script {
  yield* flyTo(moth, MOTH.middle);
  for (let ring = 0; ring < 3 + furyOf(moth); ring++) {
    yield* windUp(ram, moth, 52);
    const gap = angleToHero(ram, moth) + ram.rng.pick([-0.6, 0.6]);
    fan(ram, moth, gap + TURN / 2, 31, TURN / 36, 0.75);
  }
}

/** A charge across the room, which shakes hail off the wall. Step off the line. */
function* swoop(ram: Ram, moth: Foe): Script {
  const game = ram.objects;
  yield* takeAim(ram, moth, 50);
  while (!slide(game.room, moth, along(moth.angle, 3.2), true)) yield;
  fan(ram, moth, moth.angle, 10 + 4 * furyOf(moth), TURN / (10 + 4 * furyOf(moth)), 0.8);
  jolt(game, 4);
  ram.play('thud');
}

/** Three arms that turn. Walk around her with them. */
function* spiral(ram: Ram, moth: Foe): Script {
  yield* flyTo(moth, MOTH.middle);
  yield* windUp(ram, moth, 40);
  const step = ram.rng.pick([-0.23, 0.23]);
  for (let volley = 0; volley < 28; volley++) {
    fan(ram, moth, volley * step, 3, TURN / 3, 0.85);
    yield* wait(9);
  }
}

function* brood(ram: Ram, moth: Foe): Script {
  yield* flyTo(moth, MOTH.perch);
  yield* windUp(ram, moth, 40);
  for (let index = 0; index < 6; index++) spawn(ram, 'gnat', along((index * TURN) / 6, 26, moth), HABITS.gnat);
  yield* wait(90);
}

/** Rows of hail that fall from the top wall, with a path that winds through them. */
function* blizzard(ram: Ram, moth: Foe): Script {
  yield* flyTo(moth, { x: MOTH.middle.x, y: 34 });
  yield* windUp(ram, moth, 50);
  let path = MOTH.middle.x;
  for (let row = 0; row < 7; row++) {
    for (let x = 12; x < screen.width - 8; x += 10) {
      if (Math.abs(x - path) > 20) fan(ram, { x, y: 17 }, TURN / 4, 1, 0, 0.65);
    }
    path += ram.rng.pick([-20, 20]) + (MOTH.middle.x - path) / 4;
    yield* wait(52);
  }
}
