import * as v from 'valibot';
import { locate, quote, UserError } from '../../../common/errors.js';
import { isObject } from '../../../common/objects.js';
import { type Bitmap, isBitmap, MAX_SIDE } from '../raster/bitmap.js';
import { notice } from '../raster/notices.js';
import { copy } from '../raster/transform.js';
import { type Aseprite, assembleAseprite, DIRECTIONS } from './aseprite.js';

/** The schema is built on use, so that a game that reads no sheet does not pay for it at its start. */
function parseSheet(json: unknown) {
  const integer = v.pipe(v.number(), v.integer());
  const count = v.pipe(
    integer,
    v.check((value) => value >= 0),
  );
  const side = v.pipe(
    count,
    v.check((value) => value <= MAX_SIDE),
  );
  const point = v.object({ x: integer, y: integer });
  const box = v.pipe(
    v.object({ ...point.entries, w: side, h: side }),
    v.transform(({ x, y, w, h }) => ({ x, y, width: w, height: h })),
  );
  const named = { name: v.string(), data: v.optional(v.string(), '') };
  const frame = v.object({
    frame: box,
    rotated: v.optional(v.literal(false)),
    spriteSourceSize: point,
    sourceSize: v.object({ w: side, h: side }),
    duration: v.pipe(
      count,
      v.check((value) => value >= 1),
    ),
  });
  // Aseprite writes the number of repeats as a string.
  const repeat = v.pipe(v.optional(v.unknown(), 0), v.transform(Number), count);
  const tag = v.object({ ...named, from: count, to: count, direction: v.picklist(DIRECTIONS), repeat });
  const key = v.pipe(
    v.object({ frame: count, bounds: box, center: v.optional(box), pivot: v.optional(point) }),
    v.transform(({ frame, bounds, ...more }) => ({ frame, box: { ...bounds, ...more } })),
  );
  const slice = v.object({ ...named, keys: v.optional(v.array(key), []) });
  const schema = v.object({
    // Aseprite exports the frames as a list or as an object, whichever the artist chose.
    frames: v.pipe(
      v.unknown(),
      v.transform((frames) => (isObject(frames) ? Object.values(frames) : frames)),
      v.array(frame),
      v.minLength(1),
    ),
    meta: v.object({ frameTags: v.optional(v.array(tag), []), slices: v.optional(v.array(slice), []) }),
  });
  const { output, issues } = v.safeParse(schema, json);
  if (!issues) return output;
  const [issue] = issues;
  throw new UserError(
    `this is not the JSON that Aseprite exports: ${v.getDotPath(issue) ?? 'it'} is ${quote(issue.input)}.`,
  );
}

/** Reads the PNG and the JSON of Aseprite's Export Sprite Sheet, as if its own file had been imported. */
export function asepriteSheet(picture: Required<Bitmap>, json: unknown): Aseprite {
  return locate('render.aseprite', () => {
    if (!isBitmap(picture)) throw new UserError(`the first argument is the imported PNG, not ${quote(picture)}.`);
    const sheet = parseSheet(json);
    const frames = sheet.frames.map(({ frame, spriteSourceSize: at, sourceSize }, index) => {
      if (frame.x + frame.width > picture.width || frame.y + frame.height > picture.height) {
        throw new UserError(`frame ${index + 1} is outside the picture. Export the PNG and the JSON together.`);
      }
      // A trimmed frame gets its empty margins back.
      return copy(copy(picture, frame), { x: -at.x, y: -at.y, width: sourceSize.w, height: sourceSize.h });
    }) as Required<Bitmap>[];
    const animation = { frames, durations: sheet.frames.map(({ duration }) => duration), palette: picture.palette };
    return assembleAseprite(animation, sheet.meta.frameTags, sheet.meta.slices, (it) =>
      notice(`render.aseprite: ${it}`),
    );
  });
}
