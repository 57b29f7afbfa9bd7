import { quote, UserError } from '../../common/errors.js';
import type { Box } from '../helpers/box.js';
import type { Size } from '../helpers/size.js';
import { type Bitmap, createBitmap, overlay, PAPER } from './bitmap.js';
import { copy } from './transform.js';

/** Higher layers cover lower ones. The invert layer swaps ink and paper under it, after all the others. */
export type Layer = number | 'invert';

/** Draws onto a part of the screen, whose top left corner is at `left`, `top`. */
export type Stroke = (onto: Bitmap, left: number, top: number) => void;

/** Strokes that follow one another under the same clip. */
interface Batch {
  readonly clip: Box | null;
  readonly strokes: Stroke[];
}

/** Gathers strokes in any order, and paints them by layer. */
export class Layers {
  readonly #batches = new Map<Layer, Batch[]>();

  add(layer: Layer, clip: Box | null, stroke: Stroke): void {
    if (layer !== 'invert' && !Number.isFinite(layer))
      throw new UserError(`a layer is a number or 'invert', not ${quote(layer)}.`);
    const batches = this.#batches.get(layer) ?? [];
    this.#batches.set(layer, batches);
    if (batches.at(-1)?.clip !== clip) batches.push({ clip, strokes: [] });
    batches.at(-1)!.strokes.push(stroke);
  }

  paint({ width, height }: Size, background: number = PAPER): Bitmap {
    const screen = createBitmap(width, height, background);
    const ordinary = [...this.#batches.keys()].filter((layer) => layer !== 'invert').sort((a, b) => a - b);
    for (const layer of ordinary) this.#paintLayer(layer, screen);
    if (!this.#batches.has('invert')) return screen;
    return overlay(screen, this.#paintLayer('invert', createBitmap(width, height)), 0, 0, { invert: true });
  }

  /** A clipped batch is drawn on a cut-out, so that no stroke needs to know about clipping. */
  #paintLayer(layer: Layer, screen: Bitmap): Bitmap {
    for (const { clip, strokes } of this.#batches.get(layer)!) {
      const part = clip ? copy(screen, clip) : screen;
      for (const stroke of strokes) stroke(part, clip?.x ?? 0, clip?.y ?? 0);
      if (clip) overlay(screen, part, clip.x, clip.y);
    }
    return screen;
  }
}
