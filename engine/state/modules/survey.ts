// Finds all that ticks can reach of what loading left. It follows each function to the variables that it uses, so what
// only `draw` uses, and the code of a site around the game, are never found, and are never rolled back.
import { labelOf, type PathEnd, stepsFrom } from '../inspect/paths.js';
import {
  type AnyFunction,
  hasChangedPrototype,
  isCompiledFunction,
  originOf,
  type Site,
  type Use,
  type Uses,
} from '../runtime/functions.js';
import { traitsOf } from '../runtime/hidden.js';
import { loadIfLazy } from '../runtime/loading.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { Variable } from '../runtime/variable.js';
import { ownerOf } from '../values/classes.js';
import { isKnownConstant } from '../values/constants.js';
import { type Serializer, serializerOf } from '../values/serializers.js';
import { infoOf } from '../values/shape.js';
import { residentInfoOf } from './image.js';
import { ModuleVariable } from './module-variable.js';

/** How an object was first reached. The first step names a file and one of its variables, or a field of the ROM. */
export interface Address extends PathEnd {
  /** Whether the way there begins in the game's own files, and not in a package. */
  readonly isOfGame: boolean;
  /** The file of the variable at which the way begins. */
  readonly file?: string;
}

/** A top-level variable or a static private field, under the name that its author wrote. */
export interface NamedVariable {
  readonly file: string;
  readonly name: string;
  readonly get: () => unknown;
  /** What loading left in it. */
  readonly initial: unknown;
  /** Undefined if no function that ticks can reach assigns to it. */
  readonly variable?: ModuleVariable;
}

export type Link = readonly [step: string, value: object | symbol];

export function isPackageFile(file: string): boolean {
  return file === '' || file.includes('node_modules/');
}

export function isGameFunction(target: AnyFunction): boolean {
  return originOf(target).uses.some((given) => !isPackageFile(typeof given === 'string' ? given : given()[0]));
}

export class Survey {
  /** Every object and function that was found, in an order that depends only on the source. */
  readonly addresses = new Map<object, Address>();
  /** Those among them that belong to the host or the engine. Nothing looks inside these. */
  readonly foreign = new Set<object>();
  /** The objects, functions and symbols that each one held, with the step to each. */
  readonly links = new Map<object, Link[]>();
  /** The places at which the functions that were found make closures. */
  readonly sites = new Set<Site>();
  /** By name. */
  readonly #variables = new Map<string, NamedVariable[]>();
  readonly #followed = new Set<unknown>();
  readonly #serializers: readonly Serializer[];
  readonly #earlier: Survey | undefined;
  /** The game's own objects come first, so that an object which a package holds too is named in the game's terms. */
  readonly #queues = { game: [] as object[], packages: [] as object[] };

  /** A function that the `earlier` survey did not find was handed in by a site, so it is not followed. */
  constructor(roots: Readonly<Record<string, unknown>>, serializers: readonly Serializer[], earlier?: Survey) {
    this.#serializers = serializers;
    this.#earlier = earlier;
    for (const [name, value] of Object.entries(roots)) this.#reach(value, { step: `rom.${name}`, isOfGame: true });
    const { game, packages } = this.#queues;
    for (let [ours, theirs] = [0, 0]; ours < game.length || theirs < packages.length; ) {
      this.#visit(ours < game.length ? game[ours++]! : packages[theirs++]!);
    }
  }

  get variables(): NamedVariable[] {
    return [...this.#variables.values()].flat();
  }

  #reach(value: unknown, address: Address): void {
    if (Object(value) !== value || this.addresses.has(value as object)) return;
    const object = value as object;
    // A serializer replaces its instances on every restore.
    if (!partsOfProxy(object) && serializerOf(object, this.#serializers) && !isKnownConstant(object)) return;
    loadIfLazy(object);
    this.addresses.set(object, address);
    const isOfSite = typeof object === 'function' && this.#earlier?.addresses.has(object) === false;
    if (isOfSite || isForeign(object)) this.foreign.add(object);
    else this.#queues[address.isOfGame ? 'game' : 'packages'].push(object);
    if (!partsOfProxy(object) && object instanceof WeakRef)
      this.#reach(object.deref(), { ...address, parent: address, step: '.deref()' });
  }

  #link(holder: object, value: unknown, address: Address): void {
    if (!hasIdentity(value)) return;
    if (!this.links.has(holder)) this.links.set(holder, []);
    this.links.get(holder)!.push([address.step, value]);
    this.#reach(value, address);
  }

  #addSites(uses: Uses | undefined): void {
    const [, , ...makers] = typeof uses === 'function' ? uses() : [];
    for (const site of makers.map((make) => make?.())) {
      if (!site || this.sites.has(site)) continue;
      this.sites.add(site);
      this.#addSites(site.uses);
    }
  }

