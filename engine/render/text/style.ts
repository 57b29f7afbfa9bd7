import type { PenStyle } from '../raster/bitmap-tools.js';
import type { Effects } from '../raster/effects.js';
import type { Placing } from '../raster/style.js';
import type { Font } from './font.js';
import type { TextOptions } from './layout.js';

export interface TextStyle extends TextOptions, Placing, Effects, Pick<PenStyle, 'color'> {
  /** Default: `render.fonts.small`. */
  readonly font?: Font;
}
