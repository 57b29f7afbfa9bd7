// All that the rest of the engine may use of state/. Compiled code has its own entry in runtime/.
export { Copier, type Snapshot } from './copy/copier.js';
export type { Part } from './copy/part.js';
export { fingerprint } from './hash/fingerprint.js';
export { hashGraph } from './hash/hash.js';
export { Hasher } from './hash/hasher.js';
export { type Difference, differ, differences, firstDifference, type Outline, outline } from './inspect/compare.js';
export { describeValue } from './inspect/describe.js';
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
} from './inspect/paths.js';
export { share, shareMembers } from './runtime/functions.js';
export { setTraits } from './runtime/hidden.js';
export { PREFIX, RUNTIME_KEY } from './runtime/names.js';
export { type GameGlobals, runAsGame, running } from './runtime/running.js';
export { grown } from './values/cells.js';
export { ownerOf, refuseInRam } from './values/classes.js';
export { ConstantFinder, isKnownConstant, isObject, makeConstant } from './values/constants.js';
export { detectProxiesWith } from './values/exact-shape.js';
export type { Serializer } from './values/serializers.js';
export { infoOf } from './values/shape.js';
