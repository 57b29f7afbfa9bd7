// For tools that look inside a state: paths, descriptions and comparison.

export { ownerOf } from '../values/classes.js';
export { infoOf } from '../values/shape.js';
export {
  type Difference,
  differ,
  differences,
  firstDifference,
  type Outline,
  outline,
  type Residents,
  residentsIn,
} from './compare.js';
export { describeValue } from './describe.js';
export {
  childrenOf,
  follow,
  isContainer,
  isTypedArray,
  labelOf,
  nameOf,
  type Path,
  type PathNode,
  pathOf,
  pathsIn,
  stepsFrom,
  valueAt,
} from './paths.js';
