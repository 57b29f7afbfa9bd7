import type { Scene } from 'rcade';
import { COLOR, paintOf, screen, teamOf } from './art.js';
import { blinkIsOn, givenName, headline, isWatching, label, offersSeats, panel } from './labels.js';
import { MATCH_OVER_TICKS } from './rules.js';
import { computerSeat, isWaitingForHost } from './seats.js';
import { SECOND, type Seat } from './setup.js';
import type { Duel } from './state.js';

const CARD_WIDTH = screen.width / 4;
const CARD_LETTERS = 6;
const UNPAINTED = { light: COLOR.slate, dark: COLOR.night };

export function drawTitle(scene: Scene, ram: Duel): void {
  scene.sprite('logo', 36, 6);
  label(scene, 'last tank rolling wins', 23, COLOR.grey);
  scene.rect(0, 47, screen.width, 25, { color: COLOR.night });
  scene.rect(0, 47, screen.width, 1, { color: COLOR.slate });
  // Red and blue take turns to fire.
  const redFires = ram.ticks % 80 < 40;
  const flight = ram.ticks % 40;
  const recoil = flight < 6 ? 1 : 0;
  const shotX = redFires ? 31 + flight * 1.7 : 94 - flight * 1.7;
  scene.sprite('portrait', 10 - (redFires ? recoil : 0), 35);
  scene.sprite('portrait', 97 + (redFires ? 0 : recoil), 35, { flipX: true, recolor: paintOf(teamOf(2)) });
  if (flight < 4) scene.circle(redFires ? 33 : 94, 38, 2, { color: COLOR.yellow });
  scene.rect(shotX, 38, 3, 2, { color: teamOf(redFires ? 1 : 2).light });
  if (blinkIsOn(ram.ticks) && !isWatching(scene, ram)) label(scene, `press ${scene.label('fire')}`, 52, COLOR.ink);
  label(scene, '1 to 4 players', 61, COLOR.grey);
}

export function drawLobby(scene: Scene, ram: Duel): void {
  const { seats, lobbyTicks } = ram.objects;
  headline(scene, `first to ${ram.settings.wins}`, 1, COLOR.ink);
  for (const seat of seats) drawCard(scene, ram, seat);
  const isHeldUp = isWaitingForHost(ram);
  if (!seats.some((seat) => seat.ready) || (isHeldUp && scene.viewer === 1)) {
    const player = scene.viewer ?? seats.find((seat) => seat.taken)?.number;
    const prompt = isWatching(scene, ram) ? 'getting ready' : `press ${scene.label('fire', player)} when ready`;
    label(scene, prompt, 63, COLOR.ink);
  } else if (isHeldUp) label(scene, `waiting for ${givenName(scene, 1, 18) ?? 'p1'}`, 63, COLOR.ink);
  else label(scene, `starting in ${Math.ceil(lobbyTicks / SECOND)}`, 63, COLOR.yellow);
}

function drawCard(scene: Scene, ram: Duel, seat: Seat): void {
  const left = (seat.number - 1) * CARD_WIDTH;
  const middle = left + CARD_WIDTH / 2;
  const isComputer = seat === computerSeat(ram.objects.seats);
  const team = seat.taken || isComputer ? teamOf(seat.number) : UNPAINTED;
  const isShared = offersSeats(scene, ram);
  const person = givenName(scene, seat.number, CARD_LETTERS) ?? `p${seat.number}`;
  const name = isComputer ? 'ai' : scene.viewer === seat.number ? 'you' : person;
  panel(scene, left + 1, 12, CARD_WIDTH - 3, 49, seat.ready ? team.light : seat.taken ? team.dark : COLOR.night);
  if (!isShared && !seat.taken && !isComputer) return;
  label(scene, name, 14, team.light, middle);
  scene.sprite('portrait', left + 5, 22 - (seat.ready && ram.ticks % 20 < 10 ? 1 : 0), { recolor: paintOf(team) });
  if (isShared || scene.viewer === seat.number) {
    label(scene, steeringKeys(scene, seat.number), 36, COLOR.grey, middle);
    label(scene, scene.label('fire', seat.number).slice(0, CARD_LETTERS), 43, COLOR.grey, middle);
  }
  if (seat.ready) label(scene, 'ready', 52, team.light, middle);
  else if (blinkIsOn(ram.ticks) && (seat.taken || isShared))
    label(scene, seat.taken ? 'ready?' : 'join', 52, COLOR.ink, middle);
}

/** Such as `wasd`, or `arrows` on a keyboard, a pad or a screen. A key with a longer name shows its first letter. */
function steeringKeys(scene: Scene, seat: number): string {
  const directions = ['up', 'left', 'down', 'right'];
  const keys = directions.map((action) => scene.label(action, seat));
  return keys.join() === directions.join() ? 'arrows' : keys.map(([letter]) => letter).join('');
}

export function drawWinner(scene: Scene, ram: Duel): void {
  const { winner, computerWon, seats, round, since } = ram.objects;
  const age = ram.ticks - since;
  const team = teamOf(winner!);
  const verdict = winner === scene.viewer ? 'you win!' : `${givenName(scene, winner!, 14) ?? team.name} wins!`;
  if (!computerWon) drawConfetti(scene, age);
  headline(scene, computerWon ? 'the computer wins' : verdict, 4, team.light);
  scene.sprite('portrait', 46, 22 - Math.round(3 * Math.abs(Math.sin(age / 10))), { recolor: paintOf(team) });
  scene.sprite('trophy', 70, 22);
  scene.rect(42, 34, 44, 4, { color: team.dark });
  scene.rect(42, 34, 44, 1, { color: team.light });
  scene.rect(0, 38, screen.width, 34, { color: COLOR.night });
  round.tanks.forEach(({ seat }, place) => {
    const middle = screen.width / 2 + 28 * (place - (round.tanks.length - 1) / 2);
    label(scene, givenName(scene, seat, 6) ?? teamOf(seat).name, 42, teamOf(seat).light, middle);
    scene.sprite('cup', middle - 6, 51, { recolor: paintOf(teamOf(seat)) });
    scene.text(seats[seat - 1]!.wins, middle + 1, 50);
  });
  if (age >= MATCH_OVER_TICKS && blinkIsOn(age - MATCH_OVER_TICKS) && !isWatching(scene, ram))
    label(scene, `${scene.label('fire')} for a rematch`, 62, COLOR.ink);
}

function drawConfetti(scene: Scene, age: number): void {
  for (let piece = 0; piece < 40; piece++) {
    const x = ((piece * 53) % screen.width) + 2 * Math.sin(age / 12 + piece);
    const y = (piece * piece * 7 + age * (0.2 + (piece % 5) / 20)) % 40;
    scene.pixel(x, y, { color: teamOf((piece % 4) + 1).light });
  }
}
