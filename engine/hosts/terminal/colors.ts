import type { WriteStream } from 'node:tty';
import { channelsOf } from '../../render/palette/palette.js';

/** Terminals that show 24-bit colour, by their TERM. Node knows them only by COLORTERM, which ssh and sudo drop. */
const TRUE_COLOR = /^(xterm-(kitty|ghostty)|alacritty|foot|wezterm|contour)|-direct$/;

/** In bits: 1, 4, 8 or 24. */
export function colorDepthOf(output: Pick<WriteStream, 'getColorDepth'>, env: NodeJS.ProcessEnv): number {
  // Node takes a set CI variable to mean no colour, even on a real terminal.
  const { CI: _, ...environment } = env;
  const depth = output.getColorDepth(environment);
  if (env.FORCE_COLOR !== undefined || env.NO_COLOR || env.NODE_DISABLE_COLORS) return depth;
  // TERM=xterm promises only 8 colours, but xterm and the terminals that imitate it have 256.
  return Math.max(depth, TRUE_COLOR.test(env.TERM ?? '') ? 24 : env.TERM === 'xterm' || env.XTERM_VERSION ? 8 : 1);
}

/** `base` is 30 for the text's colour and 40 for the background's. */
export function colorCode(color: number, base: 30 | 40, depth: number): string {
  const channels = channelsOf(color);
  if (depth >= 24) return `${base + 8};2;${channels.join(';')}`;
  if (depth >= 8) return `${base + 8};5;${nearestOf256(channels)}`;
  const [brightest, darkest] = [Math.max(...channels), Math.min(...channels)];
  const isGrey = brightest - darkest < 24;
  if (isGrey) return String(base + [0, 60, 7, 67][brightest >> 6]!);
  const hue = channels.reduce((bits, level, index) => bits | (Number(level > (brightest + darkest) / 2) << index), 0);
  return String(base + hue + (brightest > 192 ? 60 : 0));
}

const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

/** The colour cube has no dark shades, so a dark colour is often nearer to one of the 24 greys. */
function nearestOf256(channels: readonly number[]): number {
  const steps = channels.map((level) => (level < 48 ? 0 : Math.max(1, Math.round((level - 55) / 40))));
  const grey = Math.max(0, Math.min(23, Math.round((channels.reduce((sum, level) => sum + level) / 3 - 8) / 10)));
  const miss = (levelOf: (index: number) => number): number =>
    Math.hypot(...channels.map((level, index) => level - levelOf(index)));
  if (miss(() => 8 + 10 * grey) < miss((index) => CUBE_LEVELS[steps[index]!]!)) return 232 + grey;
  return 16 + steps.reduce((code, step) => 6 * code + step);
}
