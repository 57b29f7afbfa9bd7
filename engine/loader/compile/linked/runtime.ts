// Everything that compiled code may call. It is published as `rcade/runtime` for bundlers, and is not a public API.
export { bindOf } from '../../../snapshot/runtime/bound.js';
export { defineClass, keyOf, superOf } from '../../../snapshot/runtime/classes.js';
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
} from '../../../snapshot/runtime/functions.js';
export {
  delegate,
  generatorFunction,
  invoke,
  keepable,
  notConstructor,
  refuseGenerators,
  startGenerator,
  suspend,
} from '../../../snapshot/runtime/generators.js';
export { handOn, iterate, iterateKeys, loop } from '../../../snapshot/runtime/iterators.js';
export { blank, definePrivateMembers } from '../../../snapshot/runtime/private-members.js';
export { running, seen } from '../../../snapshot/runtime/running.js';
export { Variable } from '../../../snapshot/runtime/variable.js';
export { power, raise, standIn } from './globals.js';
