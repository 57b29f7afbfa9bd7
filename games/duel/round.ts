import { type Box, box, math, type Tilemap, tilemap } from 'rcade';
import { ARENA_SIZE, ARENAS, BARREL, CRATE, FLOOR, MIDDLE, TILE_SIZE } from './arenas.js';
import { computerOrders } from './computer.js';
import { centreOf, distance, type Point } from './geometry.js';
import { type Fight, SECOND } from './setup.js';
import type { Shot } from './shot.js';
import { type Orders, Tank } from './tank.js';

interface Cell {
  column: number;
  row: number;
}

export interface Pickup extends Box {
  kind: 'fan' | 'repair';
}

/** A visual effect. Its sparks are computed from its age when drawn, so the RAM need not hold them. */
export interface Burst extends Point {
  kind: 'spark' | 'splinters' | 'blast';
  since: number;
}

export const BURST_TICKS = 30;
export const BLAST_RADIUS = 12;
const FUSE_TICKS = 10;
const PICKUP_CHANCE = 0.3;
const FANS_IN_A_PICKUP = 4;
const HIT_SHOVE = 1.4;
/** Nobody can hide for ever: lava starts to close in, and in the end it covers everything. */
export const LAVA_STARTS = 15 * SECOND;
const LAVA_TICKS = 20 * SECOND;

/** One fight in one arena, until at most one tank is left. */
export class Round {
  /** An index into `ARENAS`. */
  readonly arena: number;
  readonly map: Tilemap;
  /** This includes the destroyed tanks. */
  readonly tanks: Tank[];
  shots: Shot[] = [];
  pickups: Pickup[] = [];
  bursts: Burst[] = [];
  /** Barrels that are about to go off. The wait is what makes a chain of them ripple. */
  fuses: (Cell & { endsAt: number })[] = [];
  age = 0;

  constructor(arena: number, seats: number[], armour: number) {
    this.arena = arena;
    this.map = tilemap.copy(ARENAS[arena]!.map);
    this.tanks = seats.map((seat) => new Tank(seat, armour));
  }

  get survivors(): Tank[] {
    return this.tanks.filter((tank) => tank.armour > 0);
  }

  /** The ground that the lava has not reached. */
  get island(): Box {
    const share = Math.max(0, Math.min(1, 1 - (this.age - LAVA_STARTS) / LAVA_TICKS));
    const width = 2 * Math.ceil(MIDDLE.x * share);
    const height = 2 * Math.ceil(MIDDLE.y * share);
    return { x: MIDDLE.x - width / 2, y: MIDDLE.y - height / 2, width, height };
  }

  update(ram: Fight): void {
    this.age += 1;
    if (this.age === LAVA_STARTS) ram.play('alarm');
    for (const tank of this.survivors) this.updateTank(ram, tank);
    for (const shot of this.shots) this.updateShot(ram, shot);
    for (const fuse of this.fuses.filter(({ endsAt }) => endsAt === this.age)) this.explode(ram, fuse);
    this.shots = this.shots.filter((shot) => !shot.spent);
    this.fuses = this.fuses.filter(({ endsAt }) => endsAt > this.age);
    this.bursts = this.bursts.filter(({ since }) => ram.ticks - since < BURST_TICKS);
  }

  private updateTank(ram: Fight, tank: Tank): void {
    tank.orders = ram.objects.seats[tank.seat - 1]!.taken ? keyOrders(ram, tank.seat) : computerOrders(ram, this, tank);
    tank.drive(this.map);
    const shots = tank.shoot();
    if (shots.length > 0) ram.play(shots.length > 1 ? 'fan' : 'shot');
    this.shots.push(...shots);
    for (const pickup of this.pickups.filter((pickup) => box.overlaps(pickup, tank))) this.collect(ram, tank, pickup);
    if (!box.overlaps({ ...tank.centre, width: 0, height: 0 }, this.island)) this.hurt(ram, tank, null);
  }

  private updateShot(ram: Fight, shot: Shot): void {
    if (shot.fly(this.map)) {
      this.burst(ram, 'spark', centreOf(shot));
      if (!shot.spent) ram.play('bounce');
    }
    const target = this.survivors.find((tank) => shot.hits(tank));
    const struck = box.tiles(shot, this.map).filter(({ tile }) => tile === CRATE || tile === BARREL);
    if (target) this.hurt(ram, target, math.atan2(shot.velocity.y, shot.velocity.x));
    for (const cell of struck) this.strike(ram, cell);
    if (target || struck.length > 0) shot.spent = true;
  }

  private collect(ram: Fight, tank: Tank, pickup: Pickup): void {
    if (pickup.kind === 'fan') tank.fans = FANS_IN_A_PICKUP;
    else tank.armour = Math.min(ram.settings.armour, tank.armour + 1);
    this.pickups.splice(this.pickups.indexOf(pickup), 1);
    ram.play('pickup');
  }

  private hurt(ram: Fight, tank: Tank, shoveAngle: number | null): void {
    if (!tank.takeHit()) return;
    if (shoveAngle !== null) tank.shove(shoveAngle, HIT_SHOVE);
    this.burst(ram, tank.armour > 0 ? 'splinters' : 'blast', tank.centre);
    ram.play(tank.armour > 0 ? 'hit' : 'blast');
  }

  /** Breaks a crate, or lights a barrel. */
  private strike(ram: Fight, { column, row }: Cell): void {
    const tile = tilemap.get(this.map, column, row);
    const lit = this.fuses.some((fuse) => fuse.column === column && fuse.row === row);
    if (tile === BARREL && !lit) this.fuses.push({ column, row, endsAt: this.age + FUSE_TICKS });
    if (tile !== CRATE) return;
    const place = boxOf({ column, row });
    tilemap.set(this.map, column, row, FLOOR);
    if (ram.rng.next() < PICKUP_CHANCE) this.pickups.push({ ...place, kind: ram.rng.pick(['fan', 'fan', 'repair']) });
    this.burst(ram, 'splinters', centreOf(place));
    ram.play('crate');
  }

  private explode(ram: Fight, barrel: Cell): void {
    const centre = centreOf(boxOf(barrel));
    const reaches = (point: Point): boolean => distance(centre, point) <= BLAST_RADIUS;
    tilemap.set(this.map, barrel.column, barrel.row, FLOOR);
    for (const cell of box.tiles({ x: 0, y: 0, ...ARENA_SIZE }, this.map)) {
      if (reaches(centreOf(boxOf(cell)))) this.strike(ram, cell);
    }
    for (const tank of this.survivors) {
      if (reaches(tank.centre)) this.hurt(ram, tank, math.atan2(tank.centre.y - centre.y, tank.centre.x - centre.x));
    }
    this.burst(ram, 'blast', centre);
    ram.play('blast');
  }

  private burst(ram: Fight, kind: Burst['kind'], at: Point): void {
    this.bursts.push({ kind, ...at, since: ram.ticks });
  }
}

function keyOrders(ram: Fight, seat: number): Orders {
  const { up, down, left, right, fire } = ram.player(seat).held;
  return { x: Number(right) - Number(left), y: Number(down) - Number(up), fire };
}

function boxOf({ column, row }: Cell): Box {
  return { x: column * TILE_SIZE, y: row * TILE_SIZE, width: TILE_SIZE, height: TILE_SIZE };
}
