// The types of the files that a cartridge can import. Name "rcade/assets" under "types" in tsconfig.json.

declare module '*.png' {
  const picture: Required<import('rcade').Bitmap>;
  export default picture;
}

declare module '*.aseprite' {
  const sprite: import('rcade').LayeredAseprite;
  export default sprite;
}

declare module '*.ase' {
  const sprite: import('rcade').LayeredAseprite;
  export default sprite;
}

declare module '*.tmx' {
  const map: import('rcade').TiledMap;
  export default map;
}

declare module '*.tmj' {
  const map: import('rcade').TiledMap;
  export default map;
}

declare module '*?tiled' {
  const map: import('rcade').TiledMap;
  export default map;
}

declare module '*.ldtk' {
  const project: import('rcade').LdtkProject;
  export default project;
}

declare module '*.bdf' {
  const font: import('rcade').Font;
  export default font;
}

// A pattern can have only one `*`, so each usual size has its own. Any other query needs `&font` at its end.
// biome-ignore-start format: a table
declare module '*.fnt' {
  export { default } from '*.bdf';
}
declare module '*.ttf' {
  export { default } from '*.bdf';
}
declare module '*.otf' {
  export { default } from '*.bdf';
}
declare module '*.woff' {
  export { default } from '*.bdf';
}
declare module '*.woff2' {
  export { default } from '*.bdf';
}
declare module '*&font' {
  export { default } from '*.bdf';
}
declare module '*?size=5' {
  export { default } from '*.bdf';
}
declare module '*?size=6' {
  export { default } from '*.bdf';
}
declare module '*?size=7' {
  export { default } from '*.bdf';
}
declare module '*?size=8' {
  export { default } from '*.bdf';
}
declare module '*?size=9' {
  export { default } from '*.bdf';
}
declare module '*?size=10' {
  export { default } from '*.bdf';
}
declare module '*?size=11' {
  export { default } from '*.bdf';
}
declare module '*?size=12' {
  export { default } from '*.bdf';
}
declare module '*?size=13' {
  export { default } from '*.bdf';
}
declare module '*?size=14' {
  export { default } from '*.bdf';
}
declare module '*?size=15' {
  export { default } from '*.bdf';
}
declare module '*?size=16' {
  export { default } from '*.bdf';
}
declare module '*?size=18' {
  export { default } from '*.bdf';
}
declare module '*?size=20' {
  export { default } from '*.bdf';
}
declare module '*?size=24' {
  export { default } from '*.bdf';
}
declare module '*?size=32' {
  export { default } from '*.bdf';
}
// biome-ignore-end format: a table

declare module '*.wav' {
  const sound: import('rcade').SoundFile;
  export default sound;
}

declare module '*.ogg' {
  const sound: import('rcade').SoundFile;
  export default sound;
}

declare module '*.mp3' {
  const sound: import('rcade').SoundFile;
  export default sound;
}
