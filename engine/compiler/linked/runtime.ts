// Everything that compiled code may call. It is published as `rcade/runtime` for bundlers, and is not a public API.
export { bindOf } from '../../state/runtime/bound.js';
export { defineClass, keyOf, superOf } from '../../state/runtime/classes.js';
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
} from '../../state/runtime/functions.js';
export {
  delegate,
  generatorFunction,
  invoke,
  keepable,
  notConstructor,
  refuseGenerators,
  startGenerator,
  suspend,
} from '../../state/runtime/generators.js';
export { handOn, iterate, iterateKeys, loop } from '../../state/runtime/iterators.js';
export { blank, definePrivateMembers } from '../../state/runtime/private-members.js';
export { running, seen } from '../../state/runtime/running.js';
export { Variable } from '../../state/runtime/variable.js';
export { power, raise, standIn } from './globals.js';
