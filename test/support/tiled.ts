import { execFileSync } from 'node:child_process';
import { decode } from 'fast-png';
import { pngOf } from './art.js';

/** Every pixel of it has another colour, so that any wrong flip or offset shows. `blue` tells pictures apart. */
export function gradient(width, height, blue = 99) {
  return pngOf(width, height, (x, y) => [15 + 20 * x, 15 + 20 * y, blue, (x + y) % 7 === 6 ? 0 : 255]);
}

/** A map of 4×3 cells, each 4 pixels square, unless `attributes` says otherwise. */
export function tmx(content, attributes = {}) {
  const all = { orientation: 'orthogonal', width: 4, height: 3, tilewidth: 4, tileheight: 4, ...attributes };
  const listed = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" ${listed.join(' ')}>\n${content}\n</map>\n`;
}

/** A layer of the default map, with these tiles in its first cells. */
export function tileLayer(name, tiles, attributes = '') {
  const cells = Array.from({ length: 12 }, (_, at) => tiles[at] ?? 0);
  return `<layer name="${name}" width="4" height="3" ${attributes}><data encoding="csv">\n${cells}\n</data></layer>`;
}

/** A tileset that is cut from `sheet.png`, embedded in its map. */
export function sheetTileset(content = '', attributes = 'tilewidth="4" tileheight="4"') {
  return `<tileset firstgid="1" name="sheet" ${attributes}><image source="sheet.png"/>${content}</tileset>`;
}

/** A tile's number with Tiled's flip bits: 4 flips it across, 2 down, and 1 over its diagonal. */
export const flipped = (tile, bits) => tile + bits * 2 ** 29;

export function runTiled(folder, program, ...args) {
  const env = { ...folder.env, QT_QPA_PLATFORM: 'offscreen', HOME: folder.root, XDG_RUNTIME_DIR: folder.root };
  execFileSync(program, args, { cwd: folder.root, env, stdio: 'pipe' });
}

/** What Tiled draws for a map: its size, and `#rrggbb` or null for each pixel. */
export function rasterize(folder, name, ...options) {
  runTiled(folder, 'tmxrasterizer', '--no-smoothing', ...options, name, 'expected.png');
  const { width, height, data } = decode(folder.bytes('expected.png'));
  const colorAt = (_, at) =>
    data[4 * at + 3] ? `#${Buffer.from(data.subarray(4 * at, 4 * at + 3)).toString('hex')}` : null;
  return { screen: { width, height }, colors: Array.from({ length: width * height }, colorAt) };
}
