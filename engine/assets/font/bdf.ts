// Follows Adobe's Glyph Bitmap Distribution Format, version 2.2.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { quote, UserError } from '../../../common/errors.js';
import type { ImportJob } from '../common/import-job.js';

const MAX_GLYPH_SIDE = 256;
const MAX_PIXELS = 1 << 26;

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
  /** In hexadecimal. Each row is padded to whole bytes. */
  readonly rows: readonly string[];
}

/** The module for a BDF font. It holds a bit for each pixel, since a font for Chinese has tens of thousands of glyphs. */
export function importBdf(path: string, job: ImportJob): string {
  const warn = (message: string): void => job.warn(path, message);
  // All that is read of it is ASCII, and a copyright notice may be in any encoding.
  const { header, bounds, glyphs } = parseBdf(path, legacyHookDecode(job.readBytes(path)));
  const [width, height, , bottom] = bounds;
  const metric = (name: string, fallback: number): number => {
    const value = Number.parseInt(header.get(name) ?? '', 10);
    return Math.abs(value) <= MAX_GLYPH_SIDE ? value : fallback;
  };
  const [ascent, descent] = [metric('FONT_ASCENT', height + bottom), metric('FONT_DESCENT', -bottom)];
  if (header.get('METRICSSET') === '1') warn('it is meant for vertical text, and is drawn from left to right.');

  const characterOf = decoderFor(`${header.get('CHARSET_REGISTRY')}-${header.get('CHARSET_ENCODING')}`, warn);
  const packed = glyphs.flatMap(({ code, advance, box: [width, height, left, bottom], rows }) => {
    const character = code >= 0 && characterOf(code);
    return character ? [[character, width, height, advance, left, ascent - bottom - height, rows.join('')]] : [];
  });
  const lost = glyphs.length - packed.length;
  if (lost > 0) warn(`${lost} of its ${glyphs.length} glyphs stand for no Unicode character, so they were left out.`);

  return `const glyphs = {};
for (const [character, width, height, advance, left, top, digits] of JSON.parse(${JSON.stringify(JSON.stringify(packed))})) {
  const pixels = new Uint8Array(width * height);
  for (let at = 0; at < pixels.length; at++) {
    const bit = Math.floor(at / width) * 8 * Math.ceil(width / 8) + (at % width);
    pixels[at] = (parseInt(digits[bit >> 2], 16) >> (3 - (bit & 3))) & 1;
  }
  glyphs[character] = { width, height, pixels, advance, left, top };
}
export default { width: ${width}, height: ${ascent + descent}, kerning: 0, linespacing: 0, proportional: true, glyphs };`;
}

/** `header` has the text after each keyword that comes before the glyphs. */
function parseBdf(
  path: string,
  text: string,
): { header: Map<string, string>; bounds: BdfGlyph['box']; glyphs: BdfGlyph[] } {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  if (!/^STARTFONT\b/.test(lines.find((line) => line && !line.startsWith('COMMENT')) ?? '')) {
    throw new UserError(`${path}: this is not a BDF font: it does not start with STARTFONT.`);
  }
  let at = 0;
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
    const length = 2 * Math.ceil(width / 8);
    return Array.from({ length: width > 0 ? height : 0 }, () => {
      const row = lines[++at] ?? '';
      if (!/^[0-9a-f]+$/i.test(row))
        refuse(`this glyph needs ${height} rows in hexadecimal, and here is ${quote(row)}.`);
      return row.padEnd(length, '0').slice(0, length);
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
