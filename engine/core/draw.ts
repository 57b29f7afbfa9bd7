import type { Bitmap } from '../render/bitmap.js';
import { renderTools } from '../render/render.js';
import { Scene } from '../render/scene.js';
import { Machine } from './machine.js';
import type { AnyRAM } from './ram.js';

/** Runs the cartridge's `draw` on a scene, and returns the picture. */
export function drawScene({ ram, world }: Machine, scene: Scene): Bitmap {
  return world.run('draw', () => {
    ram.rom.draw(scene, ram);
    return scene.paint();
  });
}

/** Draws the RAM's screen as it is now. `viewer` is the seat that the screen belongs to, if it is not shared. */
function drawRam(ram: AnyRAM, { viewer = null }: { readonly viewer?: number | null } = {}): Bitmap {
  return drawScene(new Machine(ram), new Scene(ram, viewer));
}

export const render = Object.freeze({ ram: drawRam, ...renderTools });
