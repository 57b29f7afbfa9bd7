import type { Box, Scene } from 'rcade';
import { COLOR, PARALLAXES, STRIPS, type sprites } from './art.js';
import { LEVELS, type Level } from './levels.js';
import type { Hero, Hopper, Puff } from './state.js';

const PUFF_COLORS = { dust: COLOR.ink, sparkle: COLOR.yellow, stomp: COLOR.ink };

/** Draws the level from back to front, as the camera sees it. */
export function drawStage(scene: Scene, ram: Hopper): void {
  const { mode, since, stage } = ram.objects;
  const level = LEVELS[stage.index]!;
  scene.camera = stage.camera;
  drawBackdrop(scene, level);
  scene.tilemap(level.scenery, level.tileset);
  scene.tilemap(stage.ground, level.tileset);
  for (const { x, y } of level.flags) scene.sprite(x <= stage.checkpoint.x ? 'flagUp' : 'flagDown', x, y);
  for (const enemy of stage.enemies) drawBody(scene, enemy.kind, enemy);
  if (mode === 'hurt') drawTumble(scene, stage.hero, ram.ticks - since);
  else if (mode === 'cleared' || mode === 'won') drawCheer(scene, stage.hero, ram.ticks - since);
  else if (mode !== 'lost') drawBody(scene, poseOf(stage.hero), stage.hero);
  if (mode === 'playing') for (const puff of stage.puffs) drawPuff(scene, puff, ram.ticks - puff.since);
  scene.camera = { x: 0, y: 0 };
}

/** A strip's ends match, and it is as wide as the screen, so two copies side by side always fill the view. */
export function drawBackdrop(scene: Scene, { backdrop }: Level): void {
  for (const [depth, parallax] of PARALLAXES.entries()) {
    const strip = STRIPS[backdrop * PARALLAXES.length + depth]!;
    const left = strip.width * Math.floor((scene.camera.x * parallax) / strip.width);
    scene.sprite(strip, left, 0, { parallax });
    scene.sprite(strip, left + strip.width, 0, { parallax });
  }
}

function poseOf({ grounded, dx, dy }: Hero): keyof typeof sprites {
  if (!grounded) return dy < 0 ? 'rise' : 'fall';
  return dx === 0 ? 'stand' : 'run';
}

/** Stands a picture of 8 by 8 on the bottom of a smaller box. */
function drawBody(scene: Scene, sprite: keyof typeof sprites, body: Box & { facing: number }): void {
  scene.sprite(sprite, body.x - (8 - body.width) / 2, body.y + body.height - 8, { flipX: body.facing < 0 });
}

/**
 * The hurt hero flies up and then off the screen. This is only a picture, so it is computed from its age and not kept
 * in the RAM.
 */
function drawTumble(scene: Scene, hero: Hero, age: number): void {
  drawBody(scene, 'hurt', { ...hero, y: hero.y + 0.05 * age * (age - 36) });
}

function drawCheer(scene: Scene, hero: Hero, age: number): void {
  const height = 6 * Math.abs(Math.sin(age / 7));
  drawBody(scene, height < 2 ? 'stand' : 'fall', { ...hero, y: hero.y - height });
}

function drawPuff(scene: Scene, { kind, x, y }: Puff, age: number): void {
  const reach = 2 + age / 3;
  const style = { color: PUFF_COLORS[kind] };
  for (const side of [-reach, reach]) {
    if (kind === 'dust') scene.pixel(x + side, y - age / 8, style);
    else for (const up of [-reach, reach]) scene.pixel(x + side, y + up, style);
  }
  if (kind === 'stomp' && age < 8) scene.circle(x, y, reach, { ...style, fill: false });
}
