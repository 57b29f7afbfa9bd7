import { render, type Scene } from 'rcade';
import { COLOR } from './art.js';
import { type Formula, valueAt } from './formula.js';
import { columnOf, drawAxes, drawCurve, drawGrid, PAPER, rowOf, type Shape } from './graph.js';
import { catches, ROUNDS, type Star } from './puzzles.js';
import { FLIGHT_TICKS, GAME_OVER_TICKS, HURRY_SECONDS, type Plot, TICKS_A_SECOND, ticksSincePassing } from './rules.js';

export const screen = { width: 128, height: 72 };

const { small, plain } = render.fonts;
const PROMPT = { x: 14, y: PAPER.y + PAPER.height, width: 108 };
const CURVE_COLORS = [COLOR.cyan, COLOR.pink, COLOR.green];
const BURST_TICKS = 15;

export function draw(scene: Scene, ram: Plot): void {
  const { mode } = ram.objects;
  scene.background = COLOR.panel;
  scene.clip = PAPER;
  scene.rect(PAPER.x, PAPER.y, PAPER.width, PAPER.height, { color: COLOR.night });
  drawGrid(scene);
  if (mode === 'title') drawTitle(scene, ram);
  else if (mode === 'won') drawVictory(scene, ram);
  else drawGraph(scene, ram);
  scene.clip = null;
  drawHeading(scene, ram);
  drawPrompt(scene, ram);
}

function drawTitle(scene: Scene, ram: Plot): void {
  drawWaves(scene, ram);
  scene.sprite('logo', 37, 12);
  if (ram.ticks % 60 < 45) centred(scene, 'press enter to play', 54, COLOR.ink);
}

function drawVictory(scene: Scene, ram: Plot): void {
  drawWaves(scene, ram);
  centred(scene, 'Q.E.D. You win!', 11, COLOR.gold, plain);
  centred(scene, `misses: ${ram.settings.tries - ram.objects.triesLeft}`, 22, COLOR.ink);
}

/** Two rolling waves, with stars riding on the nearer. */
function drawWaves(scene: Scene, ram: Plot): void {
  const { zoom } = ram.objects;
  const phase = ram.ticks / 30;
  const near: Shape = (x) => Math.sin(x * 0.8 - phase) - 1;
  drawCurve(scene, (x) => 0.6 * Math.sin(x * 1.2 + phase) - 1, zoom, COLOR.axis);
  drawCurve(scene, near, zoom, COLOR.cyan);
  for (const x of [-6, -3, 0, 3, 6]) scene.sprite('star', columnOf(x, zoom), rowOf(near(x), zoom));
}

function drawGraph(scene: Scene, ram: Plot): void {
  const { mode, curves, prompt, puzzle, shot, zoom } = ram.objects;
  drawAxes(scene, zoom);
  for (const { formula, since, number } of [...curves].reverse()) {
    const missed = mode === 'playing' && !shot;
    const color = missed ? COLOR.axis : CURVE_COLORS[mode === 'free' ? number % CURVE_COLORS.length : 0]!;
    const share = (ram.ticks - since) / FLIGHT_TICKS;
    if (share < 1) drawCurve(scene, shapeOf(formula), zoom, COLOR.axis);
    drawCurve(scene, shapeOf(formula), zoom, color, share);
  }
  if (prompt.sketch) drawCurve(scene, shapeOf(prompt.sketch), zoom, COLOR.ink);
  if (mode !== 'free') for (const star of puzzle.stars) drawStar(scene, ram, star);
  if (mode === 'playing' && ram.settings.seconds > 0) drawClock(scene, ram);
}

function drawStar(scene: Scene, ram: Plot, star: Star): void {
  const { shot, zoom } = ram.objects;
  const [column, row] = [columnOf(star.x, zoom), rowOf(star.y, zoom)];
  const age = shot ? ticksSincePassing(shot, star.x, ram.ticks) : -1;
  if (!shot || age < 0) {
    scene.sprite('star', column, row);
    return;
  }
  const caught = catches(shot.formula, star);
  const color = caught ? COLOR.green : COLOR.red;
  scene.sprite('star', column, row, { recolor: { [COLOR.gold]: color, [COLOR.amber]: color } });
  if (caught && age < BURST_TICKS) scene.circle(column, row, 3 + age / 3, { color: COLOR.gold, fill: false });
}

