// Saves, restores and hashes the state of a run. Tools look inside one through inspect/index.ts.
export { pack, unpack, unpackFacts } from './checkpoint/container.js';
export { demand, isCount, isListOf, isText, reading } from './checkpoint/damage.js';
export type { OpenedState, StoredState } from './checkpoint/state.js';
export { type Unmatched, unmatched } from './checkpoint/unmatched.js';
export type { RunObjects } from './checkpoint/vocabulary.js';
export type { Part } from './copy/part.js';
export { Hasher } from './hash/hasher.js';
export type { ModuleState } from './modules/outside-state.js';
export { noteCartridge } from './modules/program.js';
export { type ShallowVariable, shallowVariablesOf } from './modules/shallow.js';
export { RunState, type StateSnapshot } from './run-state.js';
export { editionOf } from './runtime/loading.js';
export { INTL_CLASSES } from './runtime/regional.js';
export { abandonGame, type GameGlobals, type GameTimers, runAsGame } from './runtime/running.js';
export { detectProxiesWith } from './values/exact-shape.js';
export type { Serializer } from './values/serializers.js';
