import { exp, hypot, log, pow } from '../../common/math/powers.js';
import { atan2, cos, sin, tan } from '../../common/math/trigonometry.js';
import { nameValues, shareMembers } from '../state/marks.js';

/**
 * The functions of `Math` whose last bits differ between JS engines, built from the operations that
 * do not: + - × ÷ and the square root. Replays depend on these bits, so they must never change.
 */
export const math = Object.freeze(shareMembers({ sin, cos, tan, atan2, hypot, exp, log, pow }));
nameValues({ math });
