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

export interface Place {
  readonly left: number;
  readonly top: number;
  readonly scale: number;
  /** Whether the picture stays out of the corner. */
  readonly isFree: boolean;
}

/**
 * Centres a picture in a room, and then moves it left or down until it is out of a square of the size `corner` at the
 * top right. If neither is possible and it may shrink, it takes the larger of the scales that leave room.
 */
export function placePicture(
  screen: Size,
  room: Size,
  corner: number,
  mayShrink: boolean,
  density: number = devicePixelRatio,
): Place {
  const placeAt = (scale: number): Place => {
    const [across, down] = [room.width - screen.width * scale, room.height - screen.height * scale];
    const [left, top] = [across / 2, down / 2];
    const place = (x: number, y: number, isFree = true): Place => {
      return { left: Math.floor(x * density) / density, top: Math.floor(y * density) / density, scale, isFree };
    };
    if (Math.max(left, top) >= corner) return place(left, top);
    if (Math.round(down) >= corner) return place(left, corner);
    return Math.round(across) >= corner ? place(Math.max(0, across - corner), top) : place(left, top, corner === 0);
  };
  const largest = placeAt(playingScale(screen, room, density));
  if (largest.isFree || !mayShrink) return largest;
  const rooms = [
    { ...room, width: room.width - corner },
    { ...room, height: room.height - corner },
  ];
  return placeAt(Math.max(...rooms.map((it) => playingScale(screen, it, density))));
}

function fittedScale(screen: Size, room: Size): number {
  return Math.min(room.width / screen.width, room.height / screen.height);
}
