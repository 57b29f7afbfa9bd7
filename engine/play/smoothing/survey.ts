import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import { Scene, type SmoothKey, type View } from '../../render/scene.js';

/** A point that `draw` passed to `scene.smooth`, or a member that it passed to `scene.objects`. */
export interface Mark {
  readonly key: SmoothKey;
  readonly x: number;
  readonly y: number;
  /** Its place among the marks of its frame. */
  readonly index: number;

  // What is known of its way through the ticks that a rollback ran again.
  /** Its two longest steps from one tick to the next, in pixels. */
  longest: number;
  second: number;
  /** It appeared on the way. */
  isNew: boolean;
  /** Its key is another object on every tick, as with immutable state, so only its index tells it from others. */
  isRemade: boolean;
}

/** A scene that draws nothing, so that running `draw` on it is quick. */
class BlankScene extends Scene {
  override sprite(): void {}
  override tilemap(): void {}
  override map(): void {}
  override text(): void {}
  override line(): void {}
  override rect(): void {}
  override ellipse(): void {}
  override triangle(): void {}
  override polygon(): void {}
}

/** Runs `draw` off screen, and returns the marks of the present tick. */
export function survey({ ram, world }: Machine, view: View): Mark[] {
  const marks: Mark[] = [];
  const offsetOf = (key: SmoothKey, x: number, y: number): undefined => {
    marks.push({ key, x, y, index: marks.length, longest: 0, second: 0, isNew: false, isRemade: false });
  };
  world.drawsOffScreen = true;
  try {
    world.run('draw', () => ram.rom.draw(new BlankScene(ram, { ...view, offsetOf }), ram));
  } catch (error) {
    // A frame that nobody sees must not stop the game. If the fault lasts, the next real frame reports it.
    if (!(error instanceof CartridgeError)) throw error;
  } finally {
    world.drawsOffScreen = false;
  }
  return marks;
}
