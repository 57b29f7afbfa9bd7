import type { Scene } from 'rcade';
import { ARENA_SIZE, MIDDLE, TILE_SIZE } from './arenas.js';
import { COLOR, paintOf, screen, teamOf } from './art.js';
import { ahead, centreOf, type Point } from './geometry.js';
import { givenName, label } from './labels.js';
import { BLAST_RADIUS, BURST_TICKS, type Burst, type Round } from './round.js';
import { LAVA, SCENERY } from './scenery.js';
import type { Shot } from './shot.js';
import type { Duel } from './state.js';
import type { Tank } from './tank.js';

/** The scores take the rows above it. */
const TOP = screen.height - ARENA_SIZE.height;
const SHAKE_TICKS = 10;
/** Walls are part of the scenery. */
const TILESET = [null, 'crate', 'barrel'];
const FLASH = { light: COLOR.ink, dark: COLOR.grey };
const EMBERS = [COLOR.ink, COLOR.yellow, COLOR.orange, COLOR.darkRed, COLOR.slate];
const BURSTS = {
  spark: { sparks: 4, reach: 4, ticks: 8 },
  splinters: { sparks: 8, reach: 8, ticks: 18 },
  blast: { sparks: 18, reach: 20, ticks: BURST_TICKS },
};

export function drawArena(scene: Scene, ram: Duel): void {
  const { round, mode } = ram.objects;
  const shaking = round.bursts.some(({ kind, since }) => kind === 'blast' && ram.ticks - since < SHAKE_TICKS);
  scene.camera = { x: shaking ? (ram.ticks % 3) - 1 : 0, y: -TOP };
  drawGround(scene, round);
  // Shots go under the walls, which hide the part of a trail that a bounce swings into them.
  for (const shot of round.shots) drawShot(scene, shot);
  drawObstacles(scene, round);
  for (const { kind, x, y } of round.pickups) scene.sprite(kind, x, y);
  for (const tank of round.tanks) if (tank.armour === 0) drawWreck(scene, tank);
  for (const tank of round.survivors) drawTank(scene, ram, tank);
  for (const burst of round.bursts) drawBurst(scene, burst, ram.ticks - burst.since);
  for (const tank of round.survivors) {
    const [seat, centre] = [tank.seat, shownCentre(scene, tank)];
    if (seat === scene.viewer) scene.sprite('pointer', centre.x - 2, centre.y - 8);
    if (mode === 'countdown') drawName(scene, ram, seat, centre);
  }
  scene.camera = { x: 0, y: 0 };
}

function drawGround(scene: Scene, { arena, island }: Round): void {
  if (island.x > 0) {
    scene.sprite(LAVA);
    scene.rect(island.x - 1, island.y - 1, island.width + 2, island.height + 2, { color: COLOR.orange });
  }
  scene.clip = { ...island, y: island.y + TOP };
  scene.sprite(SCENERY[arena]!.floor);
  scene.clip = null;
}

function drawObstacles(scene: Scene, { arena, map, fuses }: Round): void {
  scene.sprite(SCENERY[arena]!.walls);
  scene.tilemap(map, TILESET);
  for (const { column, row } of fuses) scene.rect(column * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE);
}

/** Online, a tank glides to its place when a prediction of its driver's keys was wrong. */
function shownCentre(scene: Scene, tank: Tank): Point {
  return scene.smooth(tank.seat, tank.centre);
}

function drawWreck(scene: Scene, tank: Tank): void {
  const { x, y } = shownCentre(scene, tank);
  scene.sprite('wreck', x - tank.width / 2 - 1, y - tank.height / 2 - 1);
}

function drawTank(scene: Scene, ram: Duel, tank: Tank): void {
  const fighting = ram.objects.mode === 'fight';
  const rolling = fighting && (tank.orders.x !== 0 || tank.orders.y !== 0);
  const team = fighting && tank.safeTicks % 10 >= 5 ? FLASH : teamOf(tank.seat);
  const eighth = Math.round(tank.angle / (Math.PI / 4)) & 7;
  const centre = shownCentre(scene, tank);
  const [x, y] = [Math.floor(centre.x), Math.floor(centre.y)];
  scene.sprite(eighth % 2 === 0 ? 'hull' : 'slantedHull', x - 3, y - 3, {
    turns: Math.floor(eighth / 2),
    recolor: paintOf(team),
    // An animation that has always just begun stands still.
    since: rolling ? 0 : ram.ticks,
  });
  const muzzle = ahead({ x: x + 0.5, y: y + 0.5 }, tank.angle, 4.4);
  scene.line(x, y, muzzle.x, muzzle.y, { color: tank.fans > 0 ? COLOR.orange : COLOR.ink });
}

function drawName(scene: Scene, ram: Duel, seat: number, { x, y }: Point): void {
  const person = givenName(scene, seat, 5) ?? `p${seat}`;
  const name = seat === scene.viewer ? 'you' : ram.objects.seats[seat - 1]!.taken ? person : 'ai';
  label(scene, name, y < MIDDLE.y ? y + 4 : y - 15, teamOf(seat).light, x + 1);
}

function drawShot(scene: Scene, shot: Shot): void {
  const { light, dark } = teamOf(shot.owner);
  const { x, y } = centreOf(shot);
  scene.line(x, y, x - 3 * shot.velocity.x, y - 3 * shot.velocity.y, { color: dark });
  scene.rect(shot.x, shot.y, shot.width, shot.height, { color: light });
  scene.pixel(x, y);
}

function drawBurst(scene: Scene, burst: Burst, age: number): void {
  const { sparks, reach, ticks } = BURSTS[burst.kind];
  const progress = age / ticks;
  if (progress >= 1) return;
  const color = EMBERS[Math.floor(progress * EMBERS.length)];
  const spread = Math.sqrt(progress);
  if (burst.kind === 'blast' && progress < 0.6) {
    scene.circle(burst.x, burst.y, BLAST_RADIUS * Math.min(1, 1.6 * spread), { color, fill: progress < 0.3 });
  }
  for (let spark = 0; spark < sparks; spark++) {
    // Steps of 2.4 radians scatter well. Drawing may not use the RNG, since that would change the game.
    const { x, y } = ahead(burst, burst.since + spark * 2.4, reach * spread * (1 - (spark % 3) / 4));
    scene.pixel(x, y, { color });
  }
}
