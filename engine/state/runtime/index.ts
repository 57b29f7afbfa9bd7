// Everything that compiled code may call. It is published as `rcade/runtime` for bundlers, and is not a public API.
export { bindOf } from './bound.js';
export { defineClass, keyOf, superOf } from './classes.js';
export {
  closure,
  constructed,
  intact,
  named,
  refuse,
  refuseMembers,
  Site,
  share,
  shareMembers,
} from './functions.js';
export {
  delegate,
  generatorFunction,
  invoke,
  keepable,
  notConstructor,
  refuseGenerators,
  startGenerator,
  suspend,
} from './generators.js';
export { power, raise, standIn } from './globals.js';
export { handOn, iterate, iterateKeys, loop } from './iterators.js';
export { blank, definePrivateMembers } from './private-members.js';
export { running, seen } from './running.js';
export { Variable } from './variable.js';
