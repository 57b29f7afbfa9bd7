import * as v from 'valibot';
import { locate, UserError } from '../../../common/errors.js';
import { hasOldRules } from '../../state/marks.js';
import type { Bitmap } from '../raster/bitmap.js';
import { bitmapTools } from '../raster/bitmap-tools.js';
import { notice } from '../raster/notices.js';
import { copy } from '../raster/transform.js';
import { type Aseprite, assembleAseprite, DIRECTIONS } from './aseprite.js';
import { cutFrames, listOf, type PackedFrame, packedSchemas, parseJson } from './packed-frames.js';
import { renumber, type SheetMeta } from './sheet-numbering.js';

function parseSheet(json: unknown) {
  const { count, point, box, frame } = packedSchemas();
  const named = { name: v.string(), data: v.optional(v.string(), '') };
  // Aseprite writes the number of repeats as a string.
  const repeat = v.pipe(v.optional(v.unknown(), 0), v.transform(Number), count);
  const tag = v.object({ ...named, from: count, to: count, direction: v.picklist(DIRECTIONS), repeat });
  const key = v.pipe(
    v.object({ frame: count, bounds: box, center: v.optional(box), pivot: v.optional(point) }),
    v.transform(({ frame, bounds, ...more }) => ({ frame, box: { ...bounds, ...more } })),
  );
  const slice = v.object({ ...named, keys: v.optional(v.array(key), []) });
  const schema = v.object({
    frames: listOf(v.object({ ...frame.entries, duration: v.optional(v.pipe(count, v.minValue(1))) })),
    meta: v.object({
      frameTags: v.optional(v.array(tag), []),
      slices: v.optional(v.array(slice), []),
    }),
  });
  return parseJson(schema, json, 'Aseprite');
}

/** Reads the PNG and the JSON of Aseprite's Export Sprite Sheet, as if its own file had been imported. */
export function asepriteSheet(picture: Required<Bitmap>, json: unknown): Aseprite {
  const warn = (message: string): void => notice(`render.aseprite: ${message}`);
  return locate('render.aseprite', () => {
    const { frames, meta } = parseSheet(json);
    const durations = frames.map(({ duration }) => {
      if (duration) return duration;
      throw new UserError('its frames have no durations. Read a TexturePacker atlas with render.atlas.');
    });
    const assemble = (packed: readonly PackedFrame[], { frameTags, slices }: SheetMeta) =>
      assembleAseprite(
        { frames: cutFrames(picture, packed), durations, palette: picture.palette },
        frameTags,
        slices,
        warn,
      );
    if (hasOldRules()) return assemble(frames, meta);

    if (frames.some(isGridCell)) {
      throw new UserError('it was exported with Split Grid. Turn that off, or cut the PNG with render.sheet.');
    }
    const names = frames.map(({ filename }) => filename);
    const sprite = assemble(frames.map(withoutInnerPadding), renumber(names, meta, warn));
    if (!Array.isArray((json as { frames: unknown }).frames) && !coverPicture(frames, picture)) {
      throw new UserError(
        'it lacks some frames of the picture, as when the Item Filename gives them one name. Export the JSON as an Array.',
      );
    }
    return sprite;
  });
}

/** A cell of a grid has its position in the sprite where a frame has its trimmed margin. */
function isGridCell({ spriteSourceSize: at, sourceSize: size }: PackedFrame): boolean {
  return at !== undefined && size !== undefined && (at.x >= size.w || at.y >= size.h);
}

/** The JSON does not name the padding, but counts it in `frame` and not in `spriteSourceSize`. */
function withoutInnerPadding(packed: PackedFrame): PackedFrame {
  const { x, y, width, height } = packed.frame;
  const padding = Math.max(0, width - (packed.spriteSourceSize?.w ?? width)) >> 1;
  const frame = { x: x + padding, y: y + padding, width: width - 2 * padding, height: height - 2 * padding };
  return frame.height > 0 ? { ...packed, frame } : packed;
}

/** Extrude draws one more pixel around each frame. A picture with a background has a colour between its frames. */
function coverPicture(frames: readonly PackedFrame[], picture: Bitmap): boolean {
  const rest = copy(picture);
  for (const { frame } of frames) {
    bitmapTools.rect(rest, frame.x - 1, frame.y - 1, frame.width + 2, frame.height + 2, { color: 0 });
  }
  const colors = new Set(rest.pixels).add(0);
  return colors.size <= (picture.pixels.includes(0) ? 1 : 2);
}
