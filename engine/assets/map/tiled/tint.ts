import type { TiledTile } from '../../../render/maps/tiled-map.js';
import { channelsOf, hexOf } from '../../../render/palette/palette.js';
import { type Bitmap, isBitmap } from '../../../render/raster/bitmap.js';
import type { Sprite } from '../../../render/sprites/sprite.js';
import { inherit, unhashed } from '../../common/unhashed.js';
import { parseColor } from './document.js';

export const NO_TINT = 0xffffff;

/** Multiplies two colours, each 0xrrggbb. */
export function multiply(color: number, tint: number): number {
  const factors = channelsOf(tint);
  return channelsOf(color).reduce((sum, level, at) => (sum << 8) | Math.round((level * factors[at]!) / 255), 0);
}

/** Makes tinted copies of a layer's pictures. They differ only in their palettes, and share their pixels. */
export class Tint {
  readonly #color: number;
  readonly #palettes = new Map<Bitmap['palette'], readonly string[]>();

  constructor(color: number) {
    this.#color = color;
  }

  sprite(sprite: Sprite): Sprite {
    if (this.#color === NO_TINT) return sprite;
    return isBitmap(sprite) ? this.#bitmap(sprite) : { ...sprite, frames: sprite.frames.map((it) => this.#bitmap(it)) };
  }

  tile(tile: TiledTile): TiledTile {
    const { type, properties, shapes, inCell } = tile;
    const tinted = inCell.sprite ? { ...inCell, sprite: this.sprite(inCell.sprite) } : inCell;
    return inherit(unhashed({ type, properties, shapes, inCell: tinted }), this.#bitmap(tile));
  }

  #bitmap({ width, height, pixels, palette = [] }: Bitmap): Bitmap {
    if (!this.#palettes.has(palette)) {
      this.#palettes.set(
        palette,
        palette.map((color) => hexOf(multiply(parseColor(color).rgb, this.#color))),
      );
    }
    return { width, height, pixels, palette: this.#palettes.get(palette)! };
  }
}
