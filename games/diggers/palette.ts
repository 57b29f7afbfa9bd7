// biome-ignore format: a row for each family
const COLORS = {
  clear: '#000000', ink: '#fff6e6', paper: '#14111f', slate: '#302b47', grey: '#8b87a3',
  red: '#ff5a5a', orange: '#ff9d45', yellow: '#ffe14d', green: '#7be06b', cyan: '#62dcf5', pink: '#ff8fd0',
  skin: '#ffcfa8', overalls: '#5b9dff', plank: '#e8b872',
  steel: '#707c94', steelLight: '#aab6cc', steelDark: '#474f66',
  grass: '#6cc24a', moss: '#3c8a40', soil: '#8a5a3a', soilDark: '#6b422e', pebble: '#a8774c',
  sand: '#f2c879', dune: '#d19a52', clay: '#a8553a', clayDark: '#843f30',
  frost: '#b5dcf0', rock: '#56699a', rockDark: '#414f7c',
  heather: '#b777d6', basalt: '#5e4470', basaltDark: '#463357',
  night: '#182244', nightHills: '#202f57', dusk: '#38203f', duskHills: '#4a2a4a',
  polar: '#0e2230', polarHills: '#173445', ember: '#24101a', emberHills: '#3a1620',
  cave: '#33252e', water: '#2a62b8', lava: '#d9402a',
};

export const palette = Object.values(COLORS);

/** Each colour's index in the palette. */
export const COLOR = Object.fromEntries(Object.keys(COLORS).map((name, index) => [name, index])) as Record<
  keyof typeof COLORS,
  number
>;

export interface Theme {
  sky: number;
  hills: number;
  sea: number;
  foam: number;
  /** All terrain is painted as a meadow, and recoloured when it is drawn. */
  recolor: Record<number, number>;
}

function ground(grass: number, moss: number, soil: number, soilDark: number): Theme['recolor'] {
  return {
    [COLOR.grass]: grass,
    [COLOR.moss]: moss,
    [COLOR.soil]: soil,
    [COLOR.soilDark]: soilDark,
    [COLOR.pebble]: moss,
  };
}

export const THEMES = {
  meadow: { sky: COLOR.night, hills: COLOR.nightHills, sea: COLOR.water, foam: COLOR.cyan, recolor: {} },
  canyon: {
    sky: COLOR.dusk,
    hills: COLOR.duskHills,
    sea: COLOR.water,
    foam: COLOR.cyan,
    recolor: ground(COLOR.sand, COLOR.dune, COLOR.clay, COLOR.clayDark),
  },
  glacier: {
    sky: COLOR.polar,
    hills: COLOR.polarHills,
    sea: COLOR.water,
    foam: COLOR.frost,
    recolor: ground(COLOR.ink, COLOR.frost, COLOR.rock, COLOR.rockDark),
  },
  volcano: {
    sky: COLOR.ember,
    hills: COLOR.emberHills,
    sea: COLOR.lava,
    foam: COLOR.yellow,
    recolor: ground(COLOR.pink, COLOR.heather, COLOR.basalt, COLOR.basaltDark),
  },
} satisfies Record<string, Theme>;
