import type { Scene } from 'rcade';
import { COLOR, FLAMES, FLASH, screen } from './art.js';
import { BURST_TICKS } from './effects.js';
import { along, TURN } from './geometry.js';
import { isDashing, isLit, REKINDLE } from './hero.js';
import { MAPS, terrainAt } from './rooms.js';
import type { Burst, Foe, Gift, Hero, Pickup, State } from './state.js';

const GIFT_CAPTIONS: Record<Gift, string> = {
  quick: 'faster\nsparks',
  fork: 'one more\nspark',
  pierce: 'sparks\npierce',
  bounce: 'sparks\nbounce',
  comet: 'dashes\nburn',
  vigour: 'one more\nheart',
};

export const CAPTION = { origin: 'top', alignment: 'center', outline: COLOR.night } as const;

export function drawRoom(scene: Scene, game: State): void {
  const { room, clock } = game;
  // Online, heroes and the foes that chase them glide to their places when a prediction was wrong.
  const heroes = game.heroes.map((hero) => ({ ...hero, ...scene.smooth(hero.seat, hero) }));
  const foes = room.foes.map((foe) => ({ ...foe, ...scene.smooth(foe, foe) }));
  const map = MAPS[room.index]!;
  scene.map(map, 0, 0, { only: ['floor'] });
  for (const hero of heroes.filter(isLit)) drawGlow(scene, hero.x, hero.y, 20, FLAMES[hero.seat - 1]!.glow, clock);
  for (const { sprite, x, y, effects } of room.actors) {
    if (sprite === 'flame' && effects.scale > 0) drawGlow(scene, x, y, 26 * effects.scale, COLOR.red, clock);
  }
  scene.map(map, 0, 0, { only: ['things'], replace: { things: room.things } });
  if (room.isOpen) scene.text('>', screen.width - 8 + ((clock >> 3) % 3), 72, { color: COLOR.yellow });

  for (const foe of foes) if (foe.isAiming) drawChargeLine(scene, game, foe);
  for (const pickup of room.pickups) drawPickup(scene, pickup, clock);
  scene.objects(room.actors);
  for (const foe of foes) drawFoe(scene, foe, clock);
  for (const { x, y, angle, seat } of room.sparks) {
    scene.sprite('spark', x, y, { angle, origin: 'center', recolor: FLAMES[seat - 1]!.recolor });
  }
  for (const each of room.bursts) drawBurst(scene, each, clock);
  for (const hero of heroes) drawHero(scene, hero, clock);
  // Hail goes on top of everything, because it is what the player most needs to see.
  for (const { x, y } of room.hail) scene.sprite('hail', x, y, { origin: 'center' });
}

function drawGlow(scene: Scene, x: number, y: number, radius: number, color: number, clock: number): void {
  const flicker = Math.sin(clock / 7);
  scene.circle(x, y, radius + flicker, { color, opacity: 1 / 8 });
  scene.circle(x, y, 0.6 * radius + flicker, { color, opacity: 1 / 4 });
}

function drawHero(scene: Scene, hero: Hero, clock: number): void {
  const { x, y, velocity, timers } = hero;
  const { color, recolor } = FLAMES[hero.seat - 1]!;
  if (!isLit(hero)) {
    scene.sprite('coal', x, y, { origin: 'center', recolor });
    scene.circle(x, y, REKINDLE.reach, { color, fill: false, opacity: 0.5 });
    scene.circle(x, y, (REKINDLE.reach * hero.rekindling) / REKINDLE.ticks, { color, opacity: 0.25 });
    return;
  }
  // The flame leans away from where it is going, and a dash leaves a trail.
  const style = { origin: { x: 8, y: 9 }, angle: -0.12 * velocity.x, recolor };
  for (let ghost = isDashing(hero) ? 3 : 0; ghost > 0; ghost--) {
    scene.sprite('flame', x - 2 * ghost * velocity.x, y - 2 * ghost * velocity.y, { ...style, opacity: 0.6 / ghost });
  }
  scene.sprite('flame', x, y, { ...style, opacity: timers.safe % 8 < 4 ? 1 : 0.4 });
  const gaze = along(hero.aim, 1.2);
  const [eyeX, eyeY] = [Math.floor(x) + Math.round(gaze.x), Math.floor(y) + Math.round(gaze.y)];
  const eyeHeight = clock % 200 < 6 ? 1 : 2;
  for (const side of [-2, 0]) scene.rect(eyeX + side, eyeY - 1, 1, eyeHeight, { color: COLOR.night });
  const name = scene.names[hero.seat - 1];
  if (name) scene.text(name.slice(0, 8), x, y + 5, { ...CAPTION, color });
}

function drawFoe(scene: Scene, foe: Foe, clock: number): void {
  const { kind, x, y, radius, presence, windUp } = foe;
  if (presence < 1) scene.circle(x, y, radius + 14 * (1 - presence), { color: COLOR.pink, fill: false });
  const turns = kind === 'gnat' || kind === 'beetle' || kind === 'flake';
  const squash = kind === 'soot' || kind === 'drip' ? 0.1 * Math.sin(clock / 5) : 0;
  const size = 1 + (kind === 'moth' ? 0.15 : 0.4) * windUp;
  const isAboutToAttack = windUp > 0.8;
  // The moth is hit all the time, so she only trembles. A flash would hide her warnings.
  const isHit = clock - foe.hitAt < 2;
  scene.sprite(kind, x + Number(isHit), y, {
    origin: 'center',
    angle: turns ? foe.angle : 0,
    scale: { x: size + squash, y: size - squash },
    opacity: presence,
    recolor: isAboutToAttack || (isHit && kind !== 'moth') ? FLASH : undefined,
  });
}

function drawChargeLine(scene: Scene, { room, clock }: State, foe: Foe): void {
  for (let length = 8 + (clock % 6); length < screen.width; length += 6) {
    const dot = along(foe.angle, length, foe);
    if (terrainAt(room, dot).solid) return;
    scene.circle(dot.x, dot.y, foe.radius / 5, { color: COLOR.red });
  }
}

function drawPickup(scene: Scene, { kind, x, y, readyAt }: Pickup, clock: number): void {
  const opacity = clock >= readyAt ? 1 : 0.5;
  if (kind !== 'heart') {
    scene.circle(x, y, 9, { color: COLOR.wine, opacity });
    scene.circle(x, y, 9, { color: COLOR.yellow, fill: false, opacity });
    scene.text(GIFT_CAPTIONS[kind], x, y + 11, CAPTION);
  }
  scene.sprite(kind, x + 1, y + 1 + Math.sin(clock / 10), { origin: 'center', opacity });
}

function drawBurst(scene: Scene, { x, y, since, color, size, caption }: Burst, clock: number): void {
  const age = (clock - since) / BURST_TICKS;
  const reach = size * (1 - (1 - age) ** 3);
  if (age < 0.1) scene.circle(x, y, size / 3);
  if (age < 0.4) scene.circle(x, y, reach, { color, fill: false, opacity: 1 - 2 * age });
  for (let index = 0; index < size / 1.5; index++) {
    // Steps of the golden ratio scatter the particles evenly, with no random numbers.
    const particle = along(since + index * 0.618 * TURN, reach * (0.4 + ((index * 0.37) % 0.7)), { x, y });
    const side = age < 0.5 ? 2 : 1;
    scene.rect(particle.x, particle.y, side, side, { color });
  }
  if (caption) scene.text(caption, x, y - 6 - 8 * age, { ...CAPTION, color: COLOR.yellow });
}
