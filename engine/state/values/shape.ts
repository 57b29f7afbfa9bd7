import { functionsOf, isCompiledFunction } from '../runtime/functions.js';
import { type HiddenState, isKept } from '../runtime/hidden.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { type ClassInfo, classOf, FUNCTIONS, type Kind, ownerOf, PROXIES } from './classes.js';
import { type Codec, type Layout, plainCodec } from './codec.js';
import { type CompiledCodec, compiledCodec } from './compiled-codec.js';
import { isKnownConstant } from './constants.js';

/** How far an object is closed to change. */
export const [OPEN, NOT_EXTENSIBLE, SEALED, FROZEN] = [0, 1, 2, 3];

/** A game that uses objects as dictionaries makes new shapes without end, so past this many the tree is begun again. */
const MAX_BRANCHES = 50_000;
/** An object with more fields than this is a dictionary, whose shape is not worth keeping or compiling. */
const MAX_FIELDS = 100;
/** Compiling a codec costs about as much as saving this many objects without it. */
const USES_TO_COMPILE = 200;

/** A game that uses objects as dictionaries has too many rare shapes to compile them all. */
const MAX_EARLY_COMPILES = 200;

let earlyCompiles = 0;

const NO_KEYS: readonly string[] = [];

/** A class and a list of fields. Most of a game's objects share a few shapes. */
export class Shape implements Layout {
  readonly kind: Kind;
  readonly prototype: object | null;
  readonly base: string;
  readonly refusal: string | undefined;
  readonly hidden: HiddenState | undefined;
  readonly unhashed: boolean;
  readonly staleCheck: ClassInfo['staleCheck'];
  readonly keys: readonly PropertyKey[];
  readonly attributes: readonly number[] | undefined;
  readonly lock: number;
  /** How many cells the fields and the hidden values take. */
  readonly width: number;
  /** Whether the prototype is an ordinary object that can change, as after `Object.create(object)`. */
  readonly hasDataPrototype: boolean;
  /** Whether the objects have nothing but ordinary fields. */
  readonly isSimple: boolean;
  codec: Codec & Partial<CompiledCodec>;
  uses = 0;
  /** Whether the codec is as fast as it will get. */
  #isSettled = false;

  constructor(info: ClassInfo, keys: readonly PropertyKey[], attributes?: readonly number[], lock: number = OPEN) {
    this.kind = info.kind;
    this.prototype = info.prototype;
    this.base = info.base;
    this.refusal = info.refusal;
    this.hidden = info.hidden;
    this.unhashed = info.unhashed ?? false;
    this.staleCheck = info.staleCheck;
    this.keys = keys;
    this.attributes = attributes;
    this.lock = lock;
    this.width = keys.length + (info.hidden?.names.length ?? 0);
    const { prototype, unhashed } = info;
    this.hasDataPrototype = prototype !== null && !unhashed && isData(prototype);
    const needsCare = info.hidden || info.staleCheck || attributes || lock !== OPEN || this.hasDataPrototype;
    this.isSimple = info.kind === 'object' && !needsCare;
    this.codec = plainCodec(this);
  }

  /** Counts one use of the codec, and returns it. A codec that is used often is compiled. */
  use(): Shape['codec'] {
    if (this.uses < USES_TO_COMPILE && ++this.uses === USES_TO_COMPILE) this.#compile();
    return this.codec;
  }

  /**
   * The codec to make an object with. The game may run on that object for a long time, and the JS engine gives one
   * that a plain codec has made a slow layout. So this does not wait until the shape has been used often.
   */
  useToCreate(): Shape['codec'] {
    if (!this.#isSettled && this.isSimple && earlyCompiles++ < MAX_EARLY_COMPILES) this.#compile();
    return this.use();
  }

  #compile(): void {
    if (!this.#isSettled && this.keys.length <= MAX_FIELDS) this.codec = compiledCodec(this) ?? this.codec;
    this.#isSettled = true;
  }
}

/** A prototype with methods that rcade did not compile is the host's, and is shared as a class is. */
function isData(prototype: object): boolean {
  if (ownerOf(prototype) || isKnownConstant(prototype) || isKept(prototype)) return false;
  return functionsOf(prototype).every(isCompiledFunction);
}

interface Branch {
  shape?: Shape;
  next?: Map<unknown, Branch>;
}

let roots = new WeakMap<ClassInfo, Branch>();
let branches = 0;

/** Finds the one shape that a class and a list of tokens stand for. `make` is called the first time. */
export function internShape(info: ClassInfo, tokens: readonly unknown[], make: () => Shape): Shape {
  if (tokens.length > MAX_FIELDS) return make();
  if (branches > MAX_BRANCHES) [roots, branches] = [new WeakMap(), 0];
  let branch = grow(roots, info);
  for (const token of tokens) {
    branch.next ??= new Map();
    branch = grow(branch.next, token);
  }
  branch.shape ??= make();
  return branch.shape;
}

function grow<K>(fork: Pick<Map<K, Branch>, 'get'> & { set(key: K, branch: Branch): void }, key: K): Branch {
  let branch = fork.get(key);
  if (!branch) {
    branch = {};
    branches++;
    fork.set(key, branch);
  }
  return branch;
}

export function infoOf(object: object): ClassInfo {
  if (partsOfProxy(object)) return PROXIES;
  return typeof object === 'function' ? FUNCTIONS : classOf(Object.getPrototypeOf(object));
}

/**
 * An object's shape as the hash sees it: the class and the enumerable string keys. It is quicker with a `guess` that is
 * right, such as the shape of the object's neighbour in an array.
 */
export function shapeOf(object: object, guess?: Shape): Shape {
  const mayFit = guess && guess.kind !== 'proxy' && !partsOfProxy(object);
  if (mayFit && (guess.codec.fits?.(object) ?? hasKeysOf(object, guess))) return guess;
  return visibleShapeOf(object, infoOf(object));
}

export function visibleShapeOf(object: object, info: ClassInfo): Shape {
  const keys = keysOf(object, info);
  return internShape(info, keys, () => new Shape(info, keys));
}

export function hasKeysOf(object: object, shape: Shape): boolean {
  const isOfClass = typeof object === 'function' ? shape.kind === 'closure' : hasPrototypeOf(object, shape);
  return isOfClass && isSameList(keysOf(object, shape), shape.keys);
}

function hasPrototypeOf(object: object, { kind, prototype }: Shape): boolean {
  return Object.getPrototypeOf(object) === prototype && kind !== 'closure';
}

export function isSameList(first: readonly unknown[], second: readonly unknown[]): boolean {
  if (first.length !== second.length) return false;
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  return true;
}

/** The named fields. Listing an array's keys spells out every index, so that is done only where it may find some. */
export function keysOf(object: object, { kind, prototype, base }: ClassInfo): readonly string[] {
  if (kind === 'proxy') return NO_KEYS;
  if (kind === 'array') {
    const items = object as unknown[];
    if (!mayHaveHoles(items) && Object.values(items).length === items.length) return NO_KEYS;
  } else if (kind === 'view') {
    if ((prototype as { constructor: { name: string } }).constructor.name === base) return NO_KEYS;
  } else {
    return Object.keys(object);
  }
  return Object.keys(object).filter((key) => !isIndex(key));
}

export function isIndex(key: string): boolean {
  return /^(0|[1-9]\d*)$/.test(key);
}

/** The built-in method is called directly, because a subclass may have replaced it. */
export function mayHaveHoles(array: readonly unknown[]): boolean {
  return Array.prototype.includes.call(array, undefined);
}
