import { render } from 'rcade';
import mothSheet from './moth.png';
import sheet from './sprites.png';

export const screen = { width: 224, height: 144 };

// biome-ignore format: each line is one family of colours
export const palette = [
  '#000000', '#fff4e0', '#120e1c',
  '#d8403a', '#f5842d', '#ffd256', '#6e2334', '#8a5238', '#4a2e2c',
  '#241c30', '#383050', '#5c5478', '#a09cc0',
  '#1e3560', '#3b78c4', '#9be4f0', '#8a4fb0', '#f08ac0',
  '#58c878', '#24584c', '#c8f890',
  '#3a5470',
];

// biome-ignore format: the lines match those of the palette
export const COLOR = {
  white: 1, night: 2,
  red: 3, orange: 4, yellow: 5, wine: 6,
  slate: 10, stone: 11, mist: 12,
  ice: 15, pink: 17,
  green: 18, pine: 19, lime: 20,
};

/** The first player burns orange, and the second green. */
export const FLAMES = [
  { color: COLOR.orange, glow: COLOR.wine, recolor: {} },
  {
    color: COLOR.green,
    glow: COLOR.pine,
    recolor: { [COLOR.red]: COLOR.pine, [COLOR.orange]: COLOR.green, [COLOR.yellow]: COLOR.lime },
  },
];

/** A `recolor` that makes a sprite all white. */
export const FLASH = palette.map((_, index) => (index === 0 ? 0 : COLOR.white));

const cells = render.sheet(sheet, 16, 16);
const wings = render.sheet(mothSheet, 48, 36);

export const sprites = {
  flame: { frames: cells.slice(0, 3), framerate: 10 },
  coal: cells[3]!,
  soot: { frames: cells.slice(4, 6), framerate: 6 },
  gnat: { frames: cells.slice(6, 8), framerate: 15 },
  drip: cells[8]!,
  beetle: { frames: cells.slice(9, 11), framerate: 8 },
  flake: cells[11]!,
  spark: cells[12]!,
  hail: cells[13]!,
  heart: cells[14]!,
  kettle: cells[15]!,
  quick: cells[16]!,
  fork: cells[17]!,
  pierce: cells[18]!,
  bounce: cells[19]!,
  comet: cells[20]!,
  vigour: cells[21]!,
  moth: { frames: [...wings, wings[1]!], framerate: 10 },
};
