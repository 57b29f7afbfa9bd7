// Follows ase-file-specs.md in the docs of Aseprite's repository.
import { quote, UserError } from '../../../../common/errors.js';
import type { Box } from '../../../helpers/box.js';
import { DIRECTIONS, type SliceData, type TagData } from '../../../render/sprites/aseprite.js';
import { isSrgbProfile, PROFILE_WARNING } from '../color-profile.js';
import { ByteReader, damaged } from './byte-reader.js';
import type { AsepriteFile, Cel, CelImage, FileFrame, FileLayer } from './file.js';

const [FILE_MAGIC, FRAME_MAGIC] = [0xa5e0, 0xf1fa];
const HEADER_LENGTH = 128;
const HEADER_FLAGS = { layerOpacity: 1, groupOpacity: 2 };
const LAYER_FLAGS = { visible: 1, background: 8, reference: 64 };
const LAYER_TYPES = ['image', 'group', 'tilemap'] as const;
const CEL_TYPES = { raw: 0, linked: 1, compressed: 2, tilemap: 3 };
const MAX_PALETTE_LENGTH = 256;

// biome-ignore format: a table
const CHUNKS = {
  oldPalette: 0x0004, sixBitPalette: 0x0011, layer: 0x2004, cel: 0x2005, colorProfile: 0x2007, tags: 0x2018,
  palette: 0x2019, userData: 0x2020, slice: 0x2022, tileset: 0x2023,
};

/** The precise bounds of a reference layer, the names of external files, the selection, and a path that is never used. */
const EDITOR_CHUNKS = [0x2006, 0x2008, 0x2016, 0x2017];

export function parseAseprite(bytes: Buffer, warn: (message: string) => void): AsepriteFile {
  if (bytes.length < HEADER_LENGTH || bytes.readUInt16LE(4) !== FILE_MAGIC) {
    throw new UserError('this is not an Aseprite file.');
  }
  return new FileParser(new ByteReader(bytes), warn).file;
}

class FileParser {
  readonly file: AsepriteFile;
  readonly #warn: (message: string) => void;
  readonly #flags: number;
  #palette: (readonly number[])[] = [];
  #hasNewPalette = false;
  /** The groups that are open, by depth. */
  readonly #groups: FileLayer[] = [];
  /** What the next user data chunks belong to, in order. Only tags and slices keep theirs. */
  #dataOwners: { data: string }[] = [];

  constructor(reader: ByteReader, warn: (message: string) => void) {
    this.#warn = warn;
    const header = reader.take(HEADER_LENGTH);
    const [frameCount, width, height, depth] = [6, 8, 10, 12].map((at) => header.readUInt16LE(at));
    this.#flags = header.readUInt32LE(14);
    const [defaultDuration, transparentIndex] = [header.readUInt16LE(18), header[28]!];
    const [pixelWidth, pixelHeight] = [header[34], header[35]];
    if (!frameCount || !width || !height || (depth !== 8 && depth !== 16 && depth !== 32)) {
      throw damaged('its header has no frames, no size or an unknown colour mode');
    }
    if (pixelWidth && pixelHeight && pixelWidth !== pixelHeight) {
      warn(`its pixel ratio is ${pixelWidth}:${pixelHeight}, but its pixels are drawn square. Draw it with a scale.`);
    }
    const lists = { layers: [], frames: [], tags: [], slices: [], tilesets: new Map() };
    this.file = { width, height, bytesPerPixel: depth / 8, transparentIndex, ...lists };
    for (let frame = 0; frame < frameCount; frame++)
      this.file.frames.push(this.#frame(reader.block(), defaultDuration));
  }

  #frame(reader: ByteReader, defaultDuration: number): FileFrame {
    if (reader.word() !== FRAME_MAGIC) throw damaged(`frame ${this.file.frames.length + 1} is not where it should be`);
    const [oldCount, duration, , count] = [reader.word(), reader.word(), reader.take(2), reader.dword()];
    const cels = new Map<number, Cel>();
    for (let chunk = 0; chunk < (count || oldCount); chunk++) this.#chunk(reader.block(), cels);
    return { duration: duration || defaultDuration || 1, cels, palette: this.#palette };
  }

  #chunk(reader: ByteReader, cels: Map<number, Cel>): void {
    const type = reader.word();
    if (type !== CHUNKS.userData) this.#dataOwners = [];
    if (type === CHUNKS.layer) this.#layer(reader);
    else if (type === CHUNKS.cel) this.#cel(reader, cels);
    else if (type === CHUNKS.palette) this.#newPalette(reader);
    else if (type === CHUNKS.oldPalette || type === CHUNKS.sixBitPalette) this.#oldPalette(reader, type);
    else if (type === CHUNKS.tags) this.#tags(reader);
    else if (type === CHUNKS.slice) this.#slice(reader);
    else if (type === CHUNKS.tileset) this.#tileset(reader);
    else if (type === CHUNKS.userData) this.#userData(reader);
    else if (type === CHUNKS.colorProfile) this.#colorProfile(reader);
    else if (!EDITOR_CHUNKS.includes(type))
      this.#warn(`the chunk 0x${type.toString(16)} is unknown, so it was left out.`);
  }

