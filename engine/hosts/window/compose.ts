import type { Size } from '../../helpers/size.js';
import { type Frame, fitLines, statusLines } from '../../play/display.js';
import type { MenuView } from '../../play/menu/page.js';
import { type Cell, type MenuText, menuText } from '../../play/menu-text.js';
import { colorsOf } from '../../render/palette/palette.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import { fonts } from '../../render/text/built-in-fonts.js';
import { text } from '../../render/text/text.js';

const FONT = fonts.plain;
const CELL: Size = { width: FONT.width + 1, height: FONT.height + 2 };
const MARGIN = 3;
const TEXT_COLORS = [0x000000, 0xe8e8e8];
const STATUS_COLORS = [0x000000, 0x9090a0];
const MENU_COLORS = [0x16161f, 0xecebf3];
const CURSOR_COLORS = [0xffd45e, 0x16161f];

/** A window's content: 0xrrggbb pixels, each of which covers `unit` by `unit` of the window's. */
export interface Canvas extends Size {
  readonly pixels: Uint32Array;
  readonly unit: number;
  /** Where the game's picture is, in the window's pixels. */
  readonly picture: { readonly left: number; readonly top: number; readonly scale: number };
  readonly menu?: ShownMenu;
}

interface ShownMenu {
  readonly text: MenuText;
  /** The cell under a point in the window's pixels. */
  cellAt(x: number, y: number): Cell;
}

export function heightOfLines(count: number, window: Size): number {
  return (count * CELL.height + 2 * MARGIN) * textScale(window);
}

/** The picture at the largest whole scale that fits, in the middle, with the lines of text under it. */
export function compose(frame: Frame, window: Size): Canvas {
  const { screen, palette, echo, panel } = frame;
  const letters = textScale(window);
  const columns = Math.floor((window.width / letters - 2 * MARGIN) / CELL.width);
  const lines = fitLines(echo, columns).slice(0, Math.floor(window.height / 2 / letters / CELL.height));
  // One line is reserved for the echo, so that the picture does not change size when the echo appears.
  const room = window.height - heightOfLines(Math.max(1, lines.length) + 1, window);
  const scale = Math.max(1, Math.floor(Math.min(window.width / screen.width, room / screen.height)));
  const unit = greatestCommonDivisor(scale, letters);
  const [width, height] = [Math.max(1, Math.floor(window.width / unit)), Math.max(1, Math.floor(window.height / unit))];
  const centre = (spare: number): number => unit * Math.floor(Math.max(0, spare) / 2 / unit);
  const picture = {
    left: centre(window.width - screen.width * scale),
    top: centre(room - screen.height * scale),
    scale,
  };
  const canvas: Canvas = { width, height, unit, picture, pixels: new Uint32Array(width * height) };
  const write = (block: readonly string[], top: number, colors: readonly number[]): void => {
    const bitmap = text(block.map((line) => line.slice(0, 2 * columns)).join('\n'), FONT, { linespacing: 2 });
    stamp(canvas, bitmap, colors, MARGIN * letters, top, letters);
  };
  if (panel.length > 0) {
    write(fitLines(panel, columns), MARGIN * letters, TEXT_COLORS);
  } else {
    stamp(canvas, screen, colorsOf(palette), picture.left, picture.top, scale);
    write(lines, room + MARGIN * letters, TEXT_COLORS);
  }
  // A long message grows upwards over a blank band, so that the picture keeps its size.
  const status = statusLines(frame, columns);
  const top = window.height - (status.length * CELL.height + MARGIN) * letters;
  canvas.pixels.fill(0, Math.max(0, Math.floor(top / unit) - 1) * width);
  write(status, top, frame.error?.length ? TEXT_COLORS : STATUS_COLORS);
  return frame.menu ? { ...canvas, menu: drawMenu(canvas, frame.menu, { ...window, height: top }, letters) } : canvas;
}

/** Dims this much of the canvas, and puts the menu in the middle of it. */
function drawMenu(canvas: Canvas, view: MenuView, room: Size, letters: number): ShownMenu {
  const { pixels, unit } = canvas;
  for (let at = 0; at < Math.floor(room.height / unit) * canvas.width; at++) pixels[at] = (pixels[at]! >> 2) & 0x3f3f3f;
  const [width, height] = [CELL.width * letters, CELL.height * letters];
  const [columns, rows] = [Math.floor(room.width / width), Math.floor(room.height / height)];
  const menu = menuText(view, { columns: columns - 4, rows: Math.max(1, rows - 2) });
  const left = Math.max(2, (columns - menu.width) >> 1) * width;
  const top = Math.max(1, (rows - menu.lines.length) >> 1) * height;
  const write = (line: string, { column, row }: Cell, cells: number, colors: readonly number[]): void => {
    const [x, y] = [left + column * width, top + row * height];
    const band = {
      width: cells * CELL.width,
      height: CELL.height,
      pixels: new Uint8Array(cells * CELL.width * CELL.height),
    };
    stamp(canvas, band, colors, x, y, letters);
    stamp(canvas, text(line, FONT), colors, x, y + letters, letters);
  };
  for (const [index, line] of ['', ...menu.lines, ''].entries())
    write(`  ${line}`, { column: -2, row: index - 1 }, menu.width + 4, MENU_COLORS);
  const spot = menu.spots.find(({ entry }) => entry === view.cursor)!;
  write(menu.lines[spot.row]!.slice(spot.column, spot.column + spot.width), spot, spot.width + 1, CURSOR_COLORS);
  const cellAt = (x: number, y: number): Cell => ({
    column: Math.floor((x - left) / width),
    row: Math.floor((y - top) / height),
  });
  return { text: menu, cellAt };
}

function textScale({ width, height }: Size): number {
  return Math.max(1, Math.floor(Math.min(width / 380, height / 240)));
}

/** Takes its position and scale in the window's pixels. */
function stamp(canvas: Canvas, bitmap: Bitmap, colors: readonly number[], x: number, y: number, scale: number): void {
  const { pixels, unit } = canvas;
  const [left, top, size] = [Math.floor(x / unit), Math.max(0, Math.floor(y / unit)), scale / unit];
  const width = Math.min(bitmap.width * size, canvas.width - left);
  for (let row = 0; row < Math.min(bitmap.height * size, canvas.height - top); row++) {
    const start = (top + row) * canvas.width + left;
    if (row % size > 0) {
      pixels.copyWithin(start, start - canvas.width, start - canvas.width + width);
      continue;
    }
    const source = (row / size) * bitmap.width;
    for (let column = 0; column < width; column++) {
      pixels[start + column] = colors[bitmap.pixels[source + Math.floor(column / size)]!]!;
    }
  }
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
