import { render, type Scene } from 'rcade';
import { COLOR, FLAMES, screen } from './art.js';
import { multiplierOf } from './combat.js';
import { CAPTION, drawRoom } from './draw-room.js';
import { fullHearts } from './hero.js';
import { itemsOf, LAYOUT } from './menus.js';
import { HEARTH, MAPS } from './rooms.js';
import type { Menu, options, Ram, State } from './state.js';

const font = { ...render.fonts.plain, proportional: true };
const MIDDLE = screen.width / 2;
const HEADINGS = { title: 'EMBERS', options: 'Options', pause: 'Paused', lost: 'Gone out', won: 'The end' };

export function draw(scene: Scene<typeof options>, ram: Ram): void {
  const game = ram.objects;
  const menu = game.menus.at(-1) ?? game.heroes.find(({ seat, menu }) => menu && seat === (scene.viewer ?? seat))?.menu;
  const shake = scene.options.shake && !menu ? game.shake : 0;
  scene.camera = { x: Math.round(shake * Math.sin(2.1 * ram.ticks)), y: Math.round(shake * Math.cos(2.7 * ram.ticks)) };
  drawRoom(scene, game);
  scene.camera = { x: 0, y: 0 };
  if (game.mode !== 'title') drawStatus(scene, game);
  // `scene.fade` would cover the menu too.
  scene.rect(0, 0, screen.width, screen.height, { color: COLOR.night, opacity: game.darkness });
  if (menu) drawMenu(scene, ram, menu);
  else if (game.speech) drawSpeech(scene, game.speech);
  else if (!game.isCutscene) drawHints(scene, game);
  if (!menu && game.mode === 'playing' && (scene.viewer || !(game.speech || game.isCutscene)))
    drawJoinPrompt(scene, game);
}

function drawStatus(scene: Scene, game: State): void {
  scene.rect(0, 0, screen.width, 8, { color: COLOR.night });
  for (const { seat, hearts } of game.heroes) {
    for (let index = 0; index < fullHearts(game); index++) {
      const x = seat === 1 ? 6 + 8 * index : screen.width - 5 - 8 * index;
      const lit = { [COLOR.red]: seat === 1 ? COLOR.red : COLOR.green, [COLOR.wine]: FLAMES[seat - 1]!.glow };
      const out = { [COLOR.red]: COLOR.slate, [COLOR.wine]: COLOR.slate, [COLOR.white]: COLOR.slate };
      scene.sprite('heart', x, 4, { origin: 'center', recolor: index < hearts ? lit : out });
    }
  }
  scene.text(game.score, MIDDLE + 6, 2, { origin: 'top-right' });
  if (multiplierOf(game) > 1) scene.text(`x${multiplierOf(game)}`, MIDDLE + 10, 1, { color: COLOR.yellow });

  const moth = game.room.foes.find(({ kind }) => kind === 'moth');
  if (!moth) return;
  scene.rect(31, 137, 162, 6, { color: COLOR.night });
  scene.rect(32, 138, Math.ceil((160 * moth.presence * moth.health) / moth.fullHealth), 4, { color: COLOR.pink });
}

function drawHints(scene: Scene, { room, clock }: State): void {
  if (room.index === HEARTH) {
    scene.text(controlsOf(scene), MIDDLE, 96, { ...CAPTION, linespacing: 3 });
  } else if (clock - room.enteredAt < 120) {
    const opacity = Math.min(1, (120 - clock + room.enteredAt) / 20);
    scene.text(String(MAPS[room.index]!.properties.title), MIDDLE, 40, { ...CAPTION, font, opacity });
  }
  if (room.pickups.some(({ kind }) => kind !== 'heart')) scene.text('Take one', MIDDLE, 40, { ...CAPTION, font });
}