function drawClock(scene: Scene, ram: Plot): void {
  const { seconds } = ram.settings;
  const secondsLeft = seconds - ram.objects.clock / TICKS_A_SECOND;
  const color = secondsLeft <= HURRY_SECONDS ? COLOR.red : COLOR.label;
  scene.rect(0, PROMPT.y - 1, Math.ceil((screen.width * secondsLeft) / seconds), 1, { color });
}

function drawHeading(scene: Scene, ram: Plot): void {
  const { mode, since, notice, round, triesLeft } = ram.objects;
  if (mode === 'title') centred(scene, 'one curve through every star', 0, COLOR.label);
  else if (mode === 'won' || mode === 'lost') {
    if (mode === 'lost') scene.text('game over', 1, 0, { color: COLOR.red });
    if (ram.ticks - since >= GAME_OVER_TICKS) flushRight(scene, 'enter: play again', COLOR.ink);
  } else if (notice) scene.text(notice, 1, 0, { color: COLOR.red });
  else if (mode === 'free') {
    scene.text('free mode', 1, 0, { color: COLOR.cyan });
    flushRight(scene, 'type play for stars', COLOR.label);
  } else {
    scene.text(`${round + 1}/${ROUNDS.length}`, 1, 0, { color: COLOR.gold });
    scene.text(ROUNDS[round]!.name, 17, 0);
  }
  if (mode !== 'playing') return;
  scene.sprite('heart', screen.width - 11, 1);
  flushRight(scene, String(triesLeft), COLOR.ink);
}

function drawPrompt(scene: Scene, ram: Plot): void {
  const { mode, prompt, puzzle, shot } = ram.objects;
  scene.text('y=', 1, PROMPT.y, { font: plain, color: COLOR.gold });
  if (mode === 'lost') drawLine(scene, puzzle.answer, COLOR.cyan);
  else if (shot && prompt.line === '') drawLine(scene, prompt.history[0] ?? '', COLOR.cyan);
  else {
    const end = drawLine(scene, prompt.line, COLOR.ink);
    if (ram.ticks % 40 < 26) scene.rect(end, PROMPT.y + 1, 1, 8, { color: COLOR.gold });
    if (prompt.line === '') scene.text(suggestion(ram), end + 3, PROMPT.y + 2, { color: COLOR.label });
  }
}

/** Returns the column after the line. A long line is set smaller, and a longer one still shows its end. */
function drawLine(scene: Scene, line: string, color: number): number {
  // The prompt shows a `y=` already.
  const letters = [...line.replace(/^\s*y\s*=/i, '')];
  const font = letters.length * (plain.width + plain.kerning) <= PROMPT.width ? plain : small;
  const pitch = font.width + font.kerning;
  const shown = letters.slice(-Math.floor(PROMPT.width / pitch));
  scene.text(shown.join(''), PROMPT.x, PROMPT.y + (font === small ? 2 : 0), { font, color });
  return PROMPT.x + shown.length * pitch;
}

function suggestion(ram: Plot): string {
  const { mode, round, curves } = ram.objects;
  if (mode === 'playing') return `something like ${ROUNDS[round]!.hint}`;
  if (mode !== 'free') return 'or type any formula';
  return curves.length > 0 ? 'arrows: history and zoom' : 'try 3sin(x)/x';
}

function shapeOf(formula: Formula): Shape {
  return (x) => valueAt(formula, x);
}

function centred(scene: Scene, text: string, y: number, color: number, font = small): void {
  scene.text(text, (screen.width - text.length * (font.width + font.kerning)) / 2, y, { font, color });
}

function flushRight(scene: Scene, text: string, color: number): void {
  scene.text(text, screen.width - 4 * text.length, 0, { color });
}