  #visit(object: object): void {
    const parent = this.addresses.get(object)!;
    const reach = (step: string, value: unknown): void =>
      this.#link(object, value, { parent, step, isOfGame: parent.isOfGame, file: parent.file });
    if (!partsOfProxy(object)) {
      if (typeof object === 'function') this.#follow(object, parent);
      const steps = stepsFrom(object, residentInfoOf(object));
      for (const [step, value] of steps) if (hasIdentity(value)) reach(labelOf(step), value);
      for (const key of Object.getOwnPropertySymbols(object)) reach(`.<key ${String(key)}>`, key);
      reach('.<prototype>', Object.getPrototypeOf(object));
    } else for (const [step, value] of stepsFrom(object)) reach(labelOf(step), value);
  }

  #follow(target: AnyFunction, parent: Address): void {
    const { uses, captured, owner } = originOf(target);
    let isOfGame = false;
    for (const given of uses) {
      const [file, used] = typeof given === 'string' ? [given, {}] : given();
      isOfGame = !isPackageFile(file);
      if (this.#followed.has(given)) continue;
      this.#followed.add(given);
      this.#addSites(given);
      for (const [name, use] of Object.entries<Use>(used)) this.#note(file, name, use);
    }
    for (const [name, value] of captured) this.#link(target, value, { parent, step: `.<${name}>`, isOfGame });
    this.#link(target, owner, { parent, step: '.<class>', isOfGame });
    if (isConstructor(target)) this.#reach(target.prototype, { parent, step: '.prototype', isOfGame });
  }

  #note(file: string, name: string, use: Use): void {
    const [get, set] = typeof use === 'function' ? [use] : use;
    let value: unknown;
    try {
      value = get();
    } catch {
      // It is a global that this host lacks.
      return;
    }
    const namesakes = this.#variables.get(name) ?? [];
    if (namesakes.some(({ variable }) => variable?.isReadBy(get))) return;
    const variable = set && new ModuleVariable(get, set);
    const others = namesakes.filter((it) => it.variable || !variable?.isReadBy(it.get));
    if (variable || !others.some((it) => Object.is(it.get(), value)))
      others.push({ file, name, get, initial: value, variable });
    this.#variables.set(name, others);
    const address = { step: `modules${labelOf(file)}${labelOf(name)}`, isOfGame: !isPackageFile(file), file };
    if (variable) this.addresses.set(variable, address);
    this.#reach(value, address);
  }
}

/** Every `function` has a prototype, but only that of a class, or of a function that is used as one, can matter. */
function isConstructor(target: AnyFunction): boolean {
  const { value, writable } = Object.getOwnPropertyDescriptor(target, 'prototype') ?? {};
  if (Object(value) !== value) return false;
  const isGenerator = Symbol.toStringTag in target;
  return (
    hasChangedPrototype(target) || (!isGenerator && (!writable || Object.getPrototypeOf(value) !== Object.prototype))
  );
}

function hasIdentity(value: unknown): value is object | symbol {
  return Object(value) === value || typeof value === 'symbol';
}

/** Such as a DOM node, a WebAssembly instance, `console`, `Array.prototype` or a function that was not compiled. */
function isForeign(object: object): boolean {
  if (partsOfProxy(object) || object instanceof Variable) return false;
  if (typeof object === 'function') return originOf(object).uses.length === 0;
  const ownClass = ownerOf(object);
  if (ownClass?.prototype === object) return originOf(ownClass as AnyFunction).uses.length === 0;
  // Such as `JSON`. A program's own tag is an ordinary field.
  if (Object.getOwnPropertyDescriptor(object, Symbol.toStringTag)?.enumerable === false && !isNamespace(object))
    return true;
  const { kind, prototype, base } = infoOf(object);
  if (kind === 'engine') return true;
  if (kind === 'weak' || traitsOf(prototype)?.hidden || traitsOf(prototype)?.unhashed) return false;
  const owner = prototype && (ownerOf(prototype) as AnyFunction | undefined);
  if (!owner) return kind === 'opaque';
  return !isCompiledFunction(owner) && (kind === 'opaque' || (kind === 'object' && owner.name !== base));
}

function isNamespace(object: object): boolean {
  return Reflect.get(object, Symbol.toStringTag) === 'Module';
}
