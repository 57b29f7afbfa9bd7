import type { Size } from '../../helpers/size.js';
import { rgbaOf } from '../../render/palette/palette.js';
import type { Bitmap } from '../../render/raster/bitmap.js';

export function paintCanvas(canvas: HTMLCanvasElement, picture: Bitmap, palette: readonly string[]): void {
  const { width, height } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext('2d')!.putImageData(new ImageData(rgbaOf(picture, palette), width, height), 0, 0);
}

/** The largest scale at which each of the game's pixels is a whole number of the device's, so that all are equally wide. */
export function crispScale(screen: Size, room: Size, density: number = devicePixelRatio): number {
  const fit = density * fittedScale(screen, room);
  return (fit < 1 ? fit : Math.floor(fit)) / density;
}

/** The crisp scale, unless the picture would then be less than two thirds as wide as it could be. Then it fills the room. */
export function playingScale(screen: Size, room: Size, density: number = devicePixelRatio): number {
  const [crisp, fitted] = [crispScale(screen, room, density), fittedScale(screen, room)];
  return crisp < (2 / 3) * fitted ? fitted : crisp;
}

function fittedScale(screen: Size, room: Size): number {
  return Math.min(room.width / screen.width, room.height / screen.height);
}
