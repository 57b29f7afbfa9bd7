import type { Scene } from 'rcade';
import { levelOf } from './attempt.js';
import { target } from './controls.js';
import { drawField, drawSky, SKILL_COLORS } from './draw-field.js';
import { BUTTON_WIDTH, FIELD_BOTTOM, FIELD_TOP, screen } from './layout.js';
import { COLOR, THEMES } from './palette.js';
import { type Diggers, framerate, type State, trouble } from './rules.js';
import { SKILLS } from './walker.js';

const LETTER_WIDTH = 4;

export function draw(scene: Scene, { objects: state, ticks }: Diggers): void {
  if (state.mode === 'title' || state.mode === 'won') {
    drawPoster(scene, state, ticks);
    return;
  }
  drawField(scene, state.attempt, ticks);
  drawStatus(scene, state, ticks);
  drawButtons(scene, state);
  if (state.mode === 'cleared') {
    const { saved } = state.attempt;
    drawCard(scene, `${saved} of ${levelOf(state.attempt).walkers} are home!`, COLOR.green, [press(scene)]);
  } else if (state.mode === 'lost') {
    drawCard(scene, trouble(state)!, COLOR.red, [`${rewind(scene)} to rewind`, `or ${press(scene)} to retry`]);
  } else drawCursor(scene, state);
}

function press(scene: Scene): string {
  return `press ${scene.label('use')}`;
}

/** Rewind is the engine's control, and not one of the game's actions, so it has no label. */
function rewind(scene: Scene): string {
  return scene.device === 'keyboard' ? 'hold r' : 'use the menu';
}

/** The title and the win screen. A row of walkers under the name walks on the first, and jumps on the second. */
function drawPoster(scene: Scene, { mode, rescued }: State, ticks: number): void {
  const won = mode === 'won';
  drawSky(scene, won ? THEMES.canyon : THEMES.meadow, ticks);
  scene.sprite('logo', 0, 4);
  scene.rect(0, 73, screen.width, 7, { color: COLOR.soilDark });
  scene.rect(0, 73, screen.width, 2, { color: COLOR.moss });
  scene.rect(0, 73, screen.width, 1, { color: COLOR.grass });
  for (let x = -14; x < 132; x += 14) {
    if (won) scene.sprite('block', x + 3, 68 - 5 * Math.abs(Math.sin(ticks / 4 + x)), { since: -x - 14 });
    else scene.sprite('walk', x + (ticks % 14), 68);
  }
  scene.sprite('home', 136, 63);
  scene.sprite('dig', 17, 7);
  scene.sprite('block', 97, 7);
  scene.sprite('balloon', 149, 24 + Math.round(2 * Math.sin(ticks / 6)));
  scene.sprite('fall', 148, 30 + Math.round(2 * Math.sin(ticks / 6)));
  centred(scene, won ? 'you win!' : 'get the crew home', 36, COLOR.yellow);
  centred(scene, won ? `${rescued} walkers are home for tea` : 'any mistake can be rewound', 43, COLOR.frost);
  if (ticks % 15 < 11) centred(scene, press(scene), 53, COLOR.ink);
}

function drawStatus(scene: Scene, state: State, ticks: number): void {
  const { number, saved, ticks: elapsed } = state.attempt;
  const { name, walkers, needed, ticksAllowed } = levelOf(state.attempt);
  const warning = state.mode === 'playing' && trouble(state);
  scene.rect(0, 0, screen.width, FIELD_TOP, { color: COLOR.paper });
  if (warning)
    scene.text(`${warning}: ${scene.device === 'keyboard' ? 'hold r' : 'rewind'}`, 1, 0, {
      color: ticks % 10 < 5 ? COLOR.red : COLOR.orange,
    });
  else scene.text(`${number} ${name}`, 1, 0);
  if (state.mode === 'briefing') {
    flushRight(scene, `save ${needed} of ${walkers}`, screen.width, COLOR.yellow);
    scene.rect(36, 63, 87, 7, { color: COLOR.paper });
    centred(scene, `${press(scene)} to begin`, 63, ticks % 15 < 11 ? COLOR.ink : COLOR.grey);
    return;
  }
  const seconds = Math.ceil((ticksAllowed - elapsed) / framerate);
  const count = `${warning ? '' : 'home '}${saved}/${needed}`;
  flushRight(scene, count, 138, saved >= needed ? COLOR.green : COLOR.yellow);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  flushRight(scene, clock, screen.width, seconds <= 10 ? COLOR.red : COLOR.grey);
}

function drawButtons(scene: Scene, { attempt, cursor }: State): void {
  scene.rect(0, FIELD_BOTTOM, screen.width, screen.height - FIELD_BOTTOM, { color: COLOR.paper });
  for (const [index, skill] of SKILLS.entries()) {
    const [x, y] = [index * BUTTON_WIDTH, FIELD_BOTTOM + 1];
    const count = attempt.skills[skill];
    const color = count > 0 ? SKILL_COLORS[skill] : COLOR.steel;
    const chosen = skill === cursor.skill;
    scene.rect(x, y, BUTTON_WIDTH - 1, 7, { color: chosen ? color : COLOR.slate });
    scene.text(skill, x + 2, y, { color: chosen ? COLOR.paper : color });
    scene.text(count || '-', x + 26, y, { color: chosen ? COLOR.paper : count > 0 ? COLOR.ink : color });
  }
}

function drawCursor(scene: Scene, { attempt, cursor }: State): void {
  const walker = target(cursor, attempt);
  scene.sprite('crosshair', cursor.x - 3, cursor.y - 3, { recolor: walker ? { [COLOR.ink]: COLOR.grey } : {} });
  if (!walker) return;
  scene.rect(walker.x - 3, walker.y - 6, 7, 9, { color: SKILL_COLORS[cursor.skill], fill: false });
  // In a crowd, only this shows which way the chosen one is going.
  scene.sprite('arrow', walker.x + (walker.facing > 0 ? 4 : -5), walker.y - 3, { flipX: walker.facing < 0 });
}

function drawCard(scene: Scene, heading: string, color: number, lines: string[]): void {
  const height = 13 + 7 * lines.length;
  scene.rect(30, 20, 100, height, { color: COLOR.paper });
  scene.rect(30, 20, 100, height, { color, fill: false });
  centred(scene, heading, 22, color);
  for (const [index, line] of lines.entries()) centred(scene, line, 30 + 7 * index, COLOR.ink);
}

function centred(scene: Scene, text: string, y: number, color: number): void {
  scene.text(text, (screen.width - LETTER_WIDTH * text.length) / 2, y, { color });
}

function flushRight(scene: Scene, text: string, right: number, color: number): void {
  scene.text(text, right - LETTER_WIDTH * text.length, 0, { color });
}
