// Turns the samples of a PNG file, at any bit depth, into bytes.

export type Samples = Uint8Array | Uint8ClampedArray | Uint16Array;

export interface Layout {
  readonly width: number;
  readonly height: number;
  /** Bits in a sample. */
  readonly depth: number;
  /** Grey, grey and alpha, RGB or RGBA. An index counts as grey. */
  readonly channels: number;
}

/** The seven passes of an interlaced picture: the first column and row of each, and its steps across and down. */
// biome-ignore format: a table
const PASSES = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]] as const;

/** `transparency` is the tRNS chunk, which names one colour of a picture that has no alpha. */
export function toRgba(samples: Samples, { depth, channels }: Layout, transparency?: Buffer): Uint8Array {
  const [top, hasAlpha] = [2 ** depth - 1, channels % 2 === 0];
  const clear =
    transparency && Array.from({ length: hasAlpha ? 0 : channels }, (_, at) => transparency.readUInt16BE(2 * at));
  const rgba = new Uint8Array((4 * samples.length) / channels);
  for (let from = 0, to = 0; from < samples.length; from += channels, to += 4) {
    for (let at = 0; at < 3; at++) rgba[to + at] = Math.round((255 * samples[from + (channels < 3 ? 0 : at)]!) / top);
    if (hasAlpha) rgba[to + 3] = Math.round((255 * samples[from + channels - 1]!) / top);
    else rgba[to + 3] = clear?.every((sample, at) => sample === samples[from + at]) ? 0 : 255;
  }
  return rgba;
}

/** Reads a sample of fewer than 8 bits from the row that begins at `start`. */
export function sampleAt(bytes: Samples, start: number, x: number, depth: number): number {
  return (bytes[start + ((x * depth) >> 3)]! >> (8 - depth - ((x * depth) & 7))) & ((1 << depth) - 1);
}

/** Reads an interlaced picture of fewer than 8 bits a pixel, which fast-png 8 decodes wrongly. It overwrites `rows`. */
export function deinterlace(rows: Uint8Array, { width, height, depth }: Layout): Uint8Array {
  const samples = new Uint8Array(width * height);
  let at = 0;
  for (const [left, top, across, down] of PASSES) {
    const count = Math.ceil((width - left) / across);
    let above: Uint8Array = new Uint8Array(Math.ceil((count * depth) / 8));
    for (let y = top; y < height && count > 0; y += down, at += 1 + above.length) {
      const row = rows.subarray(at + 1, at + 1 + above.length);
      if (row.length < above.length || rows[at]! > 4) throw new Error('some of its pixels are missing.');
      for (let x = 0; x < row.length; x++) row[x]! += predict(rows[at]!, row[x - 1] ?? 0, above[x]!, above[x - 1] ?? 0);
      for (let x = 0; x < count; x++) samples[y * width + left + x * across] = sampleAt(row, 0, x, depth);
      above = row;
    }
  }
  return samples;
}

/** The five filters of PNG: none, sub, up, average and Paeth. */
function predict(filter: number, left: number, up: number, corner: number): number {
  if (filter < 4) return [0, left, up, (left + up) >> 1][filter]!;
  const error = (guess: number): number => Math.abs(left + up - corner - guess);
  return [left, up, corner].reduce((best, guess) => (error(guess) < error(best) ? guess : best));
}
