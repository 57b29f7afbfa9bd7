import type { Recolor } from './bitmap.js';
import type { PenStyle } from './bitmap-tools.js';
import type { Effects } from './effects.js';
import type { Layer } from './layers.js';
import type { Orientation } from './transform.js';

/** What every style has. */
export interface Placing {
  /** Default: 2. */
  readonly layer?: Layer;
  /** How much of the camera's movement applies: 1 by default, 0.5 for distant hills, and 0 for a score. */
  readonly parallax?: number;
}

export interface TileStyle extends Placing, Pick<Effects, 'opacity'> {
  readonly recolor?: Recolor;
  /** The tick on which the animation began. Default: 0. */
  readonly since?: number;
}

export interface SpriteStyle extends TileStyle, Orientation, Effects {}

export interface ShapeStyle extends Placing, PenStyle, Pick<Effects, 'opacity'> {}
