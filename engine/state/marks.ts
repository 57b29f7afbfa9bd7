// How the engine's own values, which no compile step sees, tell snapshots what they are.
export { nameClasses, nameValues } from './runtime/engine-names.js';
export { share, shareMembers } from './runtime/functions.js';
export { setTraits } from './runtime/hidden.js';
export { hasOldRules } from './runtime/loading.js';
export { markEngineClass } from './values/classes.js';
export { FIXED, isKnownConstant, makeConstant } from './values/constants.js';
