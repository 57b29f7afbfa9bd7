// The package has no types, so these describe the part of it that we use.
declare module 'gifenc/dist/gifenc.js' {
  interface Encoder {
    readonly stream: { reset(): void };
    writeFrame(
      pixels: Uint8Array,
      width: number,
      height: number,
      options: { palette?: number[][]; delay: number; transparent: boolean; dispose: number },
    ): void;
    finish(): void;
    bytesView(): Uint8Array;
  }
  const gifenc: {
    GIFEncoder(): Encoder;
    quantize(rgba: Uint8Array, maxColors: number, options: { format: 'rgb565' | 'rgb444' }): number[][];
  };
  export default gifenc;
}
