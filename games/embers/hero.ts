import { FLAMES, screen } from './art.js';
import { burst, jolt } from './effects.js';
import { along, angleTo, clamp, distance, nearest, type Point, touches } from './geometry.js';
import { slide, startOf, terrainAt } from './rooms.js';
import type { Hero, Ram, State } from './state.js';

const SPEED = 1.3;
const GRIP = 0.35;
/** A dash's timer starts at `cycle`. The hero is fast and cannot be hurt for the first `ticks` of that. */
const DASH = { speed: 3.4, ticks: 12, cycle: 42 };
const SAFE_TICKS = 90;
export const REKINDLE = { ticks: 70, reach: 18 };
const AT_REST = { x: 0, y: 0 };

export const isLit = (hero: Hero): boolean => hero.hearts > 0;
export const isDashing = (hero: Hero): boolean => hero.timers.dash > DASH.cycle - DASH.ticks;
export const fullHearts = (game: State): number => 5 + game.gifts.vigour;
const isPushed = ({ x, y }: Point): boolean => x !== 0 || y !== 0;

export function addHero(game: State, seat: number, hearts: number): void {
  const { x, y } = game.heroes[0] ?? startOf(game.room);
  const timers = { reload: 0, dash: 0, dashWanted: 0, safe: 0 };
  game.heroes.push({ seat, x, y, radius: 2, velocity: { x: 0, y: 0 }, aim: 0, hearts, rekindling: 0, timers });
}

/** The players who have a hero. Online, each has save data of their own. */
export function playersOf(ram: Ram): Ram['players'] {
  return ram.objects.heroes.map(({ seat }) => ram.player(seat));
}

/** A player joins by dashing or clicking. Being present is not enough, or one stray arrow key would add a hero. */
export function updateSeats(ram: Ram): void {
  const game = ram.objects;
  for (const { number, present } of playersOf(ram))
    if (!present && ram.version >= 2) game.away = [...(game.away ?? []), number];
  game.heroes = game.heroes.filter(({ seat }) => ram.player(seat).present);
  for (const { number, present, actions } of ram.players) {
    const hero = game.heroes.find(({ seat }) => seat === number);
    // The wish is kept for a moment, so that a press during a hit pause or just before the dash is ready still counts.
    if (hero && !hero.menu && actions.dash && !game.isCutscene) hero.timers.dashWanted = 8;
    if (hero || !present || !(actions.dash || actions.fire || game.away?.includes(number))) continue;
    if (game.away) game.away = game.away.filter((seat) => seat !== number);
    addHero(game, number, 0);
    kindle(ram, game.heroes.at(-1)!, game.room.foes.length > 0 ? 3 : fullHearts(game));
  }
}

export function kindle(ram: Ram, hero: Hero, hearts: number): void {
  if (!isLit(hero)) hero.timers.safe = SAFE_TICKS;
  hero.hearts = hearts;
  hero.rekindling = 0;
  burst(ram.objects, hero, FLAMES[hero.seat - 1]!.color, 16);
  ram.play('kindle');
}

export function hurtHero(ram: Ram, hero: Hero): void {
  if (!isLit(hero) || isDashing(hero) || hero.timers.safe > 0) return;
  const game = ram.objects;
  hero.hearts -= 1;
  hero.timers.safe = SAFE_TICKS;
  game.streak = 0;
  // The flare melts the hail nearby, which gives the player room to recover.
  game.room.hail = game.room.hail.filter((shot) => distance(shot, hero) > 28);
  burst(game, hero, FLAMES[hero.seat - 1]!.color, 28);
  jolt(game, 4, 8);
  ram.play('hurt');
}

