import type { Point } from './geometry.js';
import type { State } from './state.js';

export const BURST_TICKS = 32;

export function burst(game: State, { x, y }: Point, color: number, size: number, caption = ''): void {
  game.room.bursts.push({ x, y, since: game.clock, color, size, caption });
}

/** Shakes the screen by so many pixels, and stops the world for so many ticks. */
export function jolt(game: State, shake: number, hitPause = 0): void {
  game.shake = Math.max(game.shake, shake);
  game.hitPause = Math.max(game.hitPause, hitPause);
}

export function fadeEffects(game: State): void {
  game.shake = Math.max(0, game.shake - 0.25);
  game.room.bursts = game.room.bursts.filter(({ since }) => game.clock - since < BURST_TICKS);
}
