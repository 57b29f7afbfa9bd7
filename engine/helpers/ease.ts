import { nameValues, shareMembers } from '../state/marks.js';
import { math } from './math.js';

/** Maps the fraction of the time that has passed, from 0 to 1, to the fraction of the distance that has been covered. */
export type Easing = (time: number) => number;

const OVERSHOOT = 1.70158;

/** Four arcs, each a quarter as high as the one before. */
function bounceOut(t: number): number {
  const x = 2.75 * t;
  const [centre, floor] = x < 1 ? [0, 0] : x < 2 ? [1.5, 3 / 4] : x < 2.5 ? [2.25, 15 / 16] : [2.625, 63 / 64];
  return (x - centre) * (x - centre) + floor;
}

/** Each curve as it eases in. Replays depend on these bits, so they must never change. */
const CURVES = {
  Quad: (t) => t * t,
  Cubic: (t) => t * t * t,
  Quart: (t) => t * t * t * t,
  Sine: (t) => 1 - math.cos((t * Math.PI) / 2),
  Expo: (t) => math.pow(2, 10 * t - 10),
  Circ: (t) => 1 - Math.sqrt(1 - t * t),
  Back: (t) => t * t * ((OVERSHOOT + 1) * t - OVERSHOOT),
  Elastic: (t) => math.pow(2, 10 * t - 10) * math.cos(((t - 1) * 20 * Math.PI) / 3),
  Bounce: (t) => 1 - bounceOut(1 - t),
} satisfies Record<string, Easing>;

type EasingName = 'linear' | `${'in' | 'out' | 'inOut'}${keyof typeof CURVES}`;

function clamped(curve: Easing): Easing {
  return (t) => (t <= 0 ? 0 : t >= 1 ? 1 : curve(t));
}

const variants = Object.entries(CURVES).flatMap(([name, curve]) => [
  [`in${name}`, clamped(curve)],
  [`out${name}`, clamped((t) => 1 - curve(1 - t))],
  [`inOut${name}`, clamped((t) => (t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2))],
]);

/** The usual easing curves. They give exactly 0 and 1 at the ends, and the same bits on every JS engine. */
export const ease: Readonly<Record<EasingName, Easing>> = Object.freeze(
  shareMembers({ linear: clamped((t) => t), ...Object.fromEntries(variants) }),
);
nameValues({ ease });
