import { type Box, box, type Tilemap } from 'rcade';
import { WALL } from './arenas.js';
import { ahead, type Point } from './geometry.js';

const SIZE = 2;
/** Pixels a tick. That is less than a tile, so a shot cannot skip a crate. */
const SPEED = 1.5;
const MAX_BOUNCES = 2;

export class Shot implements Box {
  readonly owner: number;
  readonly width = SIZE;
  readonly height = SIZE;
  x: number;
  y: number;
  velocity: Point;
  bounces = 0;
  spent = false;

  /** It starts in the middle of its tank, because the tip of the gun may be inside a wall. */
  constructor(owner: number, from: Point, angle: number) {
    this.owner = owner;
    this.x = from.x - SIZE / 2;
    this.y = from.y - SIZE / 2;
    this.velocity = ahead({ x: 0, y: 0 }, angle, SPEED);
  }

  /** Returns whether it met a wall. */
  fly(map: Tilemap): boolean {
    const { velocity } = this;
    const { left, right, up, down } = box.move(this, velocity.x, velocity.y, map, (tile) => tile === WALL);
    if (!(left || right || up || down)) return false;
    if (left || right) velocity.x = -velocity.x;
    if (up || down) velocity.y = -velocity.y;
    this.bounces += 1;
    this.spent = this.bounces > MAX_BOUNCES;
    return true;
  }

  hits(tank: Box & { readonly seat: number }): boolean {
    return !this.spent && tank.seat !== this.owner && box.overlaps(this, tank);
  }
}
