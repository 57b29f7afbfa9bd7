// Reads TrueType and OpenType fonts, also when they are packed as WOFF.
import { create, type Font, type Glyph } from 'fontkit';
import { messageOf, quote, UserError } from '../../../common/errors.js';
import { createBitmap } from '../../render/raster/bitmap.js';
import { copy } from '../../render/raster/transform.js';
import type { ImportJob } from '../common/import-job.js';
import { visibleBox } from '../picture/visible-box.js';
import { type FontFile, MAX_GLYPH_SIDE, MAX_PIXELS, type PlacedGlyph, type Subset } from './font-file.js';
import { fillOutline, outlineOf, type Point } from './outline.js';
import { cornerOf, findPixelGrid, type PixelGrid } from './pixel-grid.js';

const MAX_SIZE = 128;
const SAMPLE_GLYPHS = 60;
/** Each pair must be tried, so only the first characters are kerned. */
const MAX_KERNED = 200;
/** Glyphs are drawn one for each character, so none may be joined or replaced. */
const ONLY_KERNING = { liga: false, clig: false, rlig: false, calt: false, ccmp: false, locl: false };

/** `size` is the height of the em in pixels. Without it, the font must be a pixel font. */
export function readTrueType(path: string, job: ImportJob, subset: Subset, size: string | null): FontFile {
  const bytes = job.readBytes(path);
  try {
    const font = create(bytes);
    if ('fonts' in font) throw new UserError('this is a collection of fonts. Export one of them as .ttf or .otf.');
    return drawFont(font, subset, size, (message) => job.warn(path, message));
  } catch (error) {
    const cause = error instanceof UserError ? '' : 'this is not a TrueType or OpenType font, or it is damaged: ';
    throw new UserError(`${path}: ${cause}${messageOf(error)}`);
  }
}

function drawFont(font: Font, subset: Subset, size: string | null, warn: (message: string) => void): FontFile {
  if (!['glyf', 'CFF ', 'CFF2'].some((table) => table in font)) {
    throw new UserError('it has no outlines, and the bitmaps in such a font cannot be read. Convert it to BDF.');
  }
  if ('COLR' in font || 'sbix' in font) throw new UserError('it is a colour font. Export it as a BMFont.');
  const codes = font.characterSet.filter((code) => code >= 32 && font.hasGlyphForCodePoint(code));
  const characters = codes.sort((a, b) => a - b).map((code) => String.fromCodePoint(code));
  if (characters.length === 0) throw new UserError('none of its glyphs stands for a Unicode character.');
  const glyphOf = (character: string): Glyph => font.glyphForCodePoint(character.codePointAt(0)!);

  const sample = characters.slice(0, SAMPLE_GLYPHS).map((character) => outlineOf(glyphOf(character).path));
  const scale = chooseScale(font.unitsPerEm, findPixelGrid(sample, font.unitsPerEm), size, warn);
  const { side } = scale;
  if ('EBLC' in font && !scale.grid) warn('the bitmaps in it are not used. For those, import the font as BDF.');
  const [ascent, descent] = [Math.round(font.ascent / side), Math.round(Math.abs(font.descent) / side)];
  const kept = characters.filter(subset);
  const pairs = kerningOf(font, kept, side, warn);

  const glyphs = new Map<string, PlacedGlyph>();
  let pixels = 0;
  for (const character of kept) {
    const glyph = drawGlyph(glyphOf(character), scale, ascent);
    glyphs.set(character, pairs.has(character) ? { ...glyph, pairs: pairs.get(character)! } : glyph);
    pixels += glyph.pixels.length;
    if (pixels > MAX_PIXELS) throw new UserError(`its glyphs have over ${MAX_PIXELS} pixels. Import a subset.`);
  }
  const height = ascent + descent + Math.max(0, Math.round(font.lineGap / side));
  return { width: glyphs.get('M')?.advance || Math.round(font.unitsPerEm / side), height, glyphs };
}

