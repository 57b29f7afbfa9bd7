import * as v from 'valibot';
import { locate, quote, UserError } from '../../../common/errors.js';
import type { Bitmap } from '../raster/bitmap.js';
import { notice } from '../raster/notices.js';
import { cutFrames, listOf, packedSchemas, parseJson } from './packed-frames.js';

function parseAtlas(json: unknown) {
  const extra = v.optional(v.unknown());
  const point = v.optional(v.object({ x: v.number(), y: v.number() }));
  const frame = v.object({ ...packedSchemas().frame.entries, pivot: point, anchor: point, vertices: extra });
  // The format for Phaser 3 has a list of atlases.
  const { textures } = (json ?? {}) as { textures?: unknown[] };
  if (textures && textures.length > 1) {
    throw new UserError('it has several pictures. Pass each PNG with its own part of the JSON, as json.textures[0].');
  }
  return parseJson(v.object({ frames: listOf(frame), animations: extra }), textures?.[0] ?? json, 'TexturePacker');
}

/** Reads the PNG and the JSON of a TexturePacker atlas. It gives a bitmap for each name, untrimmed and upright. */
export function atlas(picture: Required<Bitmap>, json: unknown): Record<string, Required<Bitmap>> {
  return locate('render.atlas', () => {
    const { frames, animations } = parseAtlas(json);
    const names = new Set<string>();
    for (const { filename, vertices, pivot, anchor = pivot } of frames) {
      if (vertices) throw new UserError('its frames are polygons. Pack it again with the trim mode Trim.');
      if (names.has(filename)) throw new UserError(`two frames are named ${quote(filename)}.`);
      names.add(filename);
      // A packer gives every frame the corner or the centre, unless the artist has chosen a point.
      if (anchor && !(anchor.x === anchor.y && (anchor.x === 0 || anchor.x === 0.5))) {
        notice('render.atlas: pivot points are left out. Draw with the style origin instead.');
      }
    }
    if (animations) notice('render.atlas: animations are left out. Make each as { frames, framerate }.');
    return Object.fromEntries(cutFrames(picture, frames).map((bitmap, at) => [frames[at]!.filename, bitmap]));
  });
}
