import type { Outline } from './compare.js';

export { type Difference, firstDifference, outline } from './compare.js';
export { describeValue } from './describe.js';
export type OutlineItem = Outline[number];
