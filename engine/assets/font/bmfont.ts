// Reads AngelCode's BMFont format: a text, XML or binary file that says where each glyph is in some PNG pages.
import { basename, dirname, resolve } from 'node:path';
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import parseText from 'parse-bmfont-ascii';
import parseBinary from 'parse-bmfont-binary';
import * as v from 'valibot';
import { locate, messageOf, quote, UserError } from '../../../common/errors.js';
import { statOf } from '../../../common/node/disk.js';
import { type Bitmap, INK } from '../../render/raster/bitmap.js';
import { copy } from '../../render/raster/transform.js';
import { inkIfOneColor } from '../../render/text/font.js';
import type { ImportJob } from '../common/import-job.js';
import { decodePng } from '../picture/png.js';
import { type RgbaPicture, toBitmap } from '../picture/to-bitmap.js';
import { type FontFile, MAX_GLYPH_SIDE, type PlacedGlyph, type Subset } from './font-file.js';

const integer = v.pipe(v.unknown(), v.transform(Number), v.integer());
const count = v.pipe(integer, v.minValue(0));
const side = v.pipe(count, v.maxValue(MAX_GLYPH_SIDE));
const code = v.pipe(integer, v.maxValue(0x10ffff));
const ALL_CHANNELS = 15;
const DESCRIPTION = v.object({
  common: v.object({ lineHeight: side }),
  pages: v.array(v.string()),
  chars: v.array(
    v.object({
      ...{ id: code, x: count, y: count, width: side, height: side },
      ...{ xoffset: integer, yoffset: integer, xadvance: integer },
      ...{ page: v.optional(count, 0), chnl: v.optional(count, ALL_CHANNELS) },
    }),
  ),
  kernings: v.array(v.object({ first: code, second: code, amount: integer })),
});

/** A packed font has each glyph in one channel. These are the values of `chnl` for red, green, blue and alpha. */
const CHANNELS = [4, 2, 1, 8];

export function readBmFont(path: string, job: ImportJob, subset: Subset): FontFile {
  const { common, pages, chars, kernings } = readDescription(path, job);
  const bitmaps = new Map<string, Bitmap>();
  const pageOf = (page: number, channel: number): Bitmap => {
    const key = `${page} ${channel}`;
    if (pages[page] === undefined) throw new UserError(`${path}: it has glyphs on page ${page}, but no such page.`);
    if (!bitmaps.has(key)) bitmaps.set(key, readPage(findPage(path, pages, page, job), channel, job));
    return bitmaps.get(key)!;
  };

  const glyphs = new Map<string, PlacedGlyph>();
  // The glyph -1 is the one that BMFont's own renderer draws for a missing character.
  for (const { id, page, chnl, xadvance, xoffset, yoffset, ...box } of chars.filter(({ id }) => id >= 0)) {
    const character = String.fromCodePoint(id);
    if (!subset(character)) continue;
    const bitmap = pageOf(page, CHANNELS.indexOf(chnl));
    if (box.width * box.height > 0 && (box.x >= bitmap.width || box.y >= bitmap.height)) {
      throw new UserError(`${path}: the glyph ${quote(character)} is outside ${pages[page]}. Export them together.`);
    }
    glyphs.set(character, { ...copy(bitmap, box), advance: xadvance, left: xoffset, top: yoffset });
  }
  for (const { first, second, amount } of kernings.filter((it) => it.first >= 0 && it.second >= 0)) {
    const [before, after] = [String.fromCodePoint(first), String.fromCodePoint(second)];
    const glyph = glyphs.get(before);
    if (glyph && glyphs.has(after)) glyphs.set(before, { ...glyph, pairs: { ...glyph.pairs, [after]: amount } });
  }
  return { width: glyphs.get('M')?.advance || common.lineHeight, height: common.lineHeight, glyphs };
}

function readDescription(path: string, job: ImportJob): v.InferOutput<typeof DESCRIPTION> {
  const refuse = (cause: string): never => {
    throw new UserError(`${path}: this is not a BMFont in text, XML or binary form: ${cause}`);
  };
  const bytes = job.readBytes(path);
  const text = bytes.toString('latin1', 0, 3) === 'BMF' ? undefined : job.readText(path).trim();
  let parsed: unknown;
  try {
    parsed = text === undefined ? parseBinary(bytes) : text.startsWith('<') ? fromXml(text) : parseText(text);
  } catch (error) {
    refuse(messageOf(error));
  }
  const { output, issues } = v.safeParse(DESCRIPTION, parsed);
  return issues ? refuse(`${v.getDotPath(issues[0])} is ${quote(issues[0].input)}.`) : output;
}

/** Most engines are handed the picture, so a font with one page often names a file that has since been renamed. */
function findPage(path: string, pages: readonly string[], page: number, job: ImportJob): string {
  const named = resolve(dirname(path), pages[page]!.replaceAll('\\', '/'));
  const namesake = path.replace(/\.fnt$/i, '.png');
  if (statOf(named)) return named;
  if (pages.length > 1 || !statOf(namesake)) {
    job.files.add(named);
    throw new UserError(`${path}: its page ${quote(pages[page])} is missing. Put that picture beside it.`);
  }
  job.warn(path, `its page ${quote(pages[page])} is missing, so ${basename(namesake)} was used.`);
  return namesake;
}

function fromXml(text: string): unknown {
  const within = (parent: XmlElement): XmlElement[] =>
    parent.children.flatMap((child) => (child instanceof XmlElement ? [child, ...within(child)] : []));
  const elements = within(parseXml(text).root!);
  const all = (tag: string) => elements.filter(({ name }) => name === tag).map(({ attributes }) => attributes);
  const pages = Object.assign([], Object.fromEntries(all('page').map(({ id, file }) => [id, file])));
  return { common: all('common')[0], pages, chars: all('char'), kernings: all('kerning') };
}

/** Smooth edges are made hard, since a dither would make small letters unreadable. `channel` is -1 for all of them. */
function readPage(path: string, channel: number, job: ImportJob): Bitmap {
  const bytes = job.readBytes(path);
  const warn = (message: string): void => job.warn(path, message);
  const picture = locate(path, () => decodePng(bytes, warn));
  if (channel < 0 && !isGreyMask(picture)) return inkIfOneColor(toBitmap(picture, warn));
  const { width, height, rgba } = picture;
  const pixels = new Uint8Array(width * height).map((_, at) => (rgba[4 * at + Math.max(0, channel)]! < 128 ? 0 : INK));
  return { width, height, pixels };
}

/** An 8-bit page has white letters on opaque black. */
function isGreyMask({ rgba }: RgbaPicture): boolean {
  return rgba.every((level, at) => level === (at % 4 === 3 ? 255 : rgba[at - (at % 4)]));
}
