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
  sharedBody,
  startGenerator,
  suspend,
} from './generators.js';
export { guardGlobal, mathOr, ownerFor, power, raise, standIn } from './globals.js';
export { handOn, iterate, iterateKeys, loop } from './iterators.js';
export {
  beginFile,
  beginLoading,
  endFile,
  endLoading,
  enterPackage,
  hasOldRules,
  lazyModule,
  load,
  loadAsync,
} from './loading.js';
export { PREFIX, RUNTIME_KEY } from './names.js';
export { blank, definePrivateMembers, definePrivateMethods } from './private-members.js';
export { Accessor, redefined, withAccessors } from './redefined.js';
export { regional } from './regional.js';
export { assignsFields, running, seen } from './running.js';
export { extendsMath, extendsPrototype, failsTick, guard, replacesPrototype, thenable } from './unreplayable.js';
export { Variable } from './variable.js';
