import type { Checkpoint, Replay, RunFacts } from '../replay.js';
import type { Row } from '../row.js';
import type { Stamped } from '../timestamps.js';
import { checkpointValues } from './checkpoint-rows.js';
import { escapeValue } from './escape.js';
import { TAKES_NO_VALUE } from './events.js';
import type { Layout } from './header.js';

/** One line of the tick form. Player 0 is written as an empty cell. */
export interface OutputRow extends Omit<Row, 'event'> {
  readonly event: string;
}

export function mark(tick: number, event: string, value = ''): OutputRow {
  return { tick, player: 0, event, value };
}

/** The header, and the rows that say how the run starts. Older releases can still read those of their formats. */
export function formatHead({ format, game, origin, version, seed, settings, saveData, start }: RunFacts): string {
  const given = { format, game, ...(origin && format >= 3 && { origin }), version, seed };
  const facts = Object.entries(given).map(([fact, value]) => mark(0, fact, `${value}`));
  const sets = Object.entries(settings).map(([name, value]) => mark(0, 'set', `${name}=${value}`));
  const save = saveData ? [mark(0, 'save', JSON.stringify(saveData))] : [];
  return `tick,player,event,value\n${formatLines([...facts, ...sets, ...save, ...checkpointRows(start)])}`;
}

/** Writes the rows in tick order. A hash comes before the rows of its tick, because it is taken before they apply. */
export function formatRows(rows: readonly OutputRow[], hashes: Iterable<readonly [number, string]>): string {
  const marks = Array.from(hashes, ([tick, hash]) => mark(tick, 'hash', hash));
  return formatLines([...marks, ...rows].sort((a, b) => a.tick - b.tick));
}

export function formatReplay(replay: Replay): string {
  const notes = (replay.notes ?? []).map(({ tick, text }) => mark(tick, 'note', text));
  return (
    formatHead(replay) +
    formatRows([...notes, ...replay.rows, ...checkpointRows(replay.shortcut), mark(replay.ticks, 'end')], replay.hashes)
  );
}

/** One line of the timestamp form, for a file with this layout. */
export function formatStamped(
  { timestamp, text }: Stamped,
  { columns, delimiter }: Pick<Layout, 'columns' | 'delimiter'>,
): string {
  const cells: Record<string, string> = {
    timestamp: timestamp.toFixed(5),
    text: cellOf(escapeValue(text, 'anything')),
  };
  return `${columns.map((name) => (Object.hasOwn(cells, name) ? cells[name] : '')).join(delimiter)}\n`;
}

function checkpointRows(checkpoint: Checkpoint | undefined): OutputRow[] {
  return checkpoint ? checkpointValues(checkpoint).map((value) => mark(checkpoint.tick, 'checkpoint', value)) : [];
}

function formatLines(lines: readonly OutputRow[]): string {
  const lastCell = ({ event, value }: OutputRow): string =>
    TAKES_NO_VALUE.includes(event) ? '' : cellOf(escapeValue(value));
  return lines.map((line) => `${line.tick},${line.player || ''},${line.event},${lastCell(line)}\n`).join('');
}

/** An escaped value has no line break, so only quotes and delimiters need quoting. */
function cellOf(cell: string): string {
  return /[",;|]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
