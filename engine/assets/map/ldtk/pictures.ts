// How LDtk fits a picture into the box of an entity or of a level.
import type { Size } from '../../../helpers/size.js';
import type { TiledPicture } from '../../../render/maps/tiled-map.js';
import type { Bitmap } from '../../../render/raster/bitmap.js';
import type { Images } from '../images.js';
import type { EntityData, EntityDefinition, LevelData } from './schema.js';

/** An entity's tile as its render mode shows it, relative to the top left corner of its box. */
export function entityPicture(
  tile: Bitmap,
  entity: EntityData,
  definition: EntityDefinition,
  images: Images,
): TiledPicture {
  const {
    width,
    height,
    __pivot: [pivotX, pivotY],
  } = entity;
  const { tileRenderMode: mode, tileOpacity: opacity, nineSliceBorders } = definition;
  if (mode === 'FullSizeUncropped' || (width === tile.width && height === tile.height)) {
    const [x, y] = [Math.round(pivotX * (width - tile.width)), Math.round(pivotY * (height - tile.height))];
    return { sprite: tile, x, y, opacity };
  }
  const fits = [width / tile.width, height / tile.height] as const;
  const factor = mode === 'FitInside' ? Math.min(...fits) : mode === 'Cover' ? Math.max(...fits) : 1;
  const [scaleX, scaleY] = mode === 'Stretch' ? fits : [factor, factor];
  const [up = 0, right = 0, down = 0, left = 0] = mode === 'NineSlice' ? nineSliceBorders : [];
  const sprite = images.resample(tile, entity, (x, y) =>
    mode === 'Repeat' || mode === 'NineSlice'
      ? { x: repeated(x, width, tile.width, left, right), y: repeated(y, height, tile.height, up, down) }
      : {
          x: (x - pivotX * width) / scaleX + pivotX * tile.width,
          y: (y - pivotY * height) / scaleY + pivotY * tile.height,
        },
  );
  return { sprite, x: 0, y: 0, opacity };
}

/** A level's background image, scaled and cropped to the level. */
export function backgroundPicture(image: Bitmap, level: LevelData, images: Images): TiledPicture {
  const size: Size = { width: level.pxWid, height: level.pxHei };
  if (level.bgPos === 'Repeat') {
    const wrap = (at: number, length: number, period: number, pivot: number): number =>
      (((at - pivot * (length - period)) % period) + period) % period;
    const sprite = images.resample(image, size, (x, y) => ({
      x: wrap(x, size.width, image.width, level.bgPivotX),
      y: wrap(y, size.height, image.height, level.bgPivotY),
    }));
    return { sprite, x: 0, y: 0 };
  }
  const {
    topLeftPx: [x, y],
    scale: [scaleX, scaleY],
    cropRect: [left, top, width, height],
  } = level.__bgPos!;
  const isWhole = width === image.width && height === image.height;
  const part = { width: Math.max(0, Math.round(width)), height: Math.max(0, Math.round(height)) };
  const sprite = isWhole ? image : images.resample(image, part, (x, y) => ({ x: x + left, y: y + top }));
  const scale = { x: (scaleX * width) / sprite.width, y: (scaleY * height) / sprite.height };
  return { sprite, x, y, ...((scaleX !== 1 || scaleY !== 1) && { scale }) };
}

/** The point of a tile that shows `at` a point of a longer box, when all but its two borders repeats. */
function repeated(at: number, length: number, tileLength: number, before: number, after: number): number {
  if (at < before) return at;
  if (at >= length - after) return at - length + tileLength;
  return before + ((at - before) % (tileLength - before - after));
}
