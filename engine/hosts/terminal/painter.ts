import { type Frame, fitLines, statusLines } from '../../play/display.js';
import { colorsOf } from '../../render/palette/palette.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { colorCode } from './colors.js';

export interface TerminalSize {
  readonly columns: number;
  readonly rows: number;
}

/** The escape codes that set a cell's colours, and the character to print in it. */
type Look = readonly [style: string, character: string];

const CSI = '\x1b[';
const RESET = `${CSI}0m`;
/** Stands for the missing lower pixel on the last row of a screen of odd height. */
const OUTSIDE = 256;

/** Says what size a screen needs, if this terminal is too small for it. */
export function tooSmall(
  { width, height }: Pick<Bitmap, 'width' | 'height'>,
  { columns, rows }: TerminalSize,
): string | undefined {
  const rowsNeeded = Math.ceil(height / 2) + 1;
  if (columns >= width && rows >= rowsNeeded) return undefined;
  return `The terminal is too small: it is ${columns}x${rows}, and this game needs ${width}x${rowsNeeded}. Enlarge it, or use a smaller font.`;
}

/** Turns frames into the shortest output that updates a terminal. A cell shows two pixels, one above the other. */
export class Painter {
  readonly #colorDepth: number;
  /** When this changes, the terminal is cleared and painted again in full. */
  #layout = '';
  #palette: Frame['palette'] | undefined;
  #screen: Bitmap | undefined;
  #cells = new Int32Array(0);
  #lines: string[] = [];
  #colors: number[] = [];
  /** A cache of `#lookOf`. Its keys are pairs of pixels, packed into one number as in `#cells`. */
  readonly #looks = new Map<number, Look>();

  /** `colorDepth` is in bits: 1, 4, 8 or 24. */
  constructor(colorDepth: number) {
    this.#colorDepth = colorDepth;
  }

  forget(): void {
    this.#layout = '';
  }

  paint(frame: Frame, size: TerminalSize): string {
    const { screen, palette, echo, panel } = frame;
    const status = statusLines(frame, size.columns).slice(-size.rows);
    // A long message takes the rows that it needs from the bottom of the picture.
    const pictureRows = Math.min(Math.ceil(screen.height / 2), size.rows - status.length);
    const warning = tooSmall(screen, size);
    const words = panel.length > 0 ? fitLines(panel, size.columns) : warning ? fitLines([warning], size.columns) : [];
    const layout = `${size.columns} ${size.rows} ${screen.width} ${screen.height} ${words.length > 0 || pictureRows}`;
    let text = '';
    if (layout !== this.#layout || palette !== this.#palette) {
      text = `${RESET}${CSI}2J`;
      [this.#layout, this.#palette, this.#screen, this.#lines] = [layout, palette, undefined, []];
      this.#cells = new Int32Array(screen.width * Math.ceil(screen.height / 2)).fill(-1);
      this.#colors = colorsOf(palette);
      this.#looks.clear();
    }
    if (words.length > 0) return text + this.#paintLines(words, status, 0, size);
    if (!this.#screen || Buffer.compare(screen.pixels, this.#screen.pixels) !== 0)
      text += this.#paintScreen(screen, pictureRows);
    this.#screen = screen;
    return text + this.#paintLines(echo, status, pictureRows, size);
  }

  #paintScreen({ width, pixels }: Bitmap, rows: number): string {
    let text = '';
    let cursor = -1;
    let pen = '';
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < width; column++) {
        const upper = pixels[2 * row * width + column]!;
        const lower = pixels[(2 * row + 1) * width + column] ?? OUTSIDE;
        const index = row * width + column;
        const pair = upper * 512 + lower;
        if (this.#cells[index] === pair) continue;
        this.#cells[index] = pair;
        if (cursor !== index || column === 0) text += `${CSI}${row + 1};${column + 1}H`;
        cursor = index + 1;
        if (!this.#looks.has(pair)) this.#looks.set(pair, this.#lookOf(upper, lower));
        const [style, character] = this.#looks.get(pair)!;
        if (style !== pen) text += style;
        pen = style;
        text += character;
      }
    }
    return pen === '' ? text : text + RESET;
  }

  #lookOf(upper: number, lower: number): Look {
    const [top, bottom, paper] = [this.#colors[upper]!, this.#colors[lower], this.#colors[0]];
    if (this.#colorDepth === 1) return ['', ' ▄▀█'[2 * Number(top !== paper) + Number((bottom ?? paper) !== paper)]!];
    const background = bottom === undefined ? '49' : colorCode(bottom, 40, this.#colorDepth);
    return [`${CSI}${colorCode(top, 30, this.#colorDepth)};${background}m`, top === bottom ? ' ' : '▀'];
  }

  /** The status lines are always shown. The lines above them get what room is left. */
  #paintLines(
    above: readonly string[],
    status: readonly string[],
    top: number,
    { columns, rows }: TerminalSize,
  ): string {
    const fitted = (line: string): string => (line.length <= columns ? line : [...line].slice(0, columns).join(''));
    const lines = [...above.slice(0, Math.max(0, rows - top - status.length)), ...status].map(fitted);
    let text = '';
    for (let row = 0; row < Math.max(lines.length, this.#lines.length); row++) {
      text += lineChange(this.#lines[row] ?? '', lines[row] ?? '', top + row + 1);
    }
    this.#lines = lines;
    return text;
  }
}

function lineChange(old: string, fresh: string, row: number): string {
  if (old === fresh) return '';
  // Only in ASCII is a character sure to be one column wide.
  const isAscii = /^[ -~]*$/.test(old + fresh);
  let start = 0;
  while (isAscii && old[start] === fresh[start]) start++;
  if (!isAscii || old.length !== fresh.length) return `${CSI}${row};${start + 1}H${CSI}K${fresh.slice(start)}`;
  let end = fresh.length;
  while (old[end - 1] === fresh[end - 1]) end--;
  return `${CSI}${row};${start + 1}H${fresh.slice(start, end)}`;
}
