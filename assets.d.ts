// The types of the files that a cartridge can import. Name "rcade/assets" under "types" in tsconfig.json.

declare module '*.png' {
  const picture: Required<import('rcade').Bitmap>;
  export default picture;
}

declare module '*.tmj' {
  const map: import('rcade').TiledMap;
  export default map;
}
