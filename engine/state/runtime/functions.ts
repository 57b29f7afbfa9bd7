// Compiled code tags each function with how it was made, and the copier reads the tags.
import { BOXED, type Label } from './names.js';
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

/** Reads a variable, and sets it too if the function assigns to it. */
export type Use = (() => unknown) | readonly [get: () => unknown, set: (value: unknown) => void];

/** The file that a function is in, with the outer variables that it uses other than through its factory, and its sites. */
export type Uses =
  | string
  | (() => readonly [file: string, variables: Readonly<Record<string, Use>>, ...sites: ((() => Site) | undefined)[]]);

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
  readonly uses: Uses | undefined;
  /** Whether each value is a `Variable`. */
  readonly boxes: readonly boolean[];
  readonly label: Label | undefined;
  /** The author's file and line. Only the sites that a refusal may name have one. */
  readonly place: string | undefined;
  /** A captured variable that the closure assigns to. */
  readonly assigns: string | undefined;

  constructor(
    factory: AnyFunction,
    names: readonly string[] = [],
    uses?: Uses,
    label?: Label,
    place?: string,
    assigns?: string,
  ) {
    this.factory = factory;
    this.boxes = names.map((name) => name.startsWith(BOXED));
    this.names = names.map((name, index) => (this.boxes[index] ? name.slice(1) : name));
    this.label = label;
    this.self = names.indexOf('this');
    this.uses = uses;
    this.place = place;
    this.assigns = assigns;
  }

  make(values: readonly unknown[]): AnyFunction {
    return runAsGame(undefined, () => closure(this, values));
  }
}

/** How one closure was made. */
export interface Making {
  readonly site: Site;
  readonly values: readonly unknown[];
  /** Whether it was made in `startup` or `custom`. */
  readonly isOfGame: boolean;
  /** How many of the first values are variables of the program, such as those of a function that wraps a library. */
  readonly outside: number;
}

/** A function that no factory makes, such as a top-level one or a method. */
interface Fixed {
  readonly kind: 'shared';
  readonly uses: readonly Uses[];
  /** The class of a method. */
  readonly owner?: AnyFunction;
}

type Origin = FunctionInfo | Making | Fixed;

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
  const { site, values, outside, isOfGame } = origin;
  if (!isOfGame) return site.assigns ? outsideState(site) : SHARED;
  // Every site whose closures have a prototype has a place.
  if (site.place && hasChangedPrototype(target)) return localClass(site.place);
  if (outside === 0) return { kind: 'closure', recipe: site, values };
  return { kind: 'closure', recipe: keeping(site, values.slice(0, outside)), values: values.slice(outside) };
}

/** The site of a closure that was made in the game. */
export function siteOf(target: AnyFunction): Site | undefined {
  const origin = Tag.of(target);
  return origin && 'site' in origin && origin.isOfGame ? origin.site : undefined;
}

/** How a closure was made, in the game or outside it. */
export function makingOf(target: AnyFunction): Making | undefined {
  const origin = Tag.of(target);
  return origin && 'site' in origin ? origin : undefined;
}

/** Whether compiled code made a function in `startup` or `custom`. */
export function isMadeInGame(target: AnyFunction): boolean {
  const origin = Tag.of(target);
  return origin !== undefined && ('site' in origin ? origin.isOfGame : origin.kind === 'refused');
}

export function isCompiledFunction(target: AnyFunction): boolean {
  return Tag.of(target) !== undefined;
}

/** What a function can reach when it is called. There are no `uses` for one of the host's or the engine's. */
export function originOf(target: AnyFunction): {
  readonly uses: readonly Uses[];
  readonly captured: readonly (readonly [name: string, value: unknown])[];
  readonly owner?: AnyFunction;
} {
  const origin = Tag.of(target);
  if (!origin || !('site' in origin)) return { uses: [], captured: [], ...origin };
  const { site, values } = origin;
  return { uses: [site.uses ?? ''], captured: values.map((value, index) => [site.names[index]!, value]) };
}

