import { quote, UserError } from '../../../common/errors.js';
import { uniqueNames } from '../../../common/text.js';
import type { Box } from '../../helpers/box.js';
import type { Bitmap } from '../raster/bitmap.js';
import type { Animation } from './sprite.js';

/** An Aseprite file or sheet. As a whole, it is the animation of all of its frames. */
export interface Aseprite {
  readonly frames: readonly Required<Bitmap>[];
  /** In milliseconds. */
  readonly durations: readonly number[];
  readonly tags: Readonly<Record<string, AsepriteTag>>;
  readonly slices: Readonly<Record<string, AsepriteSlice>>;
  readonly palette: readonly string[];
}

/** What importing an Aseprite file gives. */
export interface LayeredAseprite extends Aseprite {
  /** Each visible top-level layer or group alone, by name, from the bottom one up. */
  readonly layers: Readonly<Record<string, Aseprite>>;
}

/** A tag's frames in the order in which they play. */
export interface AsepriteTag extends Animation {
  readonly durations: readonly number[];
  /** The first and the last frame of the file that it covers, counting from 0. */
  readonly from: number;
  readonly to: number;
  /** The text of its user data. */
  readonly data: string;
}

export interface SliceBox extends Readonly<Box> {
  /** The middle part of a nine-patch, and the pivot, both relative to the slice. */
  readonly center?: Readonly<Box>;
  readonly pivot?: { readonly x: number; readonly y: number };
}

/** A slice's own position and size are those that it has in the first frame that shows it. */
export interface AsepriteSlice extends SliceBox {
  /** Its box in each frame of the file, or null where it has none. */
  readonly frames: readonly (SliceBox | null)[];
  readonly data: string;
}

/** A tag's directions, in the order in which an Aseprite file numbers them. */
export const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'] as const;

export interface TagData {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly direction: (typeof DIRECTIONS)[number];
  /** The number of passes, or 0 for a loop. */
  readonly repeat: number;
  data: string;
}

export interface SliceData {
  readonly name: string;
  /** Each box applies from its frame until the frame of the next key. */
  readonly keys: readonly { readonly frame: number; readonly box: SliceBox }[];
  data: string;
}

const MAX_LISTED_FRAMES = 1_000_000;

/** Puts together what a file, or an exported sheet, says about its frames. */
export function assembleAseprite(
  { frames, durations, palette }: Omit<Aseprite, 'tags' | 'slices'>,
  tags: readonly TagData[],
  slices: readonly SliceData[],
  warn: (message: string) => void,
): Aseprite {
  const listed = tags.reduce((sum, { from, to, repeat }) => sum + Math.abs(to - from + 1) * (repeat || 2), 0);
  if (listed + slices.length * frames.length > MAX_LISTED_FRAMES) {
    throw new UserError(`its tags and slices list more than ${MAX_LISTED_FRAMES} frames, which is the limit.`);
  }
  const byName = <Item extends { name: string }, Made>(
    kind: string,
    items: readonly Item[],
    make: (item: Item) => Made,
  ): Record<string, Made> => {
    const made = new Map<string, Made>();
    const uniqueName = uniqueNames();
    for (const item of items) {
      const name = uniqueName(item.name);
      if (name !== item.name) warn(`two ${kind} are named ${quote(item.name)}, so one was renamed ${quote(name)}.`);
      made.set(name, make(item));
    }
    return Object.fromEntries(made);
  };
  const tagOf = (tag: TagData): AsepriteTag => {
    const { name, from, to, repeat, data } = tag;
    if (from > to || to >= frames.length) {
      throw new UserError(
        `the tag ${quote(name)} covers frames ${from + 1} to ${to + 1}, and there are ${frames.length}.`,
      );
    }
    const order = playOrder(tag);
    const animation = { frames: order.map((at) => frames[at]!), durations: order.map((at) => durations[at]!) };
    return { ...animation, loop: repeat === 0, from, to, data };
  };
  const sliceOf = ({ keys, data }: SliceData): AsepriteSlice => {
    const changes = new Map(keys.map(({ frame, box }) => [frame, box]));
    let box: SliceBox | undefined;
    const boxes = frames.map((_, frame) => {
      box = changes.get(frame) ?? box;
      return box?.width && box.height ? box : null;
    });
    return { ...(boxes.find(Boolean) ?? { x: 0, y: 0, width: 0, height: 0 }), frames: boxes, data };
  };
  return { frames, durations, tags: byName('tags', tags, tagOf), slices: byName('slices', slices, sliceOf), palette };
}

/** A ping-pong counts each direction as one pass, and shows the frame at which it turns once. */
function playOrder({ from, to, direction, repeat }: TagData): number[] {
  const pass = Array.from({ length: to - from + 1 }, (_, at) => (direction.endsWith('reverse') ? to - at : from + at));
  const isPingPong = direction.startsWith('pingpong') && to > from;
  const cycle = isPingPong ? [...pass, ...pass.slice(1, -1).reverse()] : pass;
  const length = repeat === 0 ? cycle.length : isPingPong ? repeat * (to - from) + 1 : repeat * pass.length;
  return Array.from({ length }, (_, at) => cycle[at % cycle.length]!);
}