export function updateHero(ram: Ram, hero: Hero): void {
  const { timers } = hero;
  for (const name of ['reload', 'dash', 'dashWanted', 'safe'] as const) timers[name] = Math.max(0, timers[name] - 1);
  if (ram.objects.isCutscene) {
    hero.velocity = { x: 0, y: 0 };
  } else if (isLit(hero)) {
    move(ram, hero);
    shoot(ram, hero);
    collect(ram, hero);
  } else {
    const isTended = ram.objects.heroes.some((other) => isLit(other) && distance(other, hero) < REKINDLE.reach);
    hero.rekindling = Math.max(0, hero.rekindling + (isTended ? 1 : -1));
    if (hero.rekindling >= REKINDLE.ticks) kindle(ram, hero, 2);
  }
}

function move(ram: Ram, hero: Hero): void {
  const { room } = ram.objects;
  const { sticks, held } = ram.player(hero.seat);
  const keys = { x: Number(held.right) - Number(held.left), y: Number(held.down) - Number(held.up) };
  const push = isPushed(sticks.left) ? sticks.left : keys;

  if (hero.timers.dashWanted > 0 && hero.timers.dash === 0) {
    hero.timers.dash = DASH.cycle;
    hero.velocity = along(isPushed(push) ? angleTo(AT_REST, push) : hero.aim, DASH.speed);
    ram.play('dash');
  }
  if (!isDashing(hero)) {
    const { grip = GRIP, pace = 1 } = terrainAt(room, hero);
    const speed = (SPEED * pace) / Math.max(1, distance(AT_REST, push));
    hero.velocity.x += (push.x * speed - hero.velocity.x) * grip;
    hero.velocity.y += (push.y * speed - hero.velocity.y) * grip;
  }
  slide(room, hero, hero.velocity);
  hero.x = clamp(hero.x, 0, screen.width - 4);
}

/** Where the player is shooting: with the right stick, at the pointer, or at the nearest foe. */
function aimOf(ram: Ram, hero: Hero): number | undefined {
  const player = ram.player(hero.seat);
  if (isPushed(player.sticks.right)) return angleTo(AT_REST, player.sticks.right);
  if (player.held.fire) return angleTo(hero, player.pointer);
  if (!player.held.spark) return undefined;
  const foe = nearest(hero, ram.objects.room.foes);
  if (foe) return angleTo(hero, foe);
  return distance(AT_REST, hero.velocity) > 0.2 ? angleTo(AT_REST, hero.velocity) : hero.aim;
}

function shoot(ram: Ram, hero: Hero): void {
  const { room, gifts } = ram.objects;
  const aim = aimOf(ram, hero);
  if (aim === undefined) return;
  hero.aim = aim;
  if (hero.timers.reload > 0) return;
  // A fork adds a spark to each volley, but makes the volleys a little slower.
  hero.timers.reload = 12 - 2 * gifts.quick + 3 * gifts.fork;
  for (let index = 0; index <= gifts.fork; index++) {
    const angle = aim + 0.12 * (index - gifts.fork / 2);
    const shot = { x: hero.x, y: hero.y, radius: 3, angle, speed: 3.6, isSpent: false };
    room.sparks.push({ ...shot, seat: hero.seat, bounces: gifts.bounce, pierced: [] });
  }
  ram.play('spark', { pitch: 1 + (ram.ticks % 5) / 25 });
}

function collect(ram: Ram, hero: Hero): void {
  const game = ram.objects;
  const { room } = game;
  const found = room.pickups.find((pickup) => touches(pickup, hero) && game.clock >= pickup.readyAt);
  if (!found) return;
  if (found.kind === 'heart') {
    if (hero.hearts === fullHearts(game)) return;
    room.pickups = room.pickups.filter((pickup) => pickup !== found);
    kindle(ram, hero, hero.hearts + 1);
    return;
  }
  // Taking one gift gives up the other.
  room.pickups = room.pickups.filter(({ kind }) => kind === 'heart');
  game.gifts[found.kind] += 1;
  if (found.kind === 'vigour') for (const each of game.heroes) each.hearts = fullHearts(game);
  burst(game, found, FLAMES[hero.seat - 1]!.color, 30);
  ram.play('gift');
}
