import { progressBar } from '../../common/text.js';
import { fitLines } from './display.js';
import { type EntryView, MAX_LEVEL, type MenuEvent, type MenuView } from './menu/page.js';

/** In characters. */
const MIN_WIDTH = 38;
const GAP = 2;

export interface Cell {
  readonly row: number;
  readonly column: number;
}

/** The cells that one entry takes up. */
interface Spot extends Cell {
  readonly entry: number;
  readonly width: number;
  /** For a slider, the column of its bar's opening bracket. */
  readonly bar?: number;
}

/** The menu on a grid of characters, as the window and the terminal show it. */
export interface MenuText {
  readonly lines: readonly string[];
  readonly width: number;
  readonly spots: readonly Spot[];
}

interface Grid {
  readonly columns: number;
  readonly rows: number;
}

/** Lays out a page. If it is too tall for the grid, the rows around the cursor are kept. */
export function menuText({ title, notes, entries, columns, cursor }: MenuView, grid: Grid): MenuText {
  const longest = Math.max(...entries.map((entry) => `> ${entry.label}  ${valueText(entry)}`.length));
  const wanted = Math.max(MIN_WIDTH, columns * (longest + GAP) - GAP);
  const cell = Math.max(1, Math.floor((Math.min(wanted, grid.columns) + GAP) / columns) - GAP);
  const width = columns * (cell + GAP) - GAP;
  const lines = [...fitLines([title, ...(notes.length > 0 ? ['', ...notes] : [])], width), ''];
  const [first, height] = [lines.length, Math.ceil((entries.length - 1) / columns)];
  const spots = entries.map((entry, index): Spot => {
    const row = first + (index === 0 ? 0 : 1 + ((index - 1) % height));
    const column = index === 0 ? 0 : Math.floor((index - 1) / height) * (cell + GAP);
    const value = valueText(entry);
    const label = `${index === cursor ? '>' : ' '} ${entry.label} `.padEnd(cell - value.length);
    lines[row] = (lines[row] ?? '').padEnd(column) + (label + value).slice(0, cell);
    return {
      entry: index,
      row,
      column,
      width: cell,
      bar: entry.level === undefined ? undefined : column + label.length,
    };
  });
  const top = Math.max(0, spots[cursor]!.row + 1 - grid.rows);
  return {
    lines: lines.slice(top, top + grid.rows).map((line) => line.trimEnd()),
    width,
    spots: spots.map((spot) => ({ ...spot, row: spot.row - top })).filter(({ row }) => row >= 0 && row < grid.rows),
  };
}

/** What it means that the mouse has moved to a cell, or has clicked on it. */
export function menuEventAt({ spots }: MenuText, { column, row }: Cell, isClick: boolean): MenuEvent | undefined {
  const spot = spots.find((it) => it.row === row && column >= it.column && column < it.column + it.width);
  if (!spot) return undefined;
  const level = column - (spot.bar ?? Infinity);
  const click = level >= 0 ? Math.min(level, MAX_LEVEL) : 'choose';
  return { type: 'menu', entry: spot.entry, action: isClick ? click : 'point' };
}

function valueText({ value, on, level, key }: EntryView): string {
  if (level !== undefined) return progressBar(level / MAX_LEVEL, MAX_LEVEL).padEnd(MAX_LEVEL + '[] 100%'.length);
  if (key) return on ? `on  ${key}` : key;
  return value ?? (on === undefined ? '' : on ? 'on' : 'off');
}
