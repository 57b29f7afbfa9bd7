import type { Picture, Point } from '../model/picture.js';
import type { Studio } from '../model/studio.js';
import { colorOf } from './widgets.js';

/** How much of a path is drawn before the current tick, and how much after it. */
const SECONDS_SHOWN = 3;

/** Draws where each pinned position has been, as a line, and where it will be, as one dot for each tick. */
export function drawPaths(context: CanvasRenderingContext2D, studio: Studio, picture: Picture, zoom: number): void {
  const { ram, background } = studio;
  const { ticks: present, rom } = ram;
  const reach = Math.ceil(SECONDS_SHOWN * rom.framerate);
  for (const [index, { series, scale }] of studio.pins.entries()) {
    const [xs, ys] = series;
    if (!xs || !ys || present > background.reached) continue;
    const inWorld = (tick: number): Point => ({ x: xs.at(tick) * scale, y: ys.at(tick) * scale });
    const camera = picture.cameraAt(inWorld(present));
    const pointsOf = (from: number, to: number): Point[] =>
      Array.from({ length: to - from + 1 }, (_, i) => inWorld(from + i)).map(({ x, y }) => ({
        x: (x - camera.x + scale / 2) * zoom,
        y: (y - camera.y + scale / 2) * zoom,
      }));
    const path = new Path2D();
    const future = pointsOf(present, Math.min(background.reached, present + reach));
    trace(path, pointsOf(Math.max(studio.firstTick, present - reach), present), (zoom * rom.screen.width) / 4);
    for (const [ahead, { x, y }] of future.entries()) {
      const radius = ahead === 0 ? 6 : 0.5;
      path.moveTo(x + radius, y);
      path.arc(x, y, radius, 0, 2 * Math.PI);
    }
    // The dark outline keeps the path visible on any picture.
    for (const [strokeStyle, lineWidth] of [
      ['#000a', 4.5],
      [colorOf(index), 2],
    ] as const) {
      Object.assign(context, { strokeStyle, lineWidth, lineJoin: 'round', lineCap: 'round' }).stroke(path);
    }
  }
}

/** The line has a gap at a NaN, and at any step of `maxStep` or more, such as a jump to the next level. */
function trace(path: Path2D, points: readonly Point[], maxStep: number): void {
  for (const [index, { x, y }] of points.entries()) {
    const last = points[index - 1];
    if (last && Math.hypot(x - last.x, y - last.y) < maxStep) path.lineTo(x, y);
    else path.moveTo(x, y);
  }
}
