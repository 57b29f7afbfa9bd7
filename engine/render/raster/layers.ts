import { quote, UserError } from '../../../common/errors.js';
import type { Box } from '../../helpers/box.js';
import type { Size } from '../../helpers/size.js';
import { type Bitmap, createBitmap, overlay, PAPER } from './bitmap.js';
import { copy } from './transform.js';

/** Higher layers cover lower ones. The invert layer comes after all others, and swaps ink and paper under it. */
export type Layer = number | 'invert';

/** Draws onto a part of the screen, whose top left corner is at `left`, `top`. */
export type DrawCall = (onto: Bitmap, left: number, top: number) => void;

/** Consecutive draw calls that have the same clip. */
interface Batch {
  readonly layer: Layer;
  readonly clip: Box | null;
  readonly calls: DrawCall[];
}

/** Collects draw calls in any order, and paints them layer by layer. */
export class Layers {
  readonly #batches = new Map<Layer, Batch[]>();
  /** The batch of the last call, which is nearly always that of the next. */
  #last: Batch | undefined;

  add(layer: Layer, clip: Box | null, call: DrawCall): void {
    if (layer !== 'invert' && !Number.isFinite(layer))
      throw new UserError(`a layer is a number or 'invert', not ${quote(layer)}.`);
    if (this.#last?.layer !== layer || this.#last.clip !== clip) {
      const batches = this.#batches.get(layer) ?? [];
      this.#batches.set(layer, batches);
      if (batches.at(-1)?.clip !== clip) batches.push({ layer, clip, calls: [] });
      this.#last = batches.at(-1)!;
    }
    this.#last.calls.push(call);
  }

  paint({ width, height }: Size, background: number = PAPER): Bitmap {
    const screen = createBitmap(width, height, background);
    const ordinary = [...this.#batches.keys()].filter((layer) => layer !== 'invert').sort((a, b) => a - b);
    for (const layer of ordinary) this.#paintLayer(layer, screen);
    if (!this.#batches.has('invert')) return screen;
    return overlay(screen, this.#paintLayer('invert', createBitmap(width, height)), 0, 0, { invert: true });
  }

  /** A clipped batch is drawn on a copy of its part of the screen, so that no draw call needs to know about clipping. */
  #paintLayer(layer: Layer, screen: Bitmap): Bitmap {
    for (const { clip, calls } of this.#batches.get(layer)!) {
      const part = clip ? copy(screen, clip) : screen;
      for (const call of calls) call(part, clip?.x ?? 0, clip?.y ?? 0);
      if (clip) overlay(screen, part, clip.x, clip.y);
    }
    return screen;
  }
}
