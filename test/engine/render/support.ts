import { render } from 'rcade';
import { listenToNotices } from '../../../engine/render/raster/notices.js';
import { ramHolding, rowsOf } from '../../support/games.js';

/** The screen that `draw` makes. */
export const screenOf = (draw, width, height, fields = {}) =>
  render.ram(ramHolding(() => ({}), { screen: { width, height }, draw, ...fields }));

/** A bitmap's rows on one line, with `.` for paper and for transparent pixels. */
export const artOf = (bitmap) => rowsOf(bitmap).join(' ').replace(/[02]/g, '.');

/** One row of pixels with a palette of its own, as an imported picture has. */
export const pictureOf = (colors, pixels = colors.map((_, index) => index + 1), width = pixels.length) => ({
  width,
  height: pixels.length / width,
  pixels: Uint8Array.from(pixels),
  palette: ['#000000', ...colors],
});

export function noticesOf(work) {
  const notices = [];
  const stop = listenToNotices((message) => notices.push(message));
  try {
    work();
  } finally {
    stop();
  }
  return notices;
}
