import type { Bitmap, Scene } from 'rcade';
import { type Attempt, levelOf } from './attempt.js';
import { FIELD_BOTTOM, FIELD_TOP, screen, WATERLINE } from './layout.js';
import { LEVELS } from './levels.js';
import { COLOR, type Theme } from './palette.js';
import { locate, makeTerrain, speckle } from './terrain.js';
import { HEIGHT, isFloating, type Skill, type Walker } from './walker.js';

export const SKILL_COLORS: Record<Skill, number> = {
  dig: COLOR.green,
  bash: COLOR.orange,
  build: COLOR.cyan,
  block: COLOR.red,
  float: COLOR.pink,
};

/** Each level's uncut shape, in shadow. It shows through tunnels, so that a hill does not seem to hang in the air. */
const BACK_WALLS: Bitmap[] = LEVELS.map(({ map }) => {
  const terrain = makeTerrain(map);
  return { ...terrain, pixels: terrain.pixels.map((color) => color && COLOR.cave) };
});

export function drawField(scene: Scene, attempt: Attempt, ticks: number): void {
  const { map, theme } = levelOf(attempt);
  const [start, home] = [locate(map, 'S'), locate(map, 'H')];
  drawSky(scene, theme, ticks);
  drawSea(scene, theme, ticks);
  scene.rect(start.x - 2, FIELD_TOP, 5, start.y - 7 - FIELD_TOP, { color: COLOR.steelDark });
  scene.sprite(BACK_WALLS[attempt.number - 1]!, 0, 0);
  scene.sprite(attempt.terrain, 0, 0, { recolor: theme.recolor });
  scene.sprite('home', home.x - 6, home.y - 9);
  // Walkers with a skill are drawn in front, or a crowd would hide them.
  for (const walker of attempt.walkers) if (!skillShown(walker)) drawWalker(scene, walker, ticks);
  for (const walker of attempt.walkers) if (skillShown(walker)) drawWalker(scene, walker, ticks);
  scene.sprite('chute', start.x - 4, start.y - 7);
}

export function drawSky(scene: Scene, theme: Theme, ticks: number): void {
  scene.background = theme.sky;
  for (let x = 0; x < screen.width; x++) {
    const twinkles = (ticks + 7 * x) % 90 < 8;
    if (speckle(x, 0) < 18) scene.pixel(x, speckle(x, 1) / 2, { color: twinkles ? COLOR.ink : COLOR.steelDark });
    const ridge = Math.round(46 + 7 * Math.sin(x / 13 + theme.sky) + 3 * Math.sin(x / 5));
    scene.rect(x, ridge, 1, screen.height - ridge, { color: theme.hills });
  }
}

function drawSea(scene: Scene, theme: Theme, ticks: number): void {
  scene.rect(0, WATERLINE, screen.width, FIELD_BOTTOM - WATERLINE, { color: theme.sea });
  for (let x = (Math.floor(ticks / 3) % 8) - 8; x < screen.width; x += 8) {
    scene.rect(x, WATERLINE, 3, 1, { color: theme.foam });
  }
}

function drawWalker(scene: Scene, walker: Walker, ticks: number): void {
  const skill = skillShown(walker);
  const rise = walker.job === 'dead' ? walker.age : 0;
  const top = walker.y + 1 - HEIGHT - rise;
  if (isFloating(walker)) scene.sprite('balloon', walker.x - 2, top - 6);
  scene.sprite(walker.job, walker.x - 3, top, {
    flipX: walker.facing < 0,
    since: ticks - walker.age,
    recolor: skill ? { [COLOR.overalls]: SKILL_COLORS[skill], [COLOR.yellow]: SKILL_COLORS[skill] } : {},
  });
}

/** A walker wears the colour of its skill's button. */
function skillShown({ job, hasPick, hasBalloon }: Walker): Skill | null {
  if (job !== 'walk' && job !== 'fall' && job !== 'dead') return job;
  if (hasPick) return 'bash';
  return hasBalloon ? 'float' : null;
}