export function closure(site: Site, values: readonly unknown[], outside = 0): AnyFunction {
  const made = callFactory(site, values);
  new Tag(made, { site, values, outside, isOfGame: running.inGame });
  return made;
}

/** Most closures capture little, and a plain call is much quicker than one with a list of arguments. */
function callFactory({ factory, self }: Site, values: readonly unknown[]): AnyFunction {
  if (self >= 0 || values.length > 2) return Reflect.apply(factory, self < 0 ? undefined : values[self], values);
  return values.length === 0 ? factory() : values.length === 1 ? factory(values[0]) : factory(values[0], values[1]);
}

/** Marks a function that snapshots need not copy, such as a top-level one. */
export function share<T extends AnyFunction>(target: T, name?: string, uses?: Uses, owner?: AnyFunction): T {
  if (!Tag.of(target)) Tag.set(target, uses === undefined ? SHARED : { kind: 'shared', uses: [uses], owner });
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
export function shareMembers<T extends object>(holder: T, usesByKey: UsesByKey = []): T {
  for (const key of Reflect.ownKeys(holder)) {
    const uses = usesByKey.filter(([only]) => only === null || only === key).map(([, given]) => given);
    // A function that the literal only refers to, as in `{ log: console.log }`, is not the literal's own.
    if (uses.length === 0 && usesByKey.length > 0) continue;
    for (const member of functionsOf(holder, [key])) if (!Tag.of(member)) Tag.set(member, { kind: 'shared', uses });
  }
  return holder;
}

/** A computed key is null. */
type UsesByKey = readonly (readonly [key: string | null, uses: Uses])[];

export function functionsOf(holder: object, keys: readonly PropertyKey[] = Reflect.ownKeys(holder)): AnyFunction[] {
  return keys
    .flatMap((key) => Object.values(Object.getOwnPropertyDescriptor(holder, key)!))
    .filter((member) => typeof member === 'function');
}

/** Marks a function that cannot be made again. Outside the game that does not matter, so there it is shared. */
export function refuse<T extends AnyFunction>(target: T, refusal: string, ...uses: Uses[]): T {
  Tag.set(target, running.inGame ? { kind: 'refused', refusal } : { kind: 'shared', uses });
  return target;
}

/** Refuses the getters, setters and other functions of an object that the compile step left as they were. */
export function refuseMembers<T extends object>(holder: T, refusal: string, ...uses: Uses[]): T {
  for (const member of functionsOf(holder))
    if (examineFunction(member) === NOT_COMPILED) refuse(member, refusal, ...uses);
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
export function hasChangedPrototype(target: AnyFunction): boolean {
  const field = Object.getOwnPropertyDescriptor(target, 'prototype');
  if (!field) return false;
  const keys = Reflect.ownKeys(Object(field.value));
  return Symbol.toStringTag in target ? keys.length > 0 : keys.length !== 1 || field.value.constructor !== target;
}

function outsideState({ place, assigns }: Site): FunctionInfo {
  const refusal =
    `is a function that was made at ${place} outside the game and its loading, ` +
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

/** The nameless getter of `arguments.callee`. */
export const THROWER: unknown = Object.getOwnPropertyDescriptor(argumentsOf(), 'callee')?.get;

function argumentsOf(unused = 0): unknown {
  // biome-ignore lint/complexity/noArguments: this object is what is wanted. A default value makes it the strict kind
  return unused || arguments;
}

/** Such as `Math.abs`. Bound functions, proxies and WebAssembly exports are native too, but do not print their name. */
function isBuiltIn(target: AnyFunction): boolean {
  if (target === THROWER) return true;
  const printed = /^function (\D.*)\(\) \{\s*\[native code\]\s*\}$/.exec(Function.prototype.toString.call(target));
  return printed?.[1] === target.name && !target.name.startsWith('bound ');
}
