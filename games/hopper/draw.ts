import type { Scene } from 'rcade';
import { COLOR, sprites } from './art.js';
import { screen } from './camera.js';
import { drawBackdrop, drawStage } from './draw-stage.js';
import { LEVELS } from './levels.js';
import { GAME_OVER_TICKS, PAUSE_TICKS } from './rules.js';
import type { Hopper } from './state.js';

const LETTER_WIDTH = 4;
const TICKS_A_SECOND = 60;
const BANNER_TICKS = 90;
const CURTAIN_TICKS = 12;
/** The first tile of the sheet. */
const GRASS = LEVELS[0]!.tileset[0]!;

export function draw(scene: Scene, ram: Hopper): void {
  const { mode, since, stage } = ram.objects;
  const age = ram.ticks - since;
  if (mode === 'title') {
    drawTitle(scene, ram, age);
    return;
  }
  drawStage(scene, ram);
  drawStatus(scene, ram);
  if (mode === 'playing' && age < BANNER_TICKS)
    centred(scene, `${stage.index + 1}: ${LEVELS[stage.index]!.title}`, 14, COLOR.ink);
  if (mode === 'cleared') centred(scene, 'well hopped!', 14, COLOR.yellow);
  if (mode === 'lost' || mode === 'won') drawResult(scene, ram, age);
  // The curtain closes at the end of a pause and opens on what follows, which hides the camera's jump.
  drawCurtain(scene, mode === 'hurt' || mode === 'cleared' ? PAUSE_TICKS - age : age);
}

function drawTitle(scene: Scene, ram: Hopper, age: number): void {
  scene.camera = { x: age, y: 16 };
  drawBackdrop(scene, LEVELS[0]!);
  scene.camera = { x: 0, y: 0 };
  for (let x = -(age % 8); x < screen.width; x += 8) scene.sprite(GRASS, x, 64);
  const hop = Math.sin(age / 10);
  if (hop > 0) scene.sprite(Math.cos(age / 10) > 0 ? 'rise' : 'fall', 14, 56 - 12 * hop);
  else scene.sprite('run', 14, 56);
  scene.sprite('logo', (screen.width - sprites.logo.width) / 2, 5);
  centred(scene, 'find the way home', 29, COLOR.ink);
  const { best, bestTicks } = ram.saveData;
  const time = bestTicks > 0 ? `, ${(bestTicks / TICKS_A_SECOND).toFixed(1)} s` : '';
  if (best > 0) centred(scene, `best: ${best} carrots${time}`, 39, COLOR.orange);
  if (age % 60 < 45) centred(scene, `press ${scene.label('start')}`, 50, COLOR.yellow);
}

function drawStatus(scene: Scene, ram: Hopper): void {
  const { lives, carrots } = ram.objects;
  for (let life = 0; life < lives; life++) {
    scene.sprite('heart', 2 + 8 * life, 3, { recolor: { [COLOR.red]: COLOR.paper } });
    scene.sprite('heart', 2 + 8 * life, 2);
  }
  scene.sprite('carrot', screen.width - 20, 1);
  outlined(scene, String(carrots).padStart(2, '0'), screen.width - 10, 2, COLOR.ink);
}

function drawResult(scene: Scene, ram: Hopper, age: number): void {
  const { mode, carrots, ticksPlayed } = ram.objects;
  const total = LEVELS.slice(ram.settings.level - 1).reduce((sum, level) => sum + level.carrots, 0);
  const color = mode === 'won' ? COLOR.yellow : COLOR.red;
  scene.rect(33, 15, 62, 38, { color: COLOR.paper });
  scene.rect(34, 16, 60, 36, { color, fill: false });
  centred(scene, mode === 'won' ? 'home at last!' : 'game over', 18, color);
  centred(scene, `carrots ${carrots}/${total}`, 27, COLOR.orange);
  centred(scene, `time ${(ticksPlayed / TICKS_A_SECOND).toFixed(1)}`, 34, COLOR.grey);
  if (age >= GAME_OVER_TICKS) centred(scene, `press ${scene.label('start')}`, 43, COLOR.ink);
}

function drawCurtain(scene: Scene, ticksFromShut: number): void {
  const height = Math.ceil((screen.height / 2) * (1 - ticksFromShut / CURTAIN_TICKS));
  if (height <= 0) return;
  for (const y of [0, screen.height - height]) scene.rect(0, y, screen.width, height, { color: COLOR.paper });
}

function centred(scene: Scene, text: string, y: number, color: number): void {
  outlined(scene, text, (screen.width - LETTER_WIDTH * text.length) / 2, y, color);
}

/** A dark edge keeps text readable over any backdrop. */
function outlined(scene: Scene, text: string, x: number, y: number, color: number): void {
  for (const dx of [-1, 0, 1]) for (const dy of [-1, 0, 1]) scene.text(text, x + dx, y + dy, { color: COLOR.paper });
  scene.text(text, x, y, { color });
}
