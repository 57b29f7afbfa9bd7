// Aseprite's sheets use TexturePacker's JSON, so the two share how a frame is described and cut out.
import * as v from 'valibot';
import { quote, UserError } from '../../../common/errors.js';
import { isObject } from '../../../common/objects.js';
import { type Bitmap, isBitmap, MAX_SIDE } from '../raster/bitmap.js';
import { copy, transform } from '../raster/transform.js';

/** Schemas are built on use, so that a game that reads no sheet does not pay for them at its start. */
export function packedSchemas() {
  const integer = v.pipe(v.number(), v.integer());
  const count = v.pipe(integer, v.minValue(0));
  const side = v.pipe(count, v.maxValue(MAX_SIDE));
  const point = v.object({ x: integer, y: integer });
  const box = v.pipe(
    v.object({ ...point.entries, w: side, h: side }),
    v.transform(({ x, y, w, h }) => ({ x, y, width: w, height: h })),
  );
  const frame = v.object({
    filename: v.optional(v.string(), ''),
    /** Its place in the picture. The size is the one that it has when it is upright. */
    frame: box,
    /** It is stored with a quarter turn clockwise. */
    rotated: v.optional(v.boolean()),
    /** The part of the whole frame that was left after trimming. */
    spriteSourceSize: v.optional(v.object({ ...point.entries, w: v.optional(side) })),
    sourceSize: v.optional(v.object({ w: side, h: side })),
  });
  return { count, point, box, frame };
}

export type PackedFrame = v.InferOutput<ReturnType<typeof packedSchemas>['frame']>;

/** Frames come as an array, or as a hash by name. */
export function listOf<Frame extends v.GenericSchema>(frame: Frame) {
  const toList = (frames: unknown): unknown =>
    isObject(frames) && !Array.isArray(frames)
      ? Object.entries(frames).map(([filename, fields]) => ({ ...fields, filename }))
      : frames;
  return v.pipe(v.unknown(), v.transform(toList), v.array(frame), v.minLength(1));
}

export function parseJson<Schema extends v.GenericSchema>(
  schema: Schema,
  json: unknown,
  program: string,
): v.InferOutput<Schema> {
  const { output, issues } = v.safeParse(schema, json);
  if (!issues) return output;
  const [issue] = issues;
  throw new UserError(
    `this is not the JSON that ${program} exports: ${v.getDotPath(issue) ?? 'it'} is ${quote(issue.input)}.`,
  );
}

/** Cuts out each frame, turns it upright and gives it its empty margins back. */
export function cutFrames(picture: Required<Bitmap>, frames: readonly PackedFrame[]): Required<Bitmap>[] {
  if (!isBitmap(picture)) throw new UserError(`the first argument is the imported PNG, not ${quote(picture)}.`);
  return frames.map(({ frame, rotated, spriteSourceSize: at = { x: 0, y: 0 }, sourceSize }, index) => {
    const box = rotated ? { ...frame, width: frame.height, height: frame.width } : frame;
    if (box.x + box.width > picture.width || box.y + box.height > picture.height) {
      throw new UserError(`frame ${index + 1} is outside the picture. Export the PNG and the JSON together.`);
    }
    const upright = transform(copy(picture, box), { turns: rotated ? -1 : 0 });
    return copy(upright, { x: -at.x, y: -at.y, width: sourceSize?.w, height: sourceSize?.h }) as Required<Bitmap>;
  });
}
