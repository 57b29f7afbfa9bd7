// A sheet's tags and slices count the frames of the Aseprite file, even if the export left some out or repeated them.
// Only the frames' names tell which is which.
import { quote, UserError } from '../../../common/errors.js';
import type { SliceData, TagData } from './aseprite.js';

export interface SheetMeta {
  readonly frameTags: readonly TagData[];
  readonly slices: readonly SliceData[];
}

/** Which of the file's frames is in the sheet. With Split Tags, each is there for one tag. */
interface Origin {
  readonly number: number;
  readonly tag?: TagData | undefined;
}

/** Such as "hero (layer) #tag 3.aseprite", where the number counts from the tag's first frame. */
const DEFAULT_NAME = /^(.*?)(?: \((.*)\))?(?: #(.*?))?(?: (\d+))?\.\w+$/s;
const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };
const ADVICE = 'Export one file with All Frames, and without Ignore Empty, Split Tags or Split Layers.';

/** Makes tags and slices count the frames of the sheet, which have these names. */
export function renumber(names: readonly string[], meta: SheetMeta, warn: (message: string) => void): SheetMeta {
  const known = originsOf(names, meta.frameTags);
  if (!known && meta.frameTags.length + meta.slices.length > 0 && !mayBeInOrder(names, meta.frameTags)) {
    throw new UserError(`by its Item Filename, it has other frames than its tags and slices count. ${ADVICE}`);
  }
  const origins = known ?? names.map((_, number): Origin => ({ number }));
  const isSplit = origins.some(({ tag }) => tag);
  const frameTags = meta.frameTags.flatMap((tag) => {
    const { name, from, to } = tag;
    // Frames are missing, and no gap shows where. Selected Frames are numbered from 0 wherever they start.
    if (!isSplit && to >= origins.length && origins.at(-1)!.number < origins.length) {
      throw new UserError(
        `the tag ${quote(name)} covers frames ${from + 1} to ${to + 1}, and there are ${origins.length}. ${ADVICE}`,
      );
    }
    const own = origins.flatMap((it, at) =>
      (isSplit ? it.tag === tag : it.number >= from && it.number <= to) ? at : [],
    );
    if (own.length <= to - from) {
      warn(`the export has ${own.length} of the ${to - from + 1} frames of the tag ${quote(name)}. ${ADVICE}`);
    }
    return own.length > 0 ? { ...tag, from: own[0]!, to: own.at(-1)! } : [];
  });
  const slices = meta.slices.map((slice) => {
    const boxIn = (number: number) => slice.keys.filter(({ frame }) => frame <= number).at(-1)?.box ?? NO_BOX;
    return { ...slice, keys: origins.map(({ number }, frame) => ({ frame, box: boxIn(number) })) };
  });
  return { frameTags, slices };
}

/** Returns undefined unless these are the default names of one file's frames. */
function originsOf(names: readonly string[], tags: readonly TagData[]): Origin[] | undefined {
  const parts = names.map((name) => DEFAULT_NAME.exec(name) ?? []);
  if (new Set(parts.map(([, title]) => title)).size > 1 || new Set(names).size < names.length) return undefined;
  if (new Set(parts.map(([, , layer]) => layer)).size > 1) {
    throw new UserError(
      'it was exported with Split Layers. Turn that off, or import the Aseprite file for its layers.',
    );
  }
  const origins: Origin[] = [];
  for (const [whole, , , tagName, digits = 0] of parts) {
    const tag = tags.find(({ name }) => name === tagName);
    const number = (tag?.from ?? 0) + Number(digits);
    if (!whole || (tagName !== undefined && !(tag && number <= tag.to))) return undefined;
    origins.push({ number, tag });
  }
  return origins;
}

/** Other names can only disprove that the frames are all there, in order: by naming the wrong tag, or the wrong number. */
function mayBeInOrder(names: readonly string[], tags: readonly TagData[]): boolean {
  // What every name has, such as the file's title, tells nothing.
  const telling = tags.filter((tag) => !names.every((name) => name.includes(tag.name)));
  const fits = (name: string, at: number, first: number): boolean => {
    const named = telling.filter((tag) => name.includes(tag.name));
    const numbers = name.match(/\d+/g)?.map(Number) ?? [];
    if (named.length === 0 && numbers.length === 0) return true;
    if (tags.some(({ name: tag, from, to }) => name.includes(tag) && at >= from && at <= to)) return true;
    return named.length === 0 && numbers.includes(at + first);
  };
  return new Set(names).size === 1 || [0, 1].some((first) => names.every((name, at) => fits(name, at, first)));
}
