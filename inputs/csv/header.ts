import { quote, UserError } from '../../common/errors.js';
import { cellsOf, type Separators } from './records.js';

/** How a file's lines are laid out, as its header shows. */
export interface Layout extends Separators {
  readonly form: 'tick' | 'timestamp';
  /** The columns' names, trimmed and in lower case. */
  readonly columns: readonly string[];
}

const REQUIRED = { tick: ['tick', 'event', 'value'], timestamp: ['timestamp', 'text'] } as const;
const KNOWN = ['player', ...REQUIRED.tick, ...REQUIRED.timestamp];
const DELIMITERS = [',', ';', '\t', '|'];

export const HEADERS = '"tick,player,event,value" or "timestamp,text"';

/** The layout that this line declares, or undefined if the line is not a header. */
export function layoutOf(line: string): Layout | undefined {
  for (const reading of readingsOf(line)) {
    const { columns } = reading;
    const form = (['tick', 'timestamp'] as const).find((name) => REQUIRED[name].every((it) => columns.includes(it)));
    if (!form) continue;
    const twice = KNOWN.find((name) => columns.indexOf(name) !== columns.lastIndexOf(name));
    if (twice) throw new UserError(`the header has two columns named ${quote(twice)}. Remove or rename one.`);
    return { form, ...reading };
  }
  return undefined;
}

/** If the line would be a header with one more column, returns that column's name. */
export function missingColumn(line: string): string | undefined {
  for (const { columns } of readingsOf(line)) {
    for (const required of Object.values(REQUIRED)) {
      const missing = required.filter((name) => !columns.includes(name));
      if (columns.length > 1 && missing.length === 1) return missing[0];
    }
  }
  return undefined;
}

/** A line that has a number, a delimiter and then a word is more likely a row than a title. */
export function looksLikeRow(line: string): boolean {
  return /^\s*"?\d+(\.\d+)?"?\s*[,;\t]([\s"\d]*[,;\t])?[\s"]*[\p{L}/]/u.test(line.slice(0, 100));
}

/** The line as a header, once for each delimiter that it contains. */
function readingsOf(line: string): Omit<Layout, 'form'>[] {
  return DELIMITERS.filter((delimiter) => line.includes(delimiter)).map((delimiter) => {
    const [exact, trimmed] = [cellsOf(line, { delimiter, padded: false }), cellsOf(line, { delimiter, padded: true })];
    const padded = exact.slice(1).filter((cell) => cell.startsWith(' ')).length >= trimmed.length - 1;
    return { delimiter, padded, columns: trimmed.map((cell) => cell.replaceAll('"', '').trim().toLowerCase()) };
  });
}
