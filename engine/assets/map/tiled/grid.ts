import { unzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import { messageOf, UserError } from '../../../../common/errors.js';
import type { Box } from '../../../helpers/box.js';
import { MAX_CELLS, MAX_CELLS_IN_ALL_LAYERS } from '../layer-tilemap.js';
import type { LayerData, MapData } from './schema.js';

/** The area of a map, in the editor's tile coordinates. An infinite map is cut down to the chunks that it uses. */
export function boundsOf(map: MapData): Box {
  const layers = tileLayersIn(map.layers);
  const chunks = layers.flatMap((layer) => layer.chunks);
  const bounds = chunks.length > 0 ? chunks.reduce<Box>(union, chunks[0]!) : { x: 0, y: 0, ...map };
  const cells = bounds.width * bounds.height;
  if (cells === 0 && !map.infinite) throw new UserError('its width and height should be 1 or more.');
  if (cells > MAX_CELLS) {
    throw new UserError(`it is ${bounds.width}x${bounds.height} tiles, and a map may have ${MAX_CELLS} at most.`);
  }
  const inChunks = chunks.reduce((sum, { width, height }) => sum + width * height, 0);
  if (Math.max(cells * layers.length, inChunks) > MAX_CELLS_IN_ALL_LAYERS) {
    throw new UserError(`its layers together have more than ${MAX_CELLS_IN_ALL_LAYERS} tiles, which is the limit.`);
  }
  return { x: bounds.x, y: bounds.y, width: bounds.width, height: bounds.height };
}

/** A layer's tiles within the map's bounds, row by row. */
export function tilesOf({ data, chunks, compression }: LayerData, bounds: Box, isInfinite: boolean): Uint32Array {
  const count = bounds.width * bounds.height;
  if (chunks.length === 0 && (data.length > 0 || !isInfinite)) return decode(data, compression, count, 'map');
  const tiles = new Uint32Array(count);
  for (const { x, y, width, height, data } of chunks) {
    const chunk = decode(data, compression, width * height, 'chunk');
    for (let row = 0; row < height; row++) {
      tiles.set(chunk.subarray(row * width, (row + 1) * width), (y - bounds.y + row) * bounds.width + x - bounds.x);
    }
  }
  return tiles;
}

function tileLayersIn(layers: readonly LayerData[]): LayerData[] {
  return layers.flatMap((layer) => (layer.type === 'tilelayer' ? [layer] : tileLayersIn(layer.layers)));
}

function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

function decode(data: LayerData['data'], compression: string, count: number, whole: 'map' | 'chunk'): Uint32Array {
  const bytes = typeof data === 'string' ? unpack(Buffer.from(data, 'base64'), compression, 4 * count) : undefined;
  const length = bytes ? bytes.length >> 2 : data.length;
  if (length !== count) throw new UserError(`it has ${length} tiles, and the ${whole} has ${count}.`);
  return new Uint32Array(count).map((_, at) => (bytes ? bytes.readUInt32LE(4 * at) : (data[at] as number)));
}

function unpack(packed: Buffer, compression: string, maxOutputLength: number): Buffer {
  try {
    if (compression !== 'zstd') return compression ? unzipSync(packed, { maxOutputLength }) : packed;
    const parts: Uint8Array[] = [];
    let length = 0;
    new Decompress((part) => {
      length += part.length;
      if (length > maxOutputLength) throw new Error('there are too many of them');
      parts.push(part);
    }).push(packed, true);
    return Buffer.concat(parts);
  } catch (error) {
    throw new UserError(`its tiles cannot be unpacked: ${messageOf(error)}`);
  }
}
