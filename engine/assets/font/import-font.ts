import { dirname, extname, resolve } from 'node:path';
import { quote, suggest, UserError } from '../../../common/errors.js';
import type { ImportJob } from '../common/import-job.js';
import { moduleSource } from '../common/module-source.js';
import { readBdf } from './bdf.js';
import type { FontFile, Subset } from './font-file.js';

/** `font` does nothing. It is there to end an import with, since TypeScript knows an import's type only by its end. */
const BITMAP_OPTIONS = ['subset', 'font'];
const OUTLINE_OPTIONS = ['size', ...BITMAP_OPTIONS];
const MANY_GLYPHS = 3000;

/** The module for a font file of any format. `query` is what follows the `?` in its import. */
export async function importFont(path: string, job: ImportJob, query: URLSearchParams): Promise<string> {
  const extension = extname(path).toLowerCase();
  const options = extension === '.bdf' || extension === '.fnt' ? BITMAP_OPTIONS : OUTLINE_OPTIONS;
  for (const name of query.keys()) {
    if (!options.includes(name)) {
      throw new UserError(`${path}: a ${extension} font has no option ${quote(name)}. ${suggest(name, options)}`);
    }
  }
  const subset = query.has('subset') ? readSubset(path, query.getAll('subset'), job) : () => true;
  let font: FontFile;
  if (extension === '.bdf') font = readBdf(path, job, subset);
  else if (extension === '.fnt') font = (await import('./bmfont.js')).readBmFont(path, job, subset);
  else font = (await import('./truetype.js')).readTrueType(path, job, subset, query.get('size'));
  if (font.glyphs.size > MANY_GLYPHS && !query.has('subset')) {
    job.warn(
      path,
      `all ${font.glyphs.size} of its glyphs go into a page. To keep only those that some files use, add subset=story.txt&font to the import's query.`,
    );
  }
  return fontSource(font);
}

/** The characters in some files beside the font, and ASCII, which a game needs for numbers and the names of keys. */
function readSubset(path: string, lists: readonly string[], job: ImportJob): Subset {
  const texts = lists.flatMap((list) => list.split(',')).map((name) => job.readText(resolve(dirname(path), name)));
  // JSON and source code may spell a character as an escape.
  const text = texts.join('').replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  const characters = new Set(text + text.normalize() + text.toUpperCase() + text.toLowerCase());
  return (character) => character <= '~' || characters.has(character);
}

/** A font of one colour has a bit for each pixel, since a font for Chinese has tens of thousands of glyphs. */
function fontSource({ width, height, glyphs }: FontFile): string {
  const metrics = { width, height, kerning: 0, linespacing: 0, proportional: true };
  if ([...glyphs.values()].some(({ palette }) => palette)) {
    return moduleSource({ ...metrics, glyphs: Object.fromEntries(glyphs) });
  }
  const packed = Array.from(glyphs, ([character, { width, height, advance, left, top, pixels, pairs }]) => {
    return [character, width, height, advance, left, top, hexOf(pixels, width), ...(pairs ? [pairs] : [])];
  });
  return `const glyphs = {};
for (const [character, width, height, advance, left, top, digits, pairs] of JSON.parse(${JSON.stringify(JSON.stringify(packed))})) {
  const pixels = new Uint8Array(width * height);
  for (let at = 0; at < pixels.length; at++) {
    const bit = Math.floor(at / width) * 4 * Math.ceil(width / 4) + (at % width);
    pixels[at] = (parseInt(digits[bit >> 2], 16) >> (bit & 3)) & 1;
  }
  Object.freeze(pixels.buffer);
  glyphs[character] = { width, height, pixels, advance, left, top, ...(pairs && { pairs }) };
}
export default { ...${JSON.stringify(metrics)}, glyphs };`;
}

/** Each row starts a new digit, so that equal rows compress well. */
function hexOf(pixels: Uint8Array, width: number): string {
  let digits = '';
  for (let row = 0; row < pixels.length; row += width) {
    for (let x = 0; x < width; x += 4) {
      const four = pixels.subarray(row + x, row + Math.min(width, x + 4));
      digits += four.reduce((digit, pixel, bit) => digit | (pixel << bit), 0).toString(16);
    }
  }
  return digits;
}
