import { type Box, box, math, type Tilemap } from 'rcade';
import { MIDDLE, STARTS } from './arenas.js';
import { ahead, centreOf, type Point, turnBetween } from './geometry.js';
import { Shot } from './shot.js';

/** What a driver asks of a tank on one tick. `x` and `y` are each -1, 0 or 1. */
export interface Orders extends Point {
  fire: boolean;
}

const SIZE = 5;
/** Pixels a tick. */
const TOP_SPEED = 0.6;
/** The share of the gap to the wanted speed that closes each tick. It is also what ends a shove. */
const GRIP = 0.2;
/** Radians a tick. The gun takes a moment to swing round, so a well-timed shot can go at any angle. */
const TURN_SPEED = Math.PI / 16;
const RELOAD_TICKS = 32;
const RECOIL = 0.4;
const FAN_ANGLES = [-0.3, 0, 0.3];
/** After a hit nothing hurts for a while, so that one volley costs one armour. */
const SAFE_TICKS = 45;

export class Tank implements Box {
  readonly seat: number;
  readonly width = SIZE;
  readonly height = SIZE;
  x: number;
  y: number;
  velocity: Point = { x: 0, y: 0 };
  angle: number;
  armour: number;
  orders: Orders = { x: 0, y: 0, fire: false };
  reloadTicks = 0;
  safeTicks = 0;
  /** How many of the next shots are three at once. */
  fans = 0;

  constructor(seat: number, armour: number) {
    const start = STARTS[seat - 1]!;
    this.seat = seat;
    this.armour = armour;
    this.x = start.x - SIZE / 2;
    this.y = start.y - SIZE / 2;
    this.angle = start.x < MIDDLE.x ? 0 : Math.PI;
  }

  get centre(): Point {
    return centreOf(this);
  }

  drive(map: Tilemap): void {
    const { orders, velocity } = this;
    const moving = orders.x !== 0 || orders.y !== 0;
    const speed = moving ? TOP_SPEED / math.hypot(orders.x, orders.y) : 0;
    velocity.x += (orders.x * speed - velocity.x) * GRIP;
    velocity.y += (orders.y * speed - velocity.y) * GRIP;
    box.move(this, velocity.x, velocity.y, map);
    if (moving) {
      const turn = turnBetween(this.angle, math.atan2(orders.y, orders.x));
      this.angle += Math.max(-TURN_SPEED, Math.min(TURN_SPEED, turn));
    }
    if (this.reloadTicks > 0) this.reloadTicks -= 1;
    if (this.safeTicks > 0) this.safeTicks -= 1;
  }

  /** Returns the shots that leave the gun on this tick. */
  shoot(): Shot[] {
    if (!this.orders.fire || this.reloadTicks > 0) return [];
    const angles = this.fans > 0 ? FAN_ANGLES : [0];
    this.fans = Math.max(0, this.fans - 1);
    this.reloadTicks = RELOAD_TICKS;
    this.shove(this.angle, -RECOIL);
    return angles.map((offset) => new Shot(this.seat, this.centre, this.angle + offset));
  }

  shove(angle: number, strength: number): void {
    this.velocity = ahead(this.velocity, angle, strength);
  }

  /** Returns whether it hurt. */
  takeHit(): boolean {
    if (this.safeTicks > 0) return false;
    this.armour -= 1;
    this.safeTicks = SAFE_TICKS;
    return true;
  }
}