  #layer(reader: ByteReader): void {
    const [flags, type, depth] = [reader.word(), LAYER_TYPES[reader.word()], reader.word()];
    const [, blendMode, opacity, , name] = [
      reader.take(4),
      reader.word(),
      reader.byte(),
      reader.take(3),
      reader.string(),
    ];
    if (!type || depth > this.#groups.length) throw damaged(`the layer ${quote(name)} has an unknown type or no group`);
    const group = this.#groups[depth - 1];
    const isBlended = type !== 'group' || (this.#flags & HEADER_FLAGS.groupOpacity) !== 0;
    const layer: FileLayer = {
      name,
      type,
      depth,
      group,
      // Aseprite leaves a reference layer out of whatever it exports.
      isShown: (flags & LAYER_FLAGS.visible) !== 0 && !(flags & LAYER_FLAGS.reference) && group?.isShown !== false,
      isBackground: (flags & LAYER_FLAGS.background) !== 0,
      isBlended,
      blendMode: isBlended ? blendMode : 0,
      opacity: isBlended && this.#flags & HEADER_FLAGS.layerOpacity ? opacity : 255,
      tileset: type === 'tilemap' ? reader.dword() : undefined,
    };
    this.#groups.length = depth;
    if (type === 'group') this.#groups.push(layer);
    this.file.layers.push(layer);
  }

  #cel(reader: ByteReader, cels: Map<number, Cel>): void {
    const [layer, x, y, opacity] = [reader.word(), reader.short(), reader.short(), reader.byte()];
    const [type, zIndex] = [reader.word(), reader.short(), reader.take(5)];
    const image =
      type === CEL_TYPES.linked ? this.file.frames[reader.word()]?.cels.get(layer)?.image : imageOf(reader, type);
    if (!image || !this.file.layers[layer]) throw damaged('a cel has no layer, or links to a cel that does not exist');
    cels.set(layer, { x, y, opacity, zIndex, image });
  }

