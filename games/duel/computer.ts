import { type Box, box, math, type Tilemap } from 'rcade';
import { CRATE, MIDDLE, WALL } from './arenas.js';
import { ahead, centreOf, distance, type Point, turnBetween } from './geometry.js';
import type { Fight } from './setup.js';
import type { Orders, Tank } from './tank.js';

/** It changes course only this often, which is what lets a person outwit it. */
const THINK_TICKS = 20;
/** Pixels that it looks ahead. */
const STRIDE = 10;
/** Pixels of randomness in how it rates a direction, so that it does not stay stuck behind a wall. */
const NOISE = 12;
const AIM_TOLERANCE = 0.3;
const DIRECTIONS: Point[] = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

/** What the computer sees of a round. */
interface Surroundings {
  readonly map: Tilemap;
  readonly survivors: readonly Tank[];
  readonly island: Box;
  readonly age: number;
}

/** It gives the same orders as a person's keys, and remembers nothing but its last ones. */
export function computerOrders(ram: Fight, round: Surroundings, tank: Tank): Orders {
  const rivals = round.survivors.filter((other) => other !== tank).map((other) => other.centre);
  const target = leastBy(rivals, (rival) => distance(rival, tank.centre)) ?? MIDDLE;
  const nearLava = round.island.x > 0 && !box.overlaps(tank, shrunk(round.island));
  const goal = nearLava ? MIDDLE : target;
  const { x, y } = round.age % THINK_TICKS === 0 ? chooseDirection(ram, round.map, tank, goal) : tank.orders;
  const bearing = math.atan2(target.y - tank.centre.y, target.x - tank.centre.x);
  const aimed = Math.abs(turnBetween(tank.angle, bearing)) < AIM_TOLERANCE;
  return { x, y, fire: aimed || facesCrate(tank, round.map) };
}

/** Only walls count, since it can shoot its way through the rest. */
function chooseDirection(ram: Fight, map: Tilemap, tank: Tank, goal: Point): Point {
  const rate = (way: Point): number => {
    const probe = { x: tank.x, y: tank.y, width: tank.width, height: tank.height };
    const length = STRIDE / math.hypot(way.x, way.y);
    box.move(probe, way.x * length, way.y * length, map, (tile) => tile === WALL);
    const blocked = STRIDE - distance(probe, tank);
    return distance(centreOf(probe), goal) + 2 * blocked + NOISE * ram.rng.next();
  };
  return leastBy(DIRECTIONS, rate)!;
}

function facesCrate(tank: Tank, map: Tilemap): boolean {
  const nose = { ...tank, ...ahead(tank, tank.angle, tank.width) };
  return box.tiles(nose, map).some(({ tile }) => tile === CRATE);
}

function shrunk({ x, y, width, height }: Box): Box {
  return { x: x + STRIDE, y: y + STRIDE, width: width - 2 * STRIDE, height: height - 2 * STRIDE };
}

function leastBy<T>(items: T[], rate: (item: T) => number): T | undefined {
  const rates = items.map(rate);
  return items[rates.indexOf(Math.min(...rates))];
}
