// Follows Adobe's Glyph Bitmap Distribution Format, version 2.2.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { quote, UserError } from '../../../common/errors.js';
import type { ImportJob } from '../common/import-job.js';
import { type FontFile, MAX_GLYPH_SIDE, MAX_PIXELS, type PlacedGlyph, type Subset } from './font-file.js';

/** The multi-byte character sets, by the start of their registry's name. EUC sets the top bit of both bytes. */
const WIDE_CHARSETS = [
  { name: /^jisx0208/, label: 'euc-jp', bits: 0x8080 },
  { name: /^gb2312/, label: 'gbk', bits: 0x8080 },
  { name: /^ks[cx]/, label: 'euc-kr', bits: 0x8080 },
  { name: /^big5/, label: 'big5', bits: 0 },
];

interface BdfGlyph {
  readonly code: number;
  readonly advance: number;
  /** BDF measures `left` and `bottom` from the start of the baseline, upwards. */
  readonly box: readonly [width: number, height: number, left: number, bottom: number];
  /** In hexadecimal, with a bit for each pixel. */
  readonly rows: readonly string[];
}

interface BdfFont {
  /** The text after each keyword that comes before the glyphs. */
  readonly header: ReadonlyMap<string, string>;
  readonly bounds: BdfGlyph['box'];
  readonly glyphs: readonly BdfGlyph[];
}

/** The fonts in one file become one, on a common baseline. Where two have a character, the first is used. */
export function readBdf(path: string, job: ImportJob, subset: Subset): FontFile {
  const warn = (message: string): void => job.warn(path, message);
  // All that is read of it is ASCII, and a copyright notice may be in any encoding.
  const lines = legacyHookDecode(job.readBytes(path))
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
  const starts = lines.flatMap((line, at) => (/^STARTFONT\b/.test(line) ? at : []));
  if (starts[0] !== lines.findIndex((line) => line && !line.startsWith('COMMENT'))) {
    throw new UserError(`${path}: this is not a BDF font: it does not start with STARTFONT.`);
  }
  if (starts.length > 1 && job.usesOldRules()) starts.length = 1;
  const fonts = starts.map((start) => parseFont(path, lines, start));
  const ascent = Math.max(...fonts.map((font) => metricOf(font, 'FONT_ASCENT', font.bounds[1] + font.bounds[3])));
  const descent = Math.max(...fonts.map((font) => metricOf(font, 'FONT_DESCENT', -font.bounds[3])));

  const glyphs = new Map<string, PlacedGlyph>();
  for (const font of fonts) {
    const own = glyphsOf(font, ascent, subset, warn);
    const added = [...own].filter(([character]) => !glyphs.has(character));
    for (const [character, glyph] of added) glyphs.set(character, glyph);
    const repeated = own.size - added.length;
    if (repeated > 0) warn(`it holds several fonts, and ${repeated} glyphs that an earlier one has were left out.`);
  }
  return { width: Math.max(...fonts.map(({ bounds }) => bounds[0])), height: ascent + descent, glyphs };
}

function metricOf({ header }: BdfFont, name: string, fallback: number): number {
  const value = Number.parseInt(header.get(name) ?? '', 10);
  return Math.abs(value) <= MAX_GLYPH_SIDE ? value : fallback;
}

function glyphsOf(
  { header, glyphs }: BdfFont,
  ascent: number,
  subset: Subset,
  warn: (message: string) => void,
): FontFile['glyphs'] {
  if (header.get('METRICSSET') === '1') warn('it is meant for vertical text, and is drawn from left to right.');
  const characterOf = decoderFor(`${header.get('CHARSET_REGISTRY')}-${header.get('CHARSET_ENCODING')}`, warn);
  const placed = new Map<string, PlacedGlyph>();
  let lost = 0;
  for (const { code, advance, box, rows } of glyphs) {
    const character = code >= 0 && characterOf(code);
    if (!character) lost++;
    if (!character || !subset(character)) continue;
    const [width, height, left, bottom] = box;
    const pixels = new Uint8Array(width * height).map((_, at) => {
      const x = at % width;
      return (Number.parseInt(rows[Math.floor(at / width)]![x >> 2] ?? '0', 16) >> (3 - (x & 3))) & 1;
    });
    placed.set(character, { width, height, pixels, advance, left, top: ascent - bottom - height });
  }
  if (lost > 0) warn(`${lost} of its ${glyphs.length} glyphs stand for no Unicode character, so they were left out.`);
  return placed;
}

