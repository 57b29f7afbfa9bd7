// A module cannot know whether its game reads `layers`. So that they cost little, it holds them in place of the
// frames, and stacks them as it loads. It holds a frame too only if that differs from its stack, as when layers blend.
import { type Bitmap, createBitmap, overlay } from '../../../render/raster/bitmap.js';
import { copy } from '../../../render/raster/transform.js';
import type { Aseprite } from '../../../render/sprites/aseprite.js';
import { moduleSource } from '../../common/module-source.js';
import { visibleBox } from '../visible-box.js';
import type { FlatLayers } from './layers.js';

/** The visible part of a bitmap. */
type Cel = readonly [x: number, y: number, width: number, pixels: Uint8Array];

/** `layers` is two prototypes up. The hash does not see it there, nor does `render.palette`, whose order it would change. */
const ASSEMBLE = `const [sprite, cels, stacks, layerCels, palette] = parts;
const { width, height } = sprite.frames[0];
const draw = (stack) => {
  const pixels = new Uint8Array(width * height);
  for (const [x, y, across, source] of stack.map((index) => cels[index])) {
    for (let at = 0; at < source.length; at++) {
      if (source[at]) pixels[(y + Math.floor(at / across)) * width + x + (at % across)] = source[at];
    }
  }
  Object.freeze(pixels.buffer);
  return pixels;
};
sprite.frames.forEach((frame, at) => (frame.pixels = draw(stacks[at])));
const frozen = Object.freeze;
const mapValues = (object, change) => frozen(Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)])));
const drawn = [];
const layers = mapValues(layerCels, (indices) => {
  const frames = frozen(indices.map((index) => (drawn[index] ??= frozen({ width, height, pixels: draw([index]), palette }))));
  const own = (frame) => frames[sprite.frames.indexOf(frame)];
  const tags = mapValues(sprite.tags, (tag) => frozen({ ...tag, frames: frozen(tag.frames.map(own)) }));
  return frozen({ ...sprite, frames, tags, palette });
});
export default Object.assign(Object.create(Object.create(Object.defineProperty({}, 'layers', { value: layers, writable: true }))), sprite);`;

export function layeredSource(sprite: Aseprite, { framesByName, palette }: FlatLayers): string {
  const cels: Cel[] = [];
  const indices = new Map<string, number>();
  const indexOf = (bitmap: Bitmap): number => {
    const cel = celOf(bitmap);
    const key = `${cel.slice(0, 3)} ${Buffer.from(cel[3]).toString('latin1')}`;
    if (!indices.has(key)) indices.set(key, cels.push(cel) - 1);
    return indices.get(key)!;
  };
  const layers = [...framesByName.values()];
  const layerCels = layers.map((frames) => frames.map(indexOf));
  const stacks = sprite.frames.map((frame, at) => {
    const stack = layers.reduce(
      (below, frames) => overlay(below, frames[at]!),
      createBitmap(frame.width, frame.height),
    );
    return Buffer.compare(stack.pixels, frame.pixels) === 0 ? layerCels.map((own) => own[at]!) : [indexOf(frame)];
  });
  // The module fills these in again.
  for (const frame of sprite.frames) Object.assign(frame, { pixels: 0 });
  const celsByName = Object.fromEntries(Array.from(framesByName.keys(), (name, at) => [name, layerCels[at]]));
  const parts = moduleSource([sprite, cels, stacks, celsByName, palette]);
  return `const parts = (() => {\n${parts.replace(/^export default /m, 'return ')}\n})();\n${ASSEMBLE}`;
}

function celOf(bitmap: Bitmap): Cel {
  const box = visibleBox(bitmap);
  return [box.x, box.y, box.width, copy(bitmap, box).pixels];
}