  /** Earlier frames keep the palette that they had, so each change makes a new one. */
  #newPalette(reader: ByteReader): void {
    const [length, first, last] = [reader.dword(), reader.dword(), reader.dword(), reader.take(8)];
    this.#hasNewPalette = true;
    this.#palette = this.#palette.slice(0, length);
    for (let index = first; index <= last && index < MAX_PALETTE_LENGTH; index++) {
      const hasName = reader.word() & 1;
      this.#palette[index] = [...reader.take(4)];
      if (hasName) reader.string();
    }
  }

  #oldPalette(reader: ByteReader, type: number): void {
    if (this.#hasNewPalette) return;
    this.#palette = [...this.#palette];
    const levelOf = (value: number): number => (type === CHUNKS.sixBitPalette ? (value << 2) | (value >> 4) : value);
    for (let packets = reader.word(), index = 0; packets > 0; packets--) {
      index += reader.byte();
      for (let left = reader.byte() || 256; left > 0 && index < MAX_PALETTE_LENGTH; left--) {
        this.#palette[index++] = [...reader.take(3).map(levelOf), 255];
      }
    }
  }

  #tags(reader: ByteReader): void {
    const [count] = [reader.word(), reader.take(8)];
    for (let index = 0; index < count; index++) {
      const [from, to, direction, repeat] = [reader.word(), reader.word(), DIRECTIONS[reader.byte()], reader.word()];
      const [, name] = [reader.take(10), reader.string()];
      if (!direction) throw damaged(`the tag ${quote(name)} has an unknown direction`);
      const tag: TagData = { name, from, to, direction, repeat, data: '' };
      this.file.tags.push(tag);
      this.#dataOwners.push(tag);
    }
  }

  #slice(reader: ByteReader): void {
    const [count, flags, , name] = [reader.dword(), reader.dword(), reader.dword(), reader.string()];
    const [hasCenter, hasPivot] = [(flags & 1) !== 0, (flags & 2) !== 0];
    const point = () => ({ x: reader.long(), y: reader.long() });
    const bounds = (): Box => ({ ...point(), width: reader.dword(), height: reader.dword() });
    const keys = [];
    for (let index = 0; index < count; index++) {
      const frame = reader.dword();
      keys.push({
        frame,
        box: { ...bounds(), ...(hasCenter && { center: bounds() }), ...(hasPivot && { pivot: point() }) },
      });
    }
    const slice: SliceData = { name, keys, data: '' };
    this.file.slices.push(slice);
    this.#dataOwners = [slice];
  }

  #tileset(reader: ByteReader): void {
    const [id, flags, count, width, height] = [
      reader.dword(),
      reader.dword(),
      reader.dword(),
      reader.word(),
      reader.word(),
    ];
    const [, name] = [reader.take(16), reader.string()];
    const [hasLink, hasTiles] = [flags & 1, flags & 2];
    if (hasLink) reader.take(8);
    const packed = hasTiles ? reader.take(reader.dword()) : undefined;
    const image = packed && { width, height: height * count, bytes: packed, isCompressed: true };
    this.file.tilesets.set(id, { name, width, height, count, image });
  }

  /** A colour in user data only marks a thing in the editor. */
  #userData(reader: ByteReader): void {
    const flags = reader.dword();
    const [text, hasProperties] = [flags & 1 ? reader.string() : '', flags & 4];
    const owner = this.#dataOwners.shift();
    if (owner) owner.data = text;
    if (hasProperties || (text && !owner))
      this.#warn('of its user data, only the text of tags and slices is imported.');
  }

  #colorProfile(reader: ByteReader): void {
    const [type, flags] = [reader.word(), reader.word(), reader.take(12)];
    const [isIcc, hasFixedGamma] = [type === 2, flags & 1];
    if (hasFixedGamma || (isIcc && !isSrgbProfile(reader.take(reader.dword())))) this.#warn(PROFILE_WARNING);
  }
}

function imageOf(reader: ByteReader, type: number): CelImage {
  if (type > CEL_TYPES.tilemap) throw damaged('a cel has an unknown type');
  const size = { width: reader.word(), height: reader.word(), isCompressed: type !== CEL_TYPES.raw };
  if (type !== CEL_TYPES.tilemap) return { ...size, bytes: reader.rest() };
  if (reader.word() !== 32) throw damaged('its tiles do not have 32 bits');
  const masks = { id: reader.dword(), flipX: reader.dword(), flipY: reader.dword(), diagonal: reader.dword() };
  reader.take(10);
  return { ...size, masks, bytes: reader.rest() };
}
