import { type Animation, type Bitmap, render } from 'rcade';

export const screen = { width: 128, height: 72 };

// biome-ignore format: each line is one family of colours
const COLORS = {
  transparent: '#000000', ink: '#f6f1e3', paper: '#14121f', grey: '#9a9cb4', slate: '#4a4b66', night: '#232238',
  red: '#ff5a5f', darkRed: '#a82a45', blue: '#52c4ff', darkBlue: '#2a66c4',
  green: '#8ae65c', darkGreen: '#2f9650', yellow: '#ffdb4d', darkYellow: '#c4862b',
  orange: '#ff8f33', lava: '#8f1f1f', wood: '#c08a52', darkWood: '#74482e',
  yardFloor: '#282a42', yardCheck: '#30334e', yardWall: '#5d6590', yardEdge: '#8b95c2',
  dunesFloor: '#3d2c2c', dunesCheck: '#4a3632', dunesWall: '#96634e', dunesEdge: '#c9966c',
  gardenFloor: '#1b3032', gardenCheck: '#223d3a', gardenWall: '#3e7569', gardenEdge: '#6bab8a',
  depotFloor: '#2c2140', depotCheck: '#37294e', depotWall: '#70509a', depotEdge: '#a37fcc',
};

export const palette = Object.values(COLORS);

/** Palette indices by name. */
export const COLOR = Object.fromEntries(Object.keys(COLORS).map((name, index) => [name, index])) as Record<
  keyof typeof COLORS,
  number
>;

export interface Team {
  name: string;
  light: number;
  dark: number;
}

const TEAMS: Team[] = [
  { name: 'red', light: COLOR.red, dark: COLOR.darkRed },
  { name: 'blue', light: COLOR.blue, dark: COLOR.darkBlue },
  { name: 'green', light: COLOR.green, dark: COLOR.darkGreen },
  { name: 'gold', light: COLOR.yellow, dark: COLOR.darkYellow },
];

export function teamOf(seat: number): Team {
  return TEAMS[seat - 1]!;
}

/** Team art is drawn in red, and recoloured. */
export function paintOf({ light, dark }: Omit<Team, 'name'>): Record<number, number> {
  return { [COLOR.red]: light, [COLOR.darkRed]: dark };
}

// biome-ignore format: related entries share a line
const lookup = {
  r: COLOR.red, R: COLOR.darkRed, b: COLOR.blue, B: COLOR.darkBlue, y: COLOR.yellow, Y: COLOR.darkYellow,
  g: COLOR.grey, s: COLOR.slate, o: COLOR.orange, w: COLOR.wood, W: COLOR.darkWood,
};

function sprite(art: string | string[]): Bitmap {
  return render.makeSprite(art, { lookup });
}

function animation(framerate: number, ...frames: string[][]): Animation {
  return { frames: frames.map(sprite), framerate };
}

const LOGO = `
###########....####....####..############..####........
rrrrrrrrrrrr...rrrr....rrrr..bbbbbbbbbbbb..bbbb........
rrrrrrrrrrrrr..rrrr....rrrr..bbbbbbbbbbbb..bbbb........
rrrrRRRRRrrrr..rrrr....rrrr..bbbbBBBBBBBB..bbbb........
rrrr.....rrrr..rrrr....rrrr..bbbb..........bbbb........
rrrr.....rrrr..rrrr....rrrr..bbbb#####.....bbbb........
rrrr.....rrrr..rrrr....rrrr..bbbbbbbbb.....bbbb........
rrrr.....rrrr..rrrr....rrrr..bbbbBBBBB.....bbbb........
rrrr.....rrrr..rrrr....rrrr..bbbb..........bbbb........
rrrr#####rrrr..rrrr####rrrr..bbbb########..bbbb########
rrrrrrrrrrrrR..RrrrrrrrrrrR..bbbbbbbbbbbb..bbbbbbbbbbbb
rrrrrrrrrrrRR..RRrrrrrrrrRR..bbbbbbbbbbbb..bbbbbbbbbbbb
RRRRRRRRRRRR....RRRRRRRRRR...BBBBBBBBBBBB..BBBBBBBBBBBB
RRRRRRRRRRR......RRRRRRRR....BBBBBBBBBBBB..BBBBBBBBBBBB
`;

const PORTRAIT = `
.......g.............
.......g.rrrr........
......r#####rr.....gg
.....rrrrrrrrrggggg#g
.....RrrrrrrrRsssssgg
......RRRRRRR........
..r#############rr...
.rrrrrrrrrrrrrrrrrr..
.RRRRRRRRRRRRRRRRRR..
ss_g__g__g__g__g__ss.
s_ggggggggggggggg__s.
.ssssssssssssssssss..
`;

const TROPHY = `
..y#yyyyyyY..
yyy#yyyyyyYYY
y.y#yyyyyyY.Y
y.y#yyyyyyY.Y
.yyy#yyyyYYY.
...yyyyyYY...
....yyyYY....
.....yYY.....
.....yYY.....
...yyyyyYY...
..WwwwwwwwW..
..WWWWWWWWW..
`;

export const sprites = {
  logo: sprite(LOGO),
  portrait: sprite(PORTRAIT),
  trophy: sprite(TROPHY),
  // A hull faces right, or down and right. Quarter turns give the other six ways.
  hull: animation(
    10,
    ['gsgsgsg', 'RRRRRRR', '.rrrrr.', '.rrrrr.', '.rrrrr.', 'RRRRRRR', 'gsgsgsg'],
    ['sgsgsgs', 'RRRRRRR', '.rrrrr.', '.rrrrr.', '.rrrrr.', 'RRRRRRR', 'sgsgsgs'],
  ),
  slantedHull: animation(
    10,
    ['..Rgs..', '.rrRRg.', 'RrrrrRs', 'gRrrrrR', 'sRrrrr.', '.gRrr..', '..sR...'],
    ['..Rsg..', '.rrRRs.', 'RrrrrRg', 'sRrrrrR', 'gRrrrr.', '.sRrr..', '..gR...'],
  ),
  wreck: animation(
    6,
    ['...o...', '..oy...', '.soyo_.', 's_RoRss', '.s_R_s.', 'ss.s_ss'],
    ['..o....', '...yo..', '.soyy_.', 's_RoRss', '.s_R_s.', 'ss.s_ss'],
  ),
  crate: sprite(['wwwW', 'wWwW', 'wwwW', 'WWWW']),
  barrel: sprite(['.oo.', 'oy#o', 'RooR', '.RR.']),
  fan: animation(4, ['y.y.y', 'y.y.y', '.yyy.', '..y..', '..y..'], ['#.#.#', '#.#.#', '.###.', '..#..', '..#..']),
  repair: animation(4, ['.r.r.', 'r#rrr', 'rrrrr', '.rrr.', '..r..'], ['.#.#.', '#####', '#####', '.###.', '..#..']),
  cup: sprite(['rrrrR', 'rrrrR', '.rrR.', '..R..', '.rrR.']),
  pointer: sprite(['#####', '_###_', '._#_.', '.._..']),
};
