import type { Scene } from 'rcade';
import { ARENAS } from './arenas.js';
import { COLOR, paintOf, screen, teamOf } from './art.js';
import { drawArena } from './draw-arena.js';
import { drawLobby, drawTitle, drawWinner } from './draw-menus.js';
import { blinkIsOn, givenName, headline, label, offersSeats, panel } from './labels.js';
import { LAVA_STARTS } from './round.js';
import { COUNTDOWN_BEAT } from './rules.js';
import { SECOND, type Seat } from './setup.js';
import type { Duel } from './state.js';

const SCORE_WIDTH = screen.width / 4;
/** The last explosion gets a moment before a banner covers it. */
const BANNER_DELAY = 30;

export function draw(scene: Scene, ram: Duel): void {
  const { mode, seats } = ram.objects;
  if (mode === 'title') drawTitle(scene, ram);
  else if (mode === 'lobby') drawLobby(scene, ram);
  else if (mode === 'matchOver') drawWinner(scene, ram);
  else {
    drawArena(scene, ram);
    for (const seat of seats) drawScore(scene, ram, seat);
    drawNews(scene, ram);
  }
}

function drawScore(scene: Scene, ram: Duel, seat: Seat): void {
  const left = (seat.number - 1) * SCORE_WIDTH;
  const tank = ram.objects.round.tanks.find((tank) => tank.seat === seat.number);
  const { light, dark } = teamOf(seat.number);
  scene.rect(left, 0, SCORE_WIDTH, 8, { color: COLOR.paper });
  if (scene.viewer === seat.number) scene.rect(left + 1, 7, SCORE_WIDTH - 3, 1);
  if (!tank) {
    const text = seat.taken ? 'up next' : offersSeats(scene, ram) ? 'open' : '';
    label(scene, text, 0, seat.taken ? light : COLOR.slate, left + SCORE_WIDTH / 2);
    return;
  }
  scene.text(seat.taken ? `p${seat.number}` : 'ai', left + 1, 0, { color: light });
  const pitch = ram.settings.armour > 3 ? 2 : 3;
  for (let plate = 0; plate < ram.settings.armour; plate++) {
    const x = left + 10 + plate * pitch;
    scene.rect(x, 1, pitch - 1, 5, { color: plate < tank.armour ? dark : COLOR.night });
    if (plate < tank.armour) scene.rect(x, 1, pitch - 1, 4, { color: light });
  }
  scene.sprite('cup', left + 20, 1, { recolor: paintOf({ light, dark }) });
  scene.text(seat.wins, left + 26, 0);
}

function drawNews(scene: Scene, ram: Duel): void {
  const { mode, since, round, winner, seats } = ram.objects;
  const age = ram.ticks - since;
  if (mode === 'countdown') {
    drawBanner(scene, String(3 - Math.floor(age / COUNTDOWN_BEAT)), ARENAS[round.arena]!.name, COLOR.ink);
  } else if (mode === 'fight') {
    const lavaAge = round.age - LAVA_STARTS;
    if (lavaAge < 0 || lavaAge > 2 * SECOND || !blinkIsOn(2 * lavaAge)) return;
    panel(scene, 50, 8, 27, 9, COLOR.orange);
    label(scene, 'lava!', 9, COLOR.orange);
  } else if (age >= BANNER_DELAY && scene.confirmedTicks > since) {
    // Online, the banner waits until no rollback can undo the last hit.
    if (winner === null) drawBanner(scene, 'draw', 'no survivors', COLOR.grey);
    else {
      const { name, light } = teamOf(winner);
      drawBanner(
        scene,
        givenName(scene, winner, 8) ?? name,
        `wins ${seats[winner - 1]!.wins} of ${ram.settings.wins}`,
        light,
      );
    }
  }
}

function drawBanner(scene: Scene, title: string, detail: string, color: number): void {
  panel(scene, 36, 29, 55, 21, color);
  headline(scene, title, 31, color);
  label(scene, detail, 41, COLOR.grey);
}
