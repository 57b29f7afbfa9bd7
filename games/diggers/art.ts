import { type Animation, type Bitmap, render } from 'rcade';
import { COLOR } from './palette.js';
import { makeTerrain } from './terrain.js';

const lookup = {
  y: COLOR.yellow,
  f: COLOR.skin,
  b: COLOR.overalls,
  r: COLOR.red,
  c: COLOR.clayDark,
  o: COLOR.orange,
  p: COLOR.pink,
  w: COLOR.plank,
  s: COLOR.steel,
  l: COLOR.steelLight,
  d: COLOR.steelDark,
};

function still(rows: string[]): Bitmap {
  return render.makeSprite(rows, { lookup });
}

/** Each row holds the frames side by side, with a space between them. */
function animation(framerate: number, rows: string[]): Animation {
  const cells = rows.map((row) => row.split(' '));
  return { framerate, frames: cells[0]!.map((_, frame) => still(cells.map((row) => row[frame]!))) };
}

/** A walker has a sprite for each job. It faces right, in the middle of seven columns so that it flips in place. */
// biome-ignore format: pixel art
export const sprites = {
  // The dark line down its back keeps a crowd from melting into one stripe.
  walk: animation(8, [
    '._yy... ._yy...',
    '._yyy.. ._yyy..',
    '._ff... ._ff...',
    '._bb... ._bb...',
    '..b.b.. ...b...',
  ]),
  fall: animation(8, [
    '...y... .f.y.f.',
    '.fyyyf. ..yyy..',
    '...f... ...f...',
    '..bbb.. ..bbb..',
    '..b.b.. .b...b.',
  ]),
  dig: animation(8, [
    '..yy... w......',
    '..yyy.. ..yy..w',
    '..ff.l. ..yyy..',
    '..bbfl. ..ffl..',
    '..b.b.. ..bbl..',
  ]),
  bash: animation(8, [
    '.yy.ll. ..yy...',
    '.yyyw.l ..yyyl.',
    '.fff... ..ff..l',
    '..bb... ..bbfwl',
    '..b.b.. .b..b..',
  ]),
  build: animation(4, [
    '..yy... .......',
    '..yyy.. ...yy..',
    '..ffwww ...yyy.',
    '..bb... ..bff..',
    '..b.b.. ..b.www',
  ]),
  block: animation(2, [
    '...y... ...y...',
    '..yyy.. f.yyy.f',
    'f..f..f .b.f.b.',
    '.bbbbb. ..bbb..',
    '..b.b.. ..b.b..',
  ]),
  dead: animation(4, [
    '..###.. ..###..',
    '.#_#_#. .#_#_#.',
    '.#####. .#####.',
    '.#####. .#####.',
    '.#.#.#. ..#.#..',
  ]),
  balloon: still([
    '.ppp.',
    'p#ppp',
    'ppppp',
    '.ppp.',
    '..l..',
    '..l..',
  ]),
  chute: still([
    'lllllllll',
    '.sssssdd.',
    '..sssdd..',
    '.y_y_y_y.',
  ]),
  home: animation(3, [
    '........l.... .........l...',
    '.....rrr.d... .....rrr.d...',
    '...rrrrrrd... ...rrrrrrd...',
    '.rrrrrrrrrrr. .rrrrrrrrrrr.',
    'ccccccccccccc ccccccccccccc',
    '.wwww___wwww. .wwww___wwww.',
    '.w#w__y__w#w. .w#w__o__w#w.',
    '.www_____www. .www_____www.',
    '.www_____www. .www_____www.',
    '.www_____www. .www_____www.',
  ]),
  arrow: still([
    '#.',
    '##',
    '#.',
  ]),
  crosshair: still([
    '...#...',
    '...#...',
    '.......',
    '##...##',
    '.......',
    '...#...',
    '...#...',
  ]),
  // The name is dug out of the same earth as the levels.
  logo: makeTerrain([
    '...###>.###.<###.<###.####.###>.<###',
    '...#..#..#..#....#....#....#..#.#...',
    '...#..#..#..#.##.#.##.###..###..####',
    '...#..#..#..#..#.#..#.#....#.#>....#',
    '...###..###.####.####.####.#..#.####',
  ]),
};
