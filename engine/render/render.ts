import { type AnyRAM, internalsOf } from '../core/ram.js';
import { type Bitmap, matrix } from './bitmap.js';
import { canvas } from './canvas.js';
import { makeFont } from './font.js';
import { fonts } from './fonts.js';
import { inPalette } from './palette.js';
import { Scene } from './scene.js';
import { makeSprite } from './sprite.js';
import { text } from './text.js';
import { copy, sheet, transform } from './transform.js';

/** The RAM's screen as it is now. `viewer` is the seat that the screen belongs to, if it is not shared. */
function drawRam(ram: AnyRAM, { viewer = null }: { readonly viewer?: number | null } = {}): Bitmap {
  return drawScene(ram, new Scene(ram, viewer));
}

export function drawScene(ram: AnyRAM, scene: Scene): Bitmap {
  return internalsOf(ram).world.run('draw', () => {
    ram.rom.draw(scene, ram);
    return scene.paint();
  });
}

export const render = Object.freeze({
  ram: drawRam,
  makeSprite,
  makeFont,
  text,
  matrix,
  fonts,
  copy,
  sheet,
  transform,
  inPalette,
  ...canvas,
});
