import { type Box, box } from 'rcade';
import { isRock, LEVELS, TILE } from './levels.js';
import type { Hero, Hopper } from './state.js';

// Speeds are in pixels a tick. A full jump rises a little over three tiles, and at a run it crosses five.
const RUN_SPEED = 1.1;
const GROUND_GRIP = 0.12;
const AIR_GRIP = 0.08;
const JUMP_SPEED = 2.35;
const STOMP_SPEED = 2.1;
const MUSHROOM_SPEED = 3.1;
const FASTEST_FALL = 2.6;
/** Letting go of jump cuts the rise short, and a fall that is quicker than the rise keeps it from feeling floaty. */
const GRAVITY = { rising: 0.1, cut: 0.28, falling: 0.15 };
const COYOTE_TICKS = 6;
const BUFFER_TICKS = 6;

/** The box is smaller than the picture, so ears and a tail never get the hero hurt. */
export function newHero({ x, y }: Box): Hero {
  const body: Box = { x: x + 1, y: y + 2, width: 6, height: 6 };
  return { ...body, dx: 0, dy: 0, facing: 1, grounded: true, coyote: 0, buffer: 0, thrown: false };
}

export function moveHero(ram: Hopper): void {
  run(ram);
  jump(ram);
  travel(ram);
}

export function bounceOffEnemy(hero: Hero): void {
  launch(hero, STOMP_SPEED);
}

export function bounceOffMushroom(hero: Hero): void {
  launch(hero, MUSHROOM_SPEED);
  hero.thrown = true;
}

function launch(hero: Hero, speed: number): void {
  hero.dy = -speed;
  hero.grounded = false;
  hero.thrown = false;
  hero.coyote = 0;
  hero.buffer = 0;
}

function run({ held, objects }: Hopper): void {
  const { hero } = objects.stage;
  const direction = Number(held.right) - Number(held.left);
  const grip = hero.grounded ? GROUND_GRIP : AIR_GRIP;
  hero.dx += Math.max(-grip, Math.min(grip, direction * RUN_SPEED - hero.dx));
  if (direction !== 0) hero.facing = direction < 0 ? -1 : 1;
}

/** People press a little late at an edge, and a little early before a landing. Two countdowns forgive both. */
function jump(ram: Hopper): void {
  const { hero } = ram.objects.stage;
  hero.coyote = hero.grounded ? COYOTE_TICKS : Math.max(0, hero.coyote - 1);
  hero.buffer = ram.actions.jump ? BUFFER_TICKS : Math.max(0, hero.buffer - 1);
  if (hero.coyote === 0 || hero.buffer === 0) return;
  launch(hero, JUMP_SPEED);
  ram.play('jump');
}

function travel(ram: Hopper): void {
  const { hero, ground, index, puffs } = ram.objects.stage;
  const gravity = hero.dy >= 0 ? GRAVITY.falling : ram.held.jump || hero.thrown ? GRAVITY.rising : GRAVITY.cut;
  hero.dy = Math.min(FASTEST_FALL, hero.dy + gravity);
  // A ledge only stops a fall, so the hero can jump up through it, and drop through it by holding down.
  const stopped = box.move(
    hero,
    hero.dx,
    hero.dy,
    ground,
    (tile, moving) => isRock(tile) || (tile === TILE.ledge && moving === 'down' && !ram.held.down),
  );
  hero.x = Math.max(0, Math.min(LEVELS[index]!.width - hero.width, hero.x));
  if (stopped.down && !hero.grounded)
    puffs.push({ kind: 'dust', x: hero.x + hero.width / 2, y: hero.y + hero.height - 1, since: ram.ticks });
  if (stopped.left || stopped.right) hero.dx = 0;
  if (stopped.up || stopped.down) hero.dy = 0;
  hero.grounded = stopped.down;
}
