declare module 'parse-bmfont-ascii' {
  export default function parse(text: string): unknown;
}

declare module 'parse-bmfont-binary' {
  export default function parse(bytes: Buffer): unknown;
}
