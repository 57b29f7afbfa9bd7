import type { Size } from '../../../helpers/size.js';
import type { SliceData, TagData } from '../../../render/sprites/aseprite.js';

/** The parts of an Aseprite file, with its pixels still packed. */
export interface AsepriteFile extends Size {
  /** 4 for RGBA, 2 for grey and alpha, and 1 for an index. */
  readonly bytesPerPixel: number;
  readonly transparentIndex: number;
  /** From the bottom one up. A group comes before its members. */
  readonly layers: FileLayer[];
  readonly frames: FileFrame[];
  readonly tags: TagData[];
  readonly slices: SliceData[];
  readonly tilesets: Map<number, FileTileset>;
}

export interface FileLayer {
  readonly name: string;
  readonly type: 'image' | 'group' | 'tilemap';
  readonly depth: number;
  readonly group: FileLayer | undefined;
  /** False if it, or a group around it, is hidden. */
  readonly isShown: boolean;
  readonly isBackground: boolean;
  /** False for a group whose members are drawn straight onto what is below it. */
  readonly isBlended: boolean;
  readonly blendMode: number;
  readonly opacity: number;
  readonly tileset: number | undefined;
}

export interface FileFrame {
  /** In milliseconds. */
  readonly duration: number;
  /** By the index of their layer. */
  readonly cels: ReadonlyMap<number, Cel>;
  /** `[red, green, blue, alpha]` for each index. */
  readonly palette: readonly (readonly number[])[];
}

/** What one layer has in one frame. */
export interface Cel {
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  /** How many layers further up it is drawn. */
  readonly zIndex: number;
  readonly image: CelImage;
}

export interface CelImage extends Size {
  readonly bytes: Buffer;
  readonly isCompressed: boolean;
  /** Set if the image is a grid of tiles. They say what each bit of a tile means. */
  readonly masks?: Readonly<Record<'id' | 'flipX' | 'flipY' | 'diagonal', number>>;
}

/** Its size is that of one tile. */
export interface FileTileset extends Size {
  readonly name: string;
  readonly count: number;
  /** The tiles, one below the other. It is missing if they are in another file. */
  readonly image: CelImage | undefined;
}
