import gifenc from 'gifenc/dist/gifenc.js';
import { type Bitmap, PAPER, TRANSPARENT } from '../../render/bitmap.js';
import { channelsOf, colorsOf } from '../../render/palette.js';
import { scaled } from '../../render/scale.js';

/** A GIF counts in hundredths of a second. Browsers slow a frame shorter than two of them down to ten. */
const SHORTEST_DELAY = 2;
const LONGEST_DELAY = 65_535;
/** The disposal method that leaves a frame in place under the next. */
const KEEP = 1;

/** Writes an animated GIF a frame at a time, so that its length costs no memory. */
export class GifWriter {
  readonly #encoder = gifenc.GIFEncoder();
  readonly #write: (bytes: Uint8Array) => void;
  readonly #scale: number;
  /** Only the first frame carries it. */
  #palette: number[][] | undefined;
  /** A frame is written once the next differing one shows how long it lasts. */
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
    const lasted = pending !== undefined && time - pending.since >= SHORTEST_DELAY;
    if (lasted) this.#writePending(time);
    this.#pending = { screen, since: pending && !lasted ? pending.since : time };
  }

  finish(seconds: number): void {
    this.#writePending(Math.round(100 * seconds));
    this.#encoder.finish();
    this.#drain();
  }

  #writePending(until: number): void {
    const { screen, since } = this.#pending!;
    const before = this.#written?.pixels;
    // A pixel that has not changed is left transparent, which packs far smaller. A screen has no use for that index.
    const changes = screen.pixels.map((pixel, index) => (pixel === before?.[index] ? TRANSPARENT : pixel || PAPER));
    const { pixels, width, height } = scaled({ ...screen, pixels: changes }, this.#scale);
    this.#written = screen;
    for (let left = Math.max(1, until - since); left > 0; left -= LONGEST_DELAY) {
      const delay = 10 * Math.max(SHORTEST_DELAY, Math.min(LONGEST_DELAY, left));
      this.#encoder.writeFrame(pixels, width, height, {
        palette: this.#palette,
        delay,
        transparent: true,
        dispose: KEEP,
      });
      this.#palette = undefined;
      this.#drain();
    }
  }

  #drain(): void {
    this.#write(this.#encoder.bytesView());
    this.#encoder.stream.reset();
  }
}
