import { quote, UserError } from '../../common/errors.js';

/** How a file's lines are laid out, as its header shows. */
export interface Layout {
  readonly form: 'tick' | 'timestamp';
  readonly delimiter: string;
  /** Lower case and trimmed. */
  readonly columns: readonly string[];
  /** The header has blanks after its delimiters, so blanks around any cell are layout and not text. */
  readonly padded: boolean;
}

const REQUIRED = { tick: ['tick', 'event', 'value'], timestamp: ['timestamp', 'text'] } as const;
const KNOWN = ['player', ...REQUIRED.tick, ...REQUIRED.timestamp];
const DELIMITERS = [',', ';', '\t', '|'];

export const HEADERS = '"tick,player,event,value" or "timestamp,text"';

/** The layout that this line declares, or undefined if it is no header. */
export function layoutOf(line: string): Layout | undefined {
  for (const delimiter of DELIMITERS) {
    const cells = cellsOf(line, delimiter);
    const columns = cells.map(nameOf);
    const form = (['tick', 'timestamp'] as const).find((name) => REQUIRED[name].every((it) => columns.includes(it)));
    if (!form) continue;
    const twice = KNOWN.find((name) => columns.indexOf(name) !== columns.lastIndexOf(name));
    if (twice) throw new UserError(`the header has two columns named ${quote(twice)}. Remove or rename one.`);
    return { form, delimiter, columns, padded: cells.slice(1).every((cell) => cell.startsWith(' ')) };
  }
  return undefined;
}

/** For a line that tries to be a header: the column that it lacks. */
export function missingColumn(line: string): string | undefined {
  for (const delimiter of DELIMITERS) {
    const columns = cellsOf(line, delimiter).map(nameOf);
    for (const required of Object.values(REQUIRED)) {
      const missing = required.filter((name) => !columns.includes(name));
      if (columns.length > 1 && missing.length === 1) return missing[0];
    }
  }
  return undefined;
}

/** A number, a delimiter and a word: more likely a row than a title. */
export function looksLikeRow(line: string): boolean {
  return /^\s*"?\d+(\.\d+)?"?\s*[,;\t]([\s"\d]*[,;\t])?[\s"]*[\p{L}/]/u.test(line.slice(0, 100));
}

function cellsOf(line: string, delimiter: string): string[] {
  // The name of an extra column may hold a delimiter inside its quotes.
  return line.replace(/"[^"]*"/g, (quoted) => quoted.replaceAll(delimiter, ' ')).split(delimiter);
}

function nameOf(cell: string): string {
  return cell.replaceAll('"', '').trim().toLowerCase();
}