/** Online, only the player who could join is asked to. */
function drawJoinPrompt(scene: Scene, { room, heroes }: State): void {
  const absent = [1, 2].find((seat) => (scene.viewer ?? 2) === seat && heroes.every((hero) => hero.seat !== seat));
  if (absent && (scene.viewer || (room.isOpen && scene.device !== 'touch'))) {
    const style = { origin: absent === 1 ? 'top-left' : 'top-right', color: FLAMES[absent - 1]!.color } as const;
    scene.text(`P${absent}: press ${scene.label('dash', absent)}`, absent === 1 ? 2 : screen.width - 2, 2, style);
  }
}

function controlsOf(scene: Scene): string {
  const dash = `${scene.label('dash')}: slip through danger`;
  if (scene.device !== 'keyboard') return `left stick: move\nright stick: shoot\n${dash}`;
  const keys = ['up', 'left', 'down', 'right'].map((action) => scene.label(action)).join(' ');
  return `${keys}: move\nmouse, or hold ${scene.label('spark')}: shoot\n${dash}`;
}

function drawPanel(scene: Scene, x: number, y: number, width: number, height: number): void {
  scene.rect(x, y, width, height, { color: COLOR.night });
  scene.rect(x + 1, y + 1, width - 2, height - 2, { color: COLOR.stone, fill: false });
}

function drawSpeech(scene: Scene, { speaker, text, shown }: NonNullable<State['speech']>): void {
  drawPanel(scene, 4, 96, screen.width - 8, 44);
  scene.clip = { x: 8, y: 100, width: 36, height: 36 };
  scene.sprite(speaker, 26, speaker === 'moth' ? 128 : 118, { origin: 'center', scale: 2 });
  scene.clip = null;
  scene.text(text, 48, 100, { font, wrap: 168, reveal: shown / text.length });
  if (shown < text.length) return;
  scene.text(`${scene.label('dash')} >`, screen.width - 8, 130, { origin: 'top-right', color: COLOR.yellow });
}

/** The line under a menu's heading. */
function noteOf(scene: Scene, ram: Ram, { name, age, quitters }: Menu): string {
  const { score, heroes, menus, isLongNight } = ram.objects;
  const { saveData } = ram.player(scene.viewer ?? 1);
  // Online, a record is announced only once no rollback can take it away.
  const isRecord = score > 0 && score === saveData.best && scene.confirmedTicks >= ram.ticks - age;
  const result = `score ${score}   ${isRecord ? 'your best!' : `best ${saveData.best}`}`;
  if (quitters) return `${result}\nboth must choose to go back`;
  return {
    title: saveData.best > 0 ? `best ${saveData.best}` : 'for one or two small flames',
    options: 'these have moved to the main menu',
    pause: menus.length === 0 && heroes.some(({ menu }) => !menu) ? 'the game goes on until both pause' : '',
    lost: `${result}\nanother try costs half`,
    won: `${result}\n${isLongNight ? 'you outlasted the long night' : 'the long night is unlocked'}`,
  }[name];
}

function drawMenu(scene: Scene, ram: Ram, menu: Menu): void {
  const { top, rowHeight, width } = LAYOUT;
  const items = itemsOf(ram, menu);
  const left = MIDDLE - width / 2;
  const isTitle = menu.name === 'title';
  const panelTop = 32;
  drawPanel(scene, left, panelTop, width, top + items.length * rowHeight + 4 - panelTop);
  const heading = { font, origin: 'center', color: COLOR.yellow, scale: isTitle ? 3 : 2 } as const;
  scene.text(HEADINGS[menu.name], MIDDLE, 50, { ...heading, shadow: COLOR.red });
  scene.text(noteOf(scene, ram, menu), MIDDLE, 68, { origin: 'center', alignment: 'center', color: COLOR.mist });

  for (const [index, { label }] of items.entries()) {
    const y = top + (index + 0.5) * rowHeight;
    const color = index === menu.cursor ? COLOR.white : COLOR.mist;
    if (index === menu.cursor) {
      scene.rect(left + 3, y - 6, width - 6, 13, { color: COLOR.wine });
      scene.sprite('flame', left + 11, y + 1, { origin: 'center' });
    }
    scene.text(label, MIDDLE, y + 1, { font, color, origin: 'center' });
  }
}
