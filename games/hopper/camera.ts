import type { Level } from './levels.js';
import type { Hero, Point } from './state.js';

export const screen = { width: 128, height: 72 };

/** Where on the screen the hero may be before the camera moves. It is left of the middle, to show what is coming. */
const WINDOW = { left: 40, right: 52, top: 14, bottom: 50 };
/** Where on the screen a standing hero ends up, and how many pixels a tick the camera drifts to put it there. */
const RESTING_Y = 42;
const DRIFT = 0.75;

export function newCamera(hero: Hero, level: Level): Point {
  const camera: Point = { x: 0, y: hero.y - RESTING_Y };
  follow(camera, hero, level);
  return camera;
}

/** The camera is in the RAM because it depends on where it was, and `draw` may remember nothing. */
export function follow(camera: Point, hero: Hero, level: Level): void {
  // It waits for a landing, so that the view does not bob with every jump.
  if (hero.grounded) camera.y += clamp(hero.y - RESTING_Y - camera.y, -DRIFT, DRIFT);
  camera.x = clamp(clamp(camera.x, hero.x - WINDOW.right, hero.x - WINDOW.left), 0, level.width - screen.width);
  camera.y = clamp(clamp(camera.y, hero.y - WINDOW.bottom, hero.y - WINDOW.top), 0, level.height - screen.height);
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
