const HEADER_BYTES = 44;

/** Returns the header of a WAV file that holds this many 16-bit samples in each channel. */
export function wavHeader(count: number, rate: number, channels = 1): Uint8Array {
  const frameBytes = 2 * channels;
  const header = Uint8Array.from('RIFF....WAVEfmt ....................data....', (letter) => letter.charCodeAt(0));
  const view = new DataView(header.buffer);
  const setSize = (at: number, bytes: number): void => view.setUint32(at, Math.min(bytes, 0xffffffff), true);
  setSize(4, HEADER_BYTES - 8 + frameBytes * count);
  setSize(16, 16); // the format chunk
  view.setUint16(20, 1, true); // uncompressed PCM
  view.setUint16(22, channels, true);
  view.setUint32(24, rate, true);
  view.setUint32(28, frameBytes * rate, true); // bytes per second
  view.setUint16(32, frameBytes, true);
  view.setUint16(34, 16, true); // bits per sample
  setSize(40, frameBytes * count);
  return header;
}

/** Returns the bytes that follow the header, where the channels take turns. A sample beyond -1 or 1 is clipped. */
export function wavSamples(samples: Float32Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * samples.length));
  for (let at = 0; at < samples.length; at++)
    view.setInt16(2 * at, Math.round(32_767 * Math.max(-1, Math.min(1, samples[at]!))), true);
  return new Uint8Array(view.buffer);
}
