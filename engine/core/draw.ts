import type { Bitmap } from '../render/raster/bitmap.js';
import { renderTools } from '../render/render.js';
import { Scene, type View } from '../render/scene.js';
import { nameValues } from '../state/marks.js';
import { Machine } from './machine.js';
import type { AnyRAM } from './ram.js';

/** Runs the cartridge's `draw` on a scene, and returns the picture. */
export function drawScene({ ram, world }: Machine, scene: Scene): Bitmap {
  return world.run('draw', () => {
    ram.rom.draw(scene, ram);
    return scene.paint();
  });
}

/** Draws the RAM's screen as it is now. The view says whose screen it is, and what buttons and players are called. */
function drawRam(ram: AnyRAM, view: View = {}): Bitmap {
  const machine = new Machine(ram);
  return drawScene(machine, new Scene(ram, { confirmedTicks: machine.timeline.finalTicks, ...view }));
}

export const render = Object.freeze({ ram: drawRam, ...renderTools });
nameValues({ render, 'render.fonts': render.fonts });
