// Private members stay private. Only a class's constructor can give them to an object, and only code inside the class
// can reach them. So the compile step adds a reader and a writer to the class, and a way to skip its constructor's work.
import { UserError } from '../../../common/errors.js';
import { type AnyFunction, share } from './functions.js';
import { type HiddenState, setTraits } from './hidden.js';

/** One class's own private fields. */
export interface PrivateMembers extends Omit<HiddenState, 'create'> {
  readonly isDerived: boolean;
  /** How many parameters the constructor has. */
  readonly parameters: number;
}

interface ClassLayer extends PrivateMembers {
  readonly owner: AnyFunction;
}

/** While this is on, a class with private members runs neither its field initialisers nor its constructor's body. */
export const blank = { on: false };

const layersByClass = new WeakMap<object, readonly ClassLayer[]>();

function layersOf(prototype: object | null): readonly ClassLayer[] {
  return prototype ? (layersByClass.get(prototype) ?? layersOf(Object.getPrototypeOf(prototype))) : [];
}

export function definePrivateMembers(owner: AnyFunction, members: PrivateMembers): void {
  const layers = [...layersOf(owner.prototype), { ...members, owner }];
  layersByClass.set(owner.prototype, layers);
  const hidden: HiddenState = {
    names: layers.flatMap(({ names }) => names),
    create: (plain, keys) => keepingOnly(keys, createBlank(layers, plain)),
    read(instance) {
      let values: unknown[] | undefined;
      for (const layer of layers) {
        if (layer.isDerived && !Object.isExtensible(layer.owner)) throw frozenClass(layer.owner);
        const own = layer.read(instance);
        if (!own) return undefined;
        values = values ? values.concat(own) : own;
      }
      return values;
    },
    write(instance, values) {
      let start = 0;
      for (const { names, write } of layers) {
        write(instance, start === 0 ? values : values.slice(start));
        start += names.length;
      }
    },
  };
  setTraits(owner.prototype, { hidden });
}

type MethodReader = (instance: object) => Record<string, AnyFunction>;

const methodReaders = new WeakMap<object, MethodReader>();

/** For a class that uses some of its private methods as values, which a checkpoint may then have to name. */
export function definePrivateMethods(owner: AnyFunction, read: MethodReader): void {
  methodReaders.set(owner, read);
}

/** Each is shared, as it is when its class reads it. */
export function privateMethodsOf(owner: AnyFunction): [name: string, method: AnyFunction][] {
  const read = methodReaders.get(owner);
  if (!read) return [];
  const instance = createBlank(layersOf(owner.prototype), Object.create(owner.prototype));
  return Object.entries(read(instance)).map(([name, method]) => [name, share(method, name)]);
}

function frozenClass({ name }: AnyFunction): UserError {
  return new UserError(`the class ${name} is frozen, so its private members cannot be restored. Do not freeze it.`);
}

/** The object that is being given its private members. */
let underway: object | undefined;

/** Takes the place of a base class, so that `super()` runs none of its code and hands back the object. */
function StandIn(): object | undefined {
  return underway;
}

function createBlank(layers: readonly ClassLayer[], plain: object): object {
  const prototype: object = Object.getPrototypeOf(plain);
  let instance = plain;
  blank.on = true;
  try {
    for (const { owner, isDerived, parameters } of layers) {
      const parent = Object.getPrototypeOf(owner);
      underway = instance;
      if (isDerived) Object.setPrototypeOf(owner, StandIn);
      try {
        instance = Reflect.construct(owner, new Array(parameters).fill(ANYTHING));
      } finally {
        if (isDerived) Object.setPrototypeOf(owner, parent);
      }
    }
  } finally {
    blank.on = false;
    underway = undefined;
  }
  return Object.setPrototypeOf(instance, prototype);
}

/** The constructor has also added the public fields. They stay if the saved object had them too, in that order. */
function keepingOnly(keys: readonly string[], instance: object): object {
  const added = Reflect.ownKeys(instance);
  if (added.some((key, index) => key !== keys[index])) for (const key of added) Reflect.deleteProperty(instance, key);
  return instance;
}

/** An argument that fits any destructuring pattern, and leaves no default value to be computed. */
const ANYTHING: object = /* @__PURE__ */ new Proxy(
  {},
  { get: (_, key) => (key === Symbol.iterator ? () => new Array(100).fill(ANYTHING).values() : ANYTHING) },
);
