import { render, type Scene } from 'rcade';
import { COLOR } from './art.js';

export const PAPER = { x: 0, y: 7, width: 128, height: 55 };
const ORIGIN = { x: 64, y: 34 };
const SQUARE = 8;
/** After this many halvings of one column, a curve that still leaps is taken to be broken there. */
const HALVINGS = 8;

/** A curve, as its y for each x. */
export type Shape = (x: number) => number;

export function columnOf(x: number, zoom: number): number {
  return Math.round(ORIGIN.x + x * zoom);
}

/** What is far off the paper is brought to just outside it, so that no line is a million pixels long. */
export function rowOf(y: number, zoom: number): number {
  return Math.max(PAPER.y - 3, Math.min(PAPER.y + PAPER.height + 3, Math.round(ORIGIN.y - y * zoom)));
}

export function drawGrid(scene: Scene): void {
  const [bottom, style] = [PAPER.y + PAPER.height, { color: COLOR.grid }];
  for (let column = 0; column < PAPER.width; column += SQUARE) scene.line(column, PAPER.y, column, bottom, style);
  for (let row = ORIGIN.y % SQUARE; row < bottom; row += SQUARE) scene.line(0, row, PAPER.width, row, style);
}

export function drawAxes(scene: Scene, zoom: number): void {
  scene.rect(0, ORIGIN.y, PAPER.width, 1, { color: COLOR.axis });
  scene.rect(ORIGIN.x, PAPER.y, 1, PAPER.height, { color: COLOR.axis });
  const style = { font: render.fonts.small, color: COLOR.axis };
  for (const squares of [-6, -4, -2, 2, 4, 6]) {
    const offset = squares * SQUARE;
    const label = String(offset / zoom);
    const digits = label.replace('-', '').length;
    // The digits are centred on their line, and a minus hangs to the left of them.
    scene.text(label, ORIGIN.x + offset + 1 + 2 * digits - 4 * label.length, ORIGIN.y + 1, style);
    if (Math.abs(squares) === 2) scene.text(label, ORIGIN.x - 4 * label.length, ORIGIN.y - offset - 3, style);
  }
}

/** Draws a share of the curve from the left, with a comet at its head until the share reaches 1. */
export function drawCurve(scene: Scene, shape: Shape, zoom: number, color: number, share = 1): void {
  const head = Math.floor(PAPER.width * Math.min(1, share));
  const xOf = (column: number): number => (column - ORIGIN.x) / zoom;
  let previousRow = Number.NaN;
  for (let column = 0; column <= head; column++) {
    const row = rowOf(shape(xOf(column)), zoom);
    // Where there is no y, as for sqrt(-1), the curve has a gap.
    if (!Number.isNaN(row)) {
      const joined = Math.abs(row - previousRow) > 1 && !leaps(shape, xOf(column - 1), xOf(column), zoom);
      if (joined) scene.line(column - 1, previousRow, column, row, { color });
      else scene.pixel(column, row, { color });
    }
    previousRow = row;
  }
  if (share >= 1 || Number.isNaN(previousRow)) return;
  scene.circle(head, previousRow, 2, { color });
  scene.circle(head, previousRow, 1, { color: COLOR.ink });
}

/**
 * Tells a break, as in tan(x) or floor(x), from a stretch that is only steep. It keeps halving the stretch and follows
 * the half that climbs more. A steep climb soon shrinks to less than a pixel, but a break never does.
 */
function leaps(shape: Shape, left: number, right: number, zoom: number): boolean {
  const climb = (from: number, to: number): number => Math.abs(rowOf(shape(to), zoom) - rowOf(shape(from), zoom));
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (left + right) / 2;
    if (climb(left, middle) > climb(middle, right)) right = middle;
    else left = middle;
    if (climb(left, right) <= 1) return false;
  }
  return true;
}
