// The package has no types. This is the part that we use.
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
  const gifenc: { GIFEncoder(): Encoder };
  export default gifenc;
}