interface Scale {
  /** Of one pixel of the result, in the font's units. */
  readonly side: number;
  /** A pixel font's own grid, if each of its pixels becomes whole pixels. */
  readonly grid?: PixelGrid;
}

function chooseScale(
  unitsPerEm: number,
  grid: PixelGrid | undefined,
  size: string | null,
  warn: (message: string) => void,
): Scale {
  if (size === null) {
    if (grid) return { side: grid.side, grid };
    throw new UserError('it has no grid of square pixels, so give its size in the import, by adding ?size=16.');
  }
  if (!(Number(size) >= 1 && Number(size) <= MAX_SIZE)) {
    throw new UserError(`its size must be from 1 to ${MAX_SIZE} pixels, not ${quote(size)}.`);
  }
  const side = unitsPerEm / Number(size);
  if (!grid) return { side };
  if (Math.abs(grid.side / side - Math.round(grid.side / side)) < 0.01) return { side, grid };
  const natural = Number((unitsPerEm / grid.side).toFixed(2));
  warn(`it is a pixel font of size ${natural}, so its letters are uneven at size ${size}.`);
  return { side };
}

function drawGlyph(glyph: Glyph, { side, grid }: Scale, ascent: number): PlacedGlyph {
  const inUnits = outlineOf(glyph.path);
  const corner: Point = grid ? cornerOf(inUnits.flat(), grid.side, grid.corner) : [0, 0];
  const inPixels = ([x, y]: Point): Point => [(x - corner[0]) / side, ascent - (y - corner[1]) / side];
  const outline = inUnits.map((polygon) => polygon.map(inPixels));
  const [[left, width], [top, height]] = [extentOf(outline.flat(), 0), extentOf(outline.flat(), 1)];
  if (Math.max(width, height) > 4 * MAX_GLYPH_SIDE) throw new UserError(`one of its glyphs is ${width}x${height}.`);
  const bitmap = createBitmap(width, height);
  const moved = outline.map((polygon) => polygon.map(([x, y]): Point => [x - left, y - top]));
  fillOutline(bitmap, moved, !grid);
  const ink = visibleBox(bitmap);
  const advance = Math.round(glyph.advanceWidth / side);
  return { ...copy(bitmap, ink), advance, left: left + ink.x, top: top + ink.y };
}

/** The whole pixels that some points cover along one axis. */
function extentOf(points: readonly Point[], axis: 0 | 1): [start: number, length: number] {
  if (points.length === 0) return [0, 0];
  const start = Math.floor(points.reduce((least, point) => Math.min(least, point[axis]), Infinity));
  return [start, Math.ceil(points.reduce((most, point) => Math.max(most, point[axis]), start)) - start];
}

function kerningOf(
  font: Font,
  characters: readonly string[],
  side: number,
  warn: (message: string) => void,
): Map<string, Record<string, number>> {
  const pairs = new Map<string, Record<string, number>>();
  if (!font.availableFeatures.includes('kern')) return pairs;
  const kerned = characters.filter((it) => /[\p{L}\p{N}\p{P}\p{S} ]/u.test(it) && it < '\u0590').slice(0, MAX_KERNED);
  for (const first of kerned) {
    const { glyphs, positions } = font.layout(kerned.map((second) => first + second).join(''), { ...ONLY_KERNING });
    if (glyphs.length !== 2 * kerned.length) continue;
    const amounts = kerned
      .map((second, at) => [second, Math.round((positions[2 * at]!.xAdvance - glyphs[2 * at]!.advanceWidth) / side)])
      .filter(([, amount]) => amount !== 0);
    if (amounts.length > 0) pairs.set(first, Object.fromEntries(amounts));
  }
  if (pairs.size > 0 && kerned.length === MAX_KERNED) {
    warn(`only its characters up to ${quote(kerned.at(-1))} are kerned. Import a subset to kern others.`);
  }
  return pairs;
}
