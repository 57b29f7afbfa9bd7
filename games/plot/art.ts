import { render } from 'rcade';

/** The first three are the engine's: transparent, ink and paper. */
const COLORS = {
  clear: '#000000',
  ink: '#f4f3ea',
  night: '#0e1630',
  grid: '#19274d',
  axis: '#3d5691',
  label: '#7189c2',
  panel: '#060a1a',
  gold: '#ffd75e',
  amber: '#e08e34',
  red: '#ff6573',
  cyan: '#5fe3ec',
  pink: '#f78fd0',
  green: '#8be56f',
};

type ColorName = keyof typeof COLORS;

export const palette = Object.values(COLORS);

/** Each colour's index in the palette. */
export const COLOR = Object.fromEntries(Object.keys(COLORS).map((name, index) => [name, index])) as Record<
  ColorName,
  number
>;

const lookup = { g: COLOR.gold, a: COLOR.amber, r: COLOR.red, c: COLOR.cyan, x: COLOR.axis };

const LOGO = `
##########.....###.............#####......#############
###########....###...........#########....#############
###xxxxx####...###..........####xxx####...xxxxx###xxxxx
###......###...###..........##xx...xx##........###.....
###......###...###.........###...g...###.......###.....
###.....####...###.........###...g...###.......###.....
###########x...###.........###.gg#gg.###.......###.....
ccccccccccx....ccc.........ccc...g...ccc.......ccc.....
cccxxxxxxx.....ccc.........ccc...g...ccc.......ccc.....
ccc............ccc.........xcc.......ccx.......ccc.....
ccc............ccc..........cccc...cccc........ccc.....
ccc............cccccccccc...xcccccccccx........ccc.....
ccc............cccccccccc....xxcccccxx.........ccc.....
xxx............xxxxxxxxxx......xxxxx...........xxx.....
`;

const TWINKLE = [
  ['..a..', '..g..', 'ag#ga', '..g..', '..a..'],
  ['..g..', '.aga.', 'gg#gg', '.aga.', '..g..'],
];

export const sprites = {
  logo: render.makeSprite(LOGO, { lookup }),
  /** The offset puts a star's centre at the point where it is drawn. */
  star: { frames: TWINKLE.map((art) => render.makeSprite(art, { lookup })), framerate: 3, offset: { x: -2, y: -2 } },
  heart: render.makeSprite(['rr.rr', 'rrrrr', 'rrrrr', '.rrr.', '..r..'], { lookup }),
};
