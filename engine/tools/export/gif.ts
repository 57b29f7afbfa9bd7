import gifenc from 'gifenc/dist/gifenc.js';
import { channelsOf, colorsOf } from '../../render/palette/palette.js';
import { type Bitmap, PAPER, TRANSPARENT } from '../../render/raster/bitmap.js';
import { scaled } from '../../render/raster/scale.js';

/** A GIF's delays are in hundredths of a second. Browsers treat a delay below 2 as 10. */
const MIN_DELAY = 2;
const MAX_DELAY = 65_535;
/** The GIF disposal method that draws the next frame on top of this one. */
const KEEP = 1;

/** Writes an animated GIF one frame at a time, so that a long one needs no more memory than a short one. */
export class GifWriter {
  readonly #encoder = gifenc.GIFEncoder();
  readonly #write: (bytes: Uint8Array) => void;
  readonly #scale: number;
  /** The palette is written with the first frame only. */
  #palette: number[][] | undefined;
  /** The newest frame. Its duration is unknown until a different frame arrives, so it is not written yet. */
  #pending: { readonly screen: Bitmap; readonly since: number } | undefined;
  #written: Bitmap | undefined;

  constructor(palette: readonly string[], scale: number, write: (bytes: Uint8Array) => void) {
    this.#palette = colorsOf(palette).map(channelsOf);
    this.#scale = scale;
    this.#write = write;
  }

  add(screen: Bitmap, seconds: number): void {
    const time = Math.round(100 * seconds);
    const pending = this.#pending;
    if (pending && Buffer.compare(pending.screen.pixels, screen.pixels) === 0) return;
    const lasted = pending !== undefined && time - pending.since >= MIN_DELAY;
    if (lasted) this.#writePending(time);
    this.#pending = { screen, since: pending && !lasted ? pending.since : time };
  }

  finish(seconds: number): void {
    this.#writePending(Math.round(100 * seconds));
    this.#encoder.finish();
    this.#flush();
  }

  #writePending(until: number): void {
    const { screen, since } = this.#pending!;
    const before = this.#written?.pixels;
    // An unchanged pixel is written as transparent, which compresses far better. A screen never shows that index itself.
    const changes = screen.pixels.map((pixel, index) => (pixel === before?.[index] ? TRANSPARENT : pixel || PAPER));
    const { pixels, width, height } = scaled({ ...screen, pixels: changes }, this.#scale);
    this.#written = screen;
    for (let left = Math.max(1, until - since); left > 0; left -= MAX_DELAY) {
      const delay = 10 * Math.max(MIN_DELAY, Math.min(MAX_DELAY, left));
      this.#encoder.writeFrame(pixels, width, height, {
        palette: this.#palette,
        delay,
        transparent: true,
        dispose: KEEP,
      });
      this.#palette = undefined;
      this.#flush();
    }
  }

  #flush(): void {
    this.#write(this.#encoder.bytesView());
    this.#encoder.stream.reset();
  }
}
