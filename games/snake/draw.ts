import { render, type Scene } from 'rcade';
import { type Cell, GAME_OVER_TICKS, type Round, type Snake } from './rules.js';

/** It fits a terminal of 80 by 24. */
export const screen = { width: 64, height: 44 };

const GARDEN = { x: 2, y: 7, width: 60, height: 36 };
const [INK, PAPER, RED, YELLOW, GREEN, DARK_GREEN, GREY, DARK_GREY] = [1, 2, 3, 5, 6, 7, 14, 15];
const lookup = { r: RED, y: YELLOW, g: GREEN, d: DARK_GREEN };

const LOGO = `
.ggggg..gg...gg...ggg...gg..gg..gggggg
gg...gg.ggg..gg..gg.gg..gg.gg...gg....
gg......gggg.gg.gg...gg.gggg....gg....
.ggggg..gg.gggg.gg...gg.ggg.....ggggg.
.....dd.dd..ddd.ddddddd.dddd....dd....
dd...dd.dd...dd.dd...dd.dd.dd...dd....
.ddddd..dd...dd.dd...dd.dd..dd..dddddd
`;

const SLITHER = [
  `
.......ggggg.......ggggg......gggg.......d.
......gdddddg.....gdddddg....ggg_gg.....rrr
ggg..gd.....dg...gd.....dg..gdgggggrr...rrr
.ddggd.......dgggd.......dggd.dddd......rrr
...dd.........ddd.........dd...............
`,
  `
..gggg.......ggg.........gg...gggg.......d.
.gddddg.....gdddg.......gddg.ggg_gg.....rrr
gd....dg...gd...dg.....gd..dgdggggg.....rrr
d......dgggd.....dgggggd....d.dddd......rrr
........ddd.......ddddd....................
`,
];

export const sprites = {
  logo: render.makeSprite(LOGO, { lookup }),
  slither: { frames: SLITHER.map((art) => render.makeSprite(art, { lookup })), framerate: 3 },
};

export function draw(scene: Scene, ram: Snake): void {
  if (ram.objects.mode === 'title') drawTitle(scene, ram);
  else drawRound(scene, ram);
}

function drawTitle(scene: Scene, ram: Snake): void {
  scene.sprite('logo', 13, 4);
  scene.sprite('slither', 10, 14);
  if (ram.ticks % 60 < 45) centred(scene, `press ${scene.label('start')}`, 23, INK);
  centred(scene, `speed ${ram.settings.speed}`, 31, GREY);
  centred(scene, `size ${ram.settings.size}`, 37, GREY);
}

function drawRound(scene: Scene, ram: Snake): void {
  const { mode, since, round } = ram.objects;
  const { best } = ram.saveData;
  scene.text(`score ${round.score}`, 1, -1);
  const record = `hi ${best}`;
  scene.text(record, screen.width - 4 * record.length, -1, { color: best > 0 && best === round.score ? YELLOW : GREY });
  drawGarden(scene, round, mode === 'lost');
  if (mode === 'playing' || ram.ticks - since < GAME_OVER_TICKS) return;
  scene.rect(7, 16, 50, 17, { color: DARK_GREY });
  scene.rect(8, 17, 48, 15, { color: PAPER });
  centred(scene, mode === 'won' ? 'you win!' : 'game over', 18, mode === 'won' ? YELLOW : RED);
  centred(scene, `press ${scene.label('start')}`, 24, INK);
}

function drawGarden(scene: Scene, { columns, rows, body, apple }: Round, dead: boolean): void {
  const size = Math.floor(GARDEN.width / columns);
  const left = GARDEN.x + Math.floor((GARDEN.width - size * columns) / 2);
  const top = GARDEN.y + Math.floor((GARDEN.height - size * rows) / 2);
  scene.rect(left - 1, top - 1, size * columns + 2, size * rows + 2, { color: DARK_GREY });
  scene.rect(left, top, size * columns, size * rows, { color: PAPER });
  // Where there is room, a gap between cells shows which way the coils run.
  const thick = size > 2 ? size - 1 : size;
  const join = (a: Cell, b: Cell, color: number): void => {
    const [x, y] = [left + size * Math.min(a.x, b.x), top + size * Math.min(a.y, b.y)];
    scene.rect(x, y, size * Math.abs(a.x - b.x) + thick, size * Math.abs(a.y - b.y) + thick, { color });
  };
  if (apple) join(apple, apple, RED);
  for (let index = body.length - 1; index > 0; index--) {
    join(body[index]!, body[index - 1]!, dead ? GREY : index % 3 === 0 ? DARK_GREEN : GREEN);
  }
  join(body[0]!, body[0]!, dead ? RED : YELLOW);
}

function centred(scene: Scene, text: string, y: number, color: number): void {
  scene.text(text, screen.width / 2 - 2 * text.length, y, { color });
}
