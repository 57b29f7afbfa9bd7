// All that the rest of the engine may use of state/. Compiled code has its own entry in runtime/.
export { Copier, type Snapshot } from './copy/copier.js';
export type { Part } from './copy/part.js';
export { fingerprint } from './hash/fingerprint.js';
export { hashGraph } from './hash/hash.js';
export { Hasher } from './hash/hasher.js';
export { PREFIX, RUNTIME_KEY } from './runtime/names.js';
export { type GameGlobals, runAsGame, running } from './runtime/running.js';
export { ownerOf, refuseInRam } from './values/classes.js';
export { ConstantFinder } from './values/constants.js';
export { detectProxiesWith } from './values/exact-shape.js';
export type { Serializer } from './values/serializers.js';
export { infoOf } from './values/shape.js';
