import { drawScene } from '../../core/draw.js';
import type { Machine } from '../../core/machine.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import type { Placing } from '../../render/raster/style.js';
import { Scene } from '../../render/scene.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Picture {
  readonly screen: Bitmap;
  /** The camera's position when the game drew the thing nearest to this point of its world. */
  cameraAt(point: Point): Point;
}

/** A game may move its camera many times in a frame, so this scene records the camera's position for each thing drawn. */
class CameraTrackingScene extends Scene {
  readonly drawn: { readonly at: Point; readonly camera: Point }[] = [];

  override sprite(...[sprite, x = 0, y = 0, style]: Parameters<Scene['sprite']>): void {
    super.sprite(sprite, x, y, style);
    this.#record(x, y, style);
  }

  override rect(...[x, y, width, height, style]: Parameters<Scene['rect']>): void {
    super.rect(x, y, width, height, style);
    this.#record(x, y, style);
  }

  override circle(...[x, y, radius, style]: Parameters<Scene['circle']>): void {
    super.circle(x, y, radius, style);
    this.#record(x, y, style);
  }

  #record(x: number, y: number, { parallax = 1 }: Placing = {}): void {
    if (parallax === 1) this.drawn.push({ at: { x, y }, camera: { ...this.camera } });
  }
}

export function pictureOf(machine: Machine): Picture {
  const scene = new CameraTrackingScene(machine.ram);
  const screen = drawScene(machine, scene);
  const cameraAt = ({ x, y }: Point): Point => {
    let [nearest, camera] = [Infinity, { x: 0, y: 0 }];
    for (const drawing of scene.drawn) {
      const distance = Math.abs(drawing.at.x - x) + Math.abs(drawing.at.y - y);
      if (distance < nearest) [nearest, camera] = [distance, drawing.camera];
    }
    return { x: Math.floor(camera.x), y: Math.floor(camera.y) };
  };
  return { screen, cameraAt };
}