function parseFont(path: string, lines: readonly string[], start: number): BdfFont {
  let at = start;
  const refuse = (message: string): never => {
    throw new UserError(`${path}:${Math.min(at + 1, lines.length)}: ${message}`);
  };
  const numbers = (count: number, limit: number): number[] => {
    const [keyword, ...words] = lines[at]!.split(/\s+/);
    const values = words.slice(0, count).map(Number);
    if (values.length === count && values.every((it) => Number.isInteger(it) && Math.abs(it) <= limit)) return values;
    return refuse(`${keyword} needs ${count} whole number${count > 1 ? 's' : ''} of at most ${limit}.`);
  };
  const boxOf = (): BdfGlyph['box'] => {
    const [width, height, left, bottom] = numbers(4, MAX_GLYPH_SIDE);
    return width! < 0 || height! < 0 ? refuse('a size cannot be negative.') : [width!, height!, left!, bottom!];
  };
  const rowsOf = ([width, height]: BdfGlyph['box']): string[] => {
    return Array.from({ length: width > 0 ? height : 0 }, () => {
      const row = lines[++at] ?? '';
      if (!/^[0-9a-f]+$/i.test(row))
        refuse(`this glyph needs ${height} rows in hexadecimal, and here is ${quote(row)}.`);
      return row;
    });
  };

  const header = new Map<string, string>();
  const glyphs: BdfGlyph[] = [];
  // The font's own values are the defaults for its glyphs.
  const font: Partial<Pick<BdfGlyph, 'code' | 'advance' | 'box'>> = {};
  let [current, pixels] = [font, 0];
  for (; lines[at] !== 'ENDFONT'; at++) {
    if (at >= lines.length) refuse('this font is cut short: it has no ENDFONT.');
    const [, keyword, rest] = /^(\S*)\s*(.*)/s.exec(lines[at]!)!;
    if (keyword === 'STARTCHAR') current = { ...font };
    else if (keyword === 'ENCODING') Object.assign(current, { code: numbers(1, 0x10ffff)[0] });
    else if (keyword === 'DWIDTH') Object.assign(current, { advance: numbers(1, MAX_GLYPH_SIDE)[0] });
    else if (keyword === 'BBX' || keyword === 'FONTBOUNDINGBOX') Object.assign(current, { box: boxOf() });
    else if (keyword === 'SIZE' && Number(rest!.split(/\s+/)[3]) > 1)
      refuse('fonts with shades of grey are not supported.');
    else if (keyword === 'BITMAP') {
      const { code = -1, box = refuse('this glyph has no BBX.'), advance = box[0] } = current;
      pixels += box[0] * box[1];
      if (pixels > MAX_PIXELS) refuse(`the glyphs of a font may have ${MAX_PIXELS} pixels at most.`);
      glyphs.push({ code, advance, box, rows: rowsOf(box) });
      while (lines[at + 1] === '') at++;
      if (lines[++at] !== 'ENDCHAR') refuse(`this glyph should end after ${box[1]} rows, with ENDCHAR.`);
    } else if (current === font) header.set(keyword!, rest!.replace(/^"|"$/g, ''));
  }
  return { header, bounds: font.box ?? refuse('this font has no FONTBOUNDINGBOX.'), glyphs };
}

/** Gives the character for a glyph's code in a character set such as `ISO8859-5`, or false if it has none. */
function decoderFor(charset: string, warn: (message: string) => void): (code: number) => string | false {
  const name = charset.toLowerCase();
  if (/^(iso10646|unicode|undefined|iso646|ascii|iso8859-1$)/.test(name)) return String.fromCodePoint;
  const wide = WIDE_CHARSETS.find((it) => it.name.test(name));
  try {
    const decoder = new TextDecoder(wide?.label ?? name.replace(/^(microsoft|ibm)-/, ''));
    return (code) => {
      const word = code | (wide?.bits ?? 0);
      const character = decoder.decode(code > 255 ? Uint8Array.of(word >> 8, word) : Uint8Array.of(code));
      return [...character].length === 1 && character !== '\ufffd' && character;
    };
  } catch {
    warn(`its character set ${quote(charset)} is unknown, so its codes are read as Unicode.`);
    return String.fromCodePoint;
  }
}
