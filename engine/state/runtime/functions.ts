// Compiled code tags each function with how it was made, and the copier reads the tags.
import { runAsGame, running } from './running.js';
import { Stamp } from './stamp.js';

// biome-ignore lint/complexity/noBannedTypes: classes count too, and nothing is assumed about how one is called
export type AnyFunction = Function;

/** Makes a closure again. It holds nothing of a RAM, so a snapshot may keep it. */
export interface FunctionRecipe {
  /** The captured variables' names, one for each value. */
  readonly names: readonly string[];
  /** An object among the values may still be empty, since this only stores them. */
  make(values: readonly unknown[]): AnyFunction;
}

export type FunctionInfo =
  | { readonly kind: 'shared' }
  | { readonly kind: 'refused'; readonly refusal: string }
  /** A closure's values never change. A variable that does change is among them as a `Variable`. */
  | { readonly kind: 'closure'; readonly recipe: FunctionRecipe; readonly values: readonly unknown[] };

export const LOAD_WITH_RCADE =
  'Load its module with the rcade command, with loadCartridge from rcade/node, or with the plugin from rcade/vite';

const SHARED: FunctionInfo = { kind: 'shared' };

const NOT_COMPILED: FunctionInfo = {
  kind: 'refused',
  refusal: `is a function that rcade did not compile, so it cannot be restored. ${LOAD_WITH_RCADE}.`,
};

/** A place in the source that makes closures. */
export class Site implements FunctionRecipe {
  readonly names: readonly string[];
  /** Takes the captured values, and returns a new closure over them. */
  readonly factory: AnyFunction;
  /** Where `this` is among the values, or -1. */
  readonly self: number;
  /** The author's file and line. Only the sites that a refusal may name have one. */
  readonly place: string | undefined;
  /** A captured variable that the closure assigns to. */
  readonly assigns: string | undefined;

  constructor(factory: AnyFunction, names: readonly string[] = [], place?: string, assigns?: string) {
    this.factory = factory;
    this.names = names;
    this.self = names.indexOf('this');
    this.place = place;
    this.assigns = assigns;
  }

  make(values: readonly unknown[]): AnyFunction {
    return runAsGame(undefined, () => closure(this, values));
  }
}

/** How one closure was made. */
interface Making {
  readonly site: Site;
  /** Undefined for a closure that was made outside the game. */
  readonly values: readonly unknown[] | undefined;
  /** How many of the first values are variables of the program, such as those of a function that wraps a library. */
  readonly outside: number;
}

type Origin = FunctionInfo | Making;

class Tag extends Stamp {
  #origin: Origin;

  constructor(target: AnyFunction, origin: Origin) {
    super(target);
    this.#origin = origin;
  }

  static of(target: AnyFunction): Origin | undefined {
    return #origin in target ? target.#origin : undefined;
  }

