/** What one probe saw of one field. */
export interface Measurement {
  readonly id: number;
  /** The share of ticks on which it changed. */
  readonly activity: number;
  /** The size of a typical change, or 0 if it is not a number or did not change. */
  readonly step: number;
  readonly low: number;
  readonly high: number;
  /** With no input it changed by equal steps at equal intervals. This is the step, or 0 if it did not. */
  readonly steadyStep: number;
  /** It changed in a way that no timer does: in both directions, or by uneven steps. */
  readonly wandered: boolean;
  /** It became huge when the clocks were set far ahead. */
  readonly followedClock: boolean;
}

/** A field that changes on more of the ticks than this describes motion, and not progress. */
const MOVING = 0.03;
const SELDOM = 0.01;
/** A moving field that changes less often than this goes in steps, as on a grid, and each step counts. */
const SMOOTH = 0.5;
/** A range of values is about what a moving field covers in this many ticks. */
const TICKS_A_RANGE = 32;
const MIN_RANGES = 4;

/** All that the probes have shown about one field. */
export class FieldProfile {
  #activity = 0;
  /** The sum of its activity in all the probes. */
  totalActivity = 0;
  #step = 0;
  #low = Infinity;
  #high = -Infinity;
  #speeds = { sum: 0, count: 0 };
  #steady = { up: 0, down: 0 };
  #wandered = false;
  #followedClock = false;
  /** Whether it only counts time, or holds the time of some event. */
  isTime = false;
  isMoving = false;
  /** How many ticks a moving number needs to cross its whole range. It is high for a position and low for a speed. */
  span = 0;
  #width = 0;

  /** Whether it has counted upwards often enough for a probe to set it ahead. */
  get isClock(): boolean {
    return this.isTime && this.#steady.up >= 3 && this.#steady.down === 0;
  }

  /** Numbers within one range of this width count as the same. It is 0 if every value counts by itself. */
  width(zoom: number): number {
    if (!Number.isInteger(this.#step)) return this.#width / zoom;
    return this.#activity < SMOOTH ? this.#step : Math.max(this.#step, this.#width / zoom);
  }

  add({ activity, step, low, high, steadyStep, wandered, followedClock }: Measurement): void {
    this.#activity = Math.max(this.#activity, activity);
    this.totalActivity += activity;
    this.#low = Math.min(this.#low, low);
    this.#high = Math.max(this.#high, high);
    this.#wandered ||= wandered;
    this.#followedClock ||= followedClock;
    if (steadyStep !== 0) this.#steady[steadyStep > 0 ? 'up' : 'down']++;
    this.isTime = this.#followedClock || (!this.#wandered && this.#steady.up + this.#steady.down > 0);
    this.isMoving = this.#activity > MOVING;
    if (activity <= MOVING || step === 0) return;
    this.#step = Math.min(this.#step || step, step);
    this.#speeds.sum += step * activity;
    const speed = this.#speeds.sum / ++this.#speeds.count;
    const range = this.#high - this.#low;
    this.span = range / speed;
    // Widths are powers of two, and change only when they are far off, so that the cells found so far stay valid.
    const width = Math.min(speed * TICKS_A_RANGE, range / MIN_RANGES);
    if (width > 2 * this.#width || width < this.#width / 2) this.#width = 2 ** Math.round(Math.log2(width));
  }
}

/** What the search has learned about the RAM's fields. */
export class FieldModel {
  /** Doubles whenever the search runs out of new cells, which makes every range narrower. */
  zoom = 1;
  /** How many probes have been merged. */
  probes = 0;
  readonly #profiles = new Map<number, FieldProfile>();

  /** Undefined if no probe has seen the field change. */
  profileOf(id: number): FieldProfile | undefined {
    return this.#profiles.get(id);
  }

  /** Whether a field seldom changes, taking all the probes together. A key that is lost twice in one probe still counts. */
  isSettled(profile: FieldProfile | undefined): boolean {
    return !profile?.isMoving || profile.totalActivity < SELDOM * this.probes;
  }

  /** Says if this has shown that the field counts time, or that its values should have been grouped into ranges. */
  add(measurement: Measurement): 'time' | 'ranges' | undefined {
    const profile = this.#profiles.get(measurement.id) ?? new FieldProfile();
    const [wasTime, oldWidth] = [profile.isTime, profile.width(1)];
    this.#profiles.set(measurement.id, profile);
    profile.add(measurement);
    if (profile.isTime) return wasTime ? undefined : 'time';
    return profile.width(1) > 4 * oldWidth ? 'ranges' : undefined;
  }
}
