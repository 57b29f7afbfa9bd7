const HEADER_BYTES = 44;

/** Returns the header of a WAV file that holds this many 16-bit mono samples. */
export function wavHeader(count: number, rate: number): Uint8Array {
  const header = Uint8Array.from('RIFF....WAVEfmt ....................data....', (letter) => letter.charCodeAt(0));
  const view = new DataView(header.buffer);
  const setSize = (at: number, bytes: number): void => view.setUint32(at, Math.min(bytes, 0xffffffff), true);
  setSize(4, HEADER_BYTES - 8 + 2 * count);
  setSize(16, 16); // the format chunk
  view.setUint16(20, 1, true); // uncompressed PCM
  view.setUint16(22, 1, true); // channels
  view.setUint32(24, rate, true);
  view.setUint32(28, 2 * rate, true); // bytes per second
  view.setUint16(32, 2, true); // bytes per sample
  view.setUint16(34, 16, true); // bits per sample
  setSize(40, 2 * count);
  return header;
}

/** Returns the bytes that follow the header. A sample beyond -1 or 1 is clipped. */
export function wavSamples(samples: Float32Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * samples.length));
  for (let at = 0; at < samples.length; at++)
    view.setInt16(2 * at, Math.round(32_767 * Math.max(-1, Math.min(1, samples[at]!))), true);
  return new Uint8Array(view.buffer);
}
