// Saves, restores and hashes the state of a run. Tools look inside one through inspect/index.ts.
export type { Part } from './copy/part.js';
export { Hasher } from './hash/hasher.js';
export type { ModuleState } from './modules/outside-state.js';
export { noteCartridge } from './modules/program.js';
export { RunState, type StateSnapshot } from './run-state.js';
export { abandonGame, type GameGlobals, type GameTimers, runAsGame } from './runtime/running.js';
export { detectProxiesWith } from './values/exact-shape.js';
export type { Serializer } from './values/serializers.js';
