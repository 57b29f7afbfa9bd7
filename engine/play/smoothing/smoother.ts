import { render } from '../../core/draw.js';
import type { Machine } from '../../core/machine.js';
import type { Bitmap } from '../../render/raster/bitmap.js';
import type { Offset, SmoothKey, View } from '../../render/scene.js';
import { Correction } from './correction.js';
import { type Mark, survey } from './survey.js';

/** The seconds that a glide takes. */
const GLIDE = 0.1;
/** A longer correction, as a share of the screen, is a change of room or a wrap around the edge. It does not glide. */
const MAX_DISTANCE = 0.75;
/** To find teleports, a rollback surveys its last ticks: this many at most, and fewer if that would take more marks. */
const [MAX_SURVEYS, MAX_MARKS] = [60, 5000];

/** How far from its true place a thing was shown at the time `since`. */
interface Glide extends Offset {
  readonly since: number;
}

/**
 * Draws a machine's frames, and hides the jumps that its rollbacks would cause.
 *
 * Say that a tank is at x = 50 on tick 100 when a late row arrives. Just before the rollback, `draw` runs off screen and
 * gives 50. When tick 100 has run again it gives 44. So the tank is shown 6 pixels to the right of its true place, and
 * that offset shrinks to nothing. Both numbers are from one tick, so the game's own motion is never delayed.
 */
export class Smoother {
  readonly machine: Machine;
  readonly #now: () => number;
  /** The view of the last frame, if that frame had anything to smooth. */
  #view: View | undefined;
  /** Surveys have a `scene.local` of their own, so that they do not disturb the screen's. */
  readonly #local = {};
  /** The rollback that is under way. The ticks from `from` to `to` are surveyed. */
  #rollback: { readonly correction: Correction; readonly from: number; readonly to: number } | undefined;
  #glides = new Map<SmoothKey, Glide>();
  /** The glides of objects that are made anew on every tick. */
  #glidesByIndex = new Map<number, Glide>();

  constructor(machine: Machine, now: () => number) {
    this.machine = machine;
    this.#now = now;
    const { undoListeners, editListeners, tickListeners } = machine.timeline;
    undoListeners.push((tick) => this.#beginRollback(tick));
    for (const listeners of [editListeners, tickListeners]) listeners.push(() => this.#followRollback());
  }

  /** Whether the picture changes even while the RAM does not. */
  get isGliding(): boolean {
    return this.#glides.size + this.#glidesByIndex.size > 0;
  }

  draw(view: View): Bitmap {
    const time = this.#now();
    for (const glides of [this.#glides, this.#glidesByIndex] as Map<unknown, Glide>[])
      for (const [key, { since }] of glides) if (time - since >= GLIDE) glides.delete(key);
    this.#view = this.#rollback = undefined;
    const { isGliding } = this;
    let index = 0;
    const offsetOf = (key: SmoothKey): Offset | undefined => {
      this.#view = view;
      const glide = isGliding && this.#glideOf({ key, index: index++ });
      return glide ? remainderOf(glide, time) : undefined;
    };
    return render.ram(this.machine.ram, { ...view, offsetOf });
  }

  /** Call this when the player moves through time, which is no correction. */
  reset(): void {
    this.#view = this.#rollback = undefined;
    this.#glides.clear();
    this.#glidesByIndex.clear();
  }

  #beginRollback(tick: number): void {
    this.#rollback?.correction.restart();
    if (!this.#view || this.#rollback) return;
    const marks = this.#survey();
    const to = this.machine.world.ticks;
    const from = Math.max(tick, to - Math.min(MAX_SURVEYS, Math.floor(MAX_MARKS / marks.length)));
    this.#rollback = { correction: new Correction(marks), from, to };
  }

  #followRollback(): void {
    const { ticks } = this.machine.world;
    if (!this.#rollback || ticks < this.#rollback.from) return;
    const { correction, to } = this.#rollback;
    correction.follow(this.#survey());
    if (ticks < to) return;
    this.#rollback = undefined;
    this.#startGlides(correction);
  }

  #startGlides({ pairs }: Correction): void {
    const { width, height } = this.machine.ram.rom.screen;
    const time = this.#now();
    const [glides, glidesByIndex] = [new Map<SmoothKey, Glide>(), new Map<number, Glide>()];
    for (const [before, after] of pairs) {
      const [x, y] = [before.x - after.x, before.y - after.y];
      if (!(Math.abs(x) <= MAX_DISTANCE * width && Math.abs(y) <= MAX_DISTANCE * height)) continue;
      let glide = this.#glideOf(before);
      if (x !== 0 || y !== 0) {
        const rest = glide ? remainderOf(glide, time) : { x: 0, y: 0 };
        glide = { x: x + rest.x, y: y + rest.y, since: time };
      }
      if (glide && after.isRemade) glidesByIndex.set(after.index, glide);
      else if (glide) glides.set(after.key, glide);
    }
    [this.#glides, this.#glidesByIndex] = [glides, glidesByIndex];
  }

  #glideOf({ key, index }: Pick<Mark, 'key' | 'index'>): Glide | undefined {
    return this.#glides.get(key) ?? (typeof key === 'object' ? this.#glidesByIndex.get(index) : undefined);
  }

  #survey(): Mark[] {
    return survey(this.machine, { ...this.#view, local: this.#local });
  }
}

function remainderOf({ x, y, since }: Glide, time: number): Offset {
  const share = Math.max(0, 1 - (time - since) / GLIDE);
  return { x: x * share, y: y * share };
}