  static set(target: AnyFunction, origin: Origin): void {
    if (#origin in target) target.#origin = origin;
    else new Tag(target, origin);
  }
}

/** Tells whether a function is shared by every snapshot, can be made again, or must be refused. */
export function examineFunction(target: AnyFunction): FunctionInfo {
  const origin = Tag.of(target) ?? (isBuiltIn(target) ? SHARED : NOT_COMPILED);
  if (!('site' in origin)) return origin;
  const { site, values, outside } = origin;
  if (!values) return site.assigns ? outsideState(site) : SHARED;
  // Every site whose closures have a prototype has a place.
  if (site.place && hasChangedPrototype(target)) return localClass(site.place);
  if (outside === 0) return { kind: 'closure', recipe: site, values };
  return { kind: 'closure', recipe: keeping(site, values.slice(0, outside)), values: values.slice(outside) };
}

/** The site of a closure that was made in the game. */
export function siteOf(target: AnyFunction): Site | undefined {
  const origin = Tag.of(target);
  return origin && 'site' in origin && origin.values ? origin.site : undefined;
}

export function closure(site: Site, values: readonly unknown[], outside = 0): AnyFunction {
  const made = callFactory(site, values);
  new Tag(made, { site, values: running.inGame ? values : undefined, outside });
  return made;
}

/** Most closures capture little, and a plain call is much quicker than one with a list of arguments. */
function callFactory({ factory, self }: Site, values: readonly unknown[]): AnyFunction {
  if (self >= 0 || values.length > 2) return Reflect.apply(factory, self < 0 ? undefined : values[self], values);
  return values.length === 0 ? factory() : values.length === 1 ? factory(values[0]) : factory(values[0], values[1]);
}

/** Marks a function that holds no state of a game, such as a top-level one. */
export function share<T extends AnyFunction>(target: T, name?: string): T {
  if (!Tag.of(target)) Tag.set(target, SHARED);
  return named(target, name);
}

/** Gives a function back the name that its author wrote, which a minifier or the compile step may have changed. */
export function named<T extends AnyFunction>(target: T, name: string | undefined): T {
  // A class may have a static method or getter called `name`.
  const present: unknown = name && Object.getOwnPropertyDescriptor(target, 'name')?.value;
  if (typeof present === 'string' && present !== name) Object.defineProperty(target, 'name', { value: name });
  return target;
}

/** Returns its argument. A minifier would reduce `({ f: () => {} }).f` to a function with no name, but not through this. */
export const intact: (holder: object) => object = Object;

/** Marks each function among an object's own properties, getters and setters included. */
export function shareMembers<T extends object>(holder: T): T {
  for (const member of functionsOf(holder)) share(member);
  return holder;
}

export function functionsOf(holder: object): AnyFunction[] {
  return Reflect.ownKeys(holder)
    .flatMap((key) => Object.values(Object.getOwnPropertyDescriptor(holder, key)!))
    .filter((member) => typeof member === 'function');
}

/** Marks a function that cannot be made again. Outside the game that does not matter, so there it is shared. */
export function refuse<T extends AnyFunction>(target: T, refusal: string): T {
  Tag.set(target, running.inGame ? { kind: 'refused', refusal } : SHARED);
  return target;
}

/** Refuses the getters, setters and other functions of an object that the compile step left as they were. */
export function refuseMembers<T extends object>(holder: T, refusal: string): T {
  for (const member of functionsOf(holder)) if (examineFunction(member) === NOT_COMPILED) refuse(member, refusal);
  return holder;
}

/** Called when a closure is used with `new`. A copy of it would have another prototype than its instances have. */
export function constructed(target: AnyFunction): void {
  const site = siteOf(target);
  if (site) Tag.set(target, localClass(site.place));
}

export function localClassRefusal(place: string | undefined): string {
  return `is a class that was made at ${place} while the game ran, which cannot be restored. Move it to the top level.`;
}

function localClass(place: string | undefined): FunctionInfo {
  return { kind: 'refused', refusal: localClassRefusal(place) };
}

/** A `function` that was given methods is a class in all but syntax. */
function hasChangedPrototype(target: AnyFunction): boolean {
  const field = Object.getOwnPropertyDescriptor(target, 'prototype');
  if (!field) return false;
  const keys = Reflect.ownKeys(Object(field.value));
  return Symbol.toStringTag in target ? keys.length > 0 : keys.length !== 1 || field.value.constructor !== target;
}

function outsideState({ place, assigns }: Site): FunctionInfo {
  const refusal =
    `is a function that was made at ${place} before the game started, ` +
    `so its variable "${assigns}" cannot be restored. Make the function in startup.`;
  return { kind: 'refused', refusal };
}

/** A recipe that supplies the program's variables itself, so that they are never copied. */
function keeping(site: Site, kept: readonly unknown[]): FunctionRecipe {
  return {
    names: site.names.slice(kept.length),
    make: (values) => runAsGame(undefined, () => closure(site, [...kept, ...values], kept.length)),
  };
}

/** Such as `Math.abs`. Bound functions, proxies and WebAssembly exports are native too, but do not print their name. */
function isBuiltIn(target: AnyFunction): boolean {
  const printed = /^function (\D.*)\(\) \{\s*\[native code\]\s*\}$/.exec(Function.prototype.toString.call(target));
  return printed?.[1] === target.name && !target.name.startsWith('bound ');
}
