// The types of the files that a cartridge can import. Name "rcade/assets" under "types" in tsconfig.json.

declare module '*.png' {
  const picture: Required<import('rcade').Bitmap>;
  export default picture;
}

declare module '*.aseprite' {
  const sprite: import('rcade').Aseprite;
  export default sprite;
}

declare module '*.ase' {
  const sprite: import('rcade').Aseprite;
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
