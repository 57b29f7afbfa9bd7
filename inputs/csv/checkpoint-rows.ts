// A checkpoint is written as rows such as `3600,,checkpoint,start 1/2 <base64>`, each small enough for a spreadsheet's cell.
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { UserError } from '../../common/errors.js';
import type { Checkpoint, Replay, Shortcut } from '../replay.js';
import type { Entry } from './entry.js';

/** In characters. A cell of Excel holds 32,767. */
const PIECE = 30_000;
const START = 'start';
/** The label is `start`, or else says which code and which inputs led to the checkpoint. */
const ROW = /^(start|after:\w+:\w+) ([1-9]\d{0,5})\/([1-9]\d{0,5}) ([\w-]+)$/;

interface Piece {
  readonly line: number;
  readonly tick: number;
  readonly label: string;
  readonly number: number;
  readonly count: number;
  readonly text: string;
}

/** The values of the rows that hold a run's start, or a savestate's shortcut. */
export function checkpointValues(checkpoint: Checkpoint | Shortcut): string[] {
  const label = 'code' in checkpoint ? `after:${checkpoint.code}:${checkpoint.inputs}` : START;
  const text = toBase64url(checkpoint.bytes);
  const count = Math.ceil(text.length / PIECE);
  return Array.from(
    { length: count },
    (_, at) => `${label} ${at + 1}/${count} ${text.slice(at * PIECE, (at + 1) * PIECE)}`,
  );
}

/** Puts a file's checkpoints together. Their rows may be in any order. */
export function checkpointsIn(name: string, entries: readonly Entry[]): Pick<Replay, 'start' | 'shortcut'> {
  const pieces = entries.flatMap((entry): Piece[] => {
    if (entry.kind !== 'checkpoint') return [];
    const [, label, number, count, text] = ROW.exec(entry.value) ?? [];
    if (!label) throw new UserError(`${name}:${entry.line}: this piece of a checkpoint is damaged.`);
    return [{ line: entry.line, tick: entry.tick, label, number: Number(number), count: Number(count), text: text! }];
  });
  const [starts, others] = [
    pieces.filter(({ label }) => label === START),
    pieces.filter(({ label }) => label !== START),
  ];
  const [, code, inputs] = others[0]?.label.split(':') ?? [];
  return {
    ...(starts.length > 0 && { start: joined(name, starts) }),
    ...(code && inputs && { shortcut: { ...joined(name, others), code, inputs } }),
  };
}

function joined(name: string, pieces: readonly Piece[]): Checkpoint {
  const first = pieces[0]!;
  const texts = new Map<number, string>();
  for (const { line, tick, label, number, count, text } of pieces) {
    const fits = tick === first.tick && label === first.label && count === first.count && number <= count;
    if (!fits || (texts.get(number) ?? text) !== text)
      throw new UserError(`${name}:${line}: this piece does not belong to the checkpoint on line ${first.line}.`);
    texts.set(number, text);
  }
  const problem = `${name}:${first.line}: this checkpoint`;
  if (texts.size < first.count) throw new UserError(`${problem} has only ${texts.size} of its ${first.count} rows.`);
  try {
    return {
      tick: first.tick,
      bytes: fromBase64url(Array.from(pieces.keys(), (at) => texts.get(at + 1) ?? '').join('')),
    };
  } catch {
    throw new UserError(`${problem} is damaged.`);
  }
}
