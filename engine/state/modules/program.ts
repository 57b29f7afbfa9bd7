import { UserError } from '../../../common/errors.js';
import { pathOf } from '../inspect/paths.js';
import { findAdditions } from '../runtime/additions.js';
import { keepByReference } from '../runtime/hidden.js';
import { type OpenIterators, parkIterators } from '../runtime/iterators.js';
import { loading } from '../runtime/loading.js';
import { partsOfProxy } from '../runtime/proxies.js';
import { redefinitions, wasRedefined } from '../runtime/redefined.js';
import { sharedTables, WeakTable } from '../runtime/weak-table.js';
import { isFixed, isFrozen, isKnownConstant } from '../values/constants.js';
import type { Serializer } from '../values/serializers.js';
import { infoOf } from '../values/shape.js';
import { ConstantWatch } from './constant-watch.js';
import {
  capture,
  type Image,
  isDefinedAs,
  layoutOf,
  layoutSince,
  matches,
  residentInfoOf,
  write,
  writeHidden,
} from './image.js';
import { type Address, isGameFunction, isPackageFile, type NamedVariable, Survey } from './survey.js';

/** What one run has changed of what loading left: the present image of each resident that it has written to. */
export type Changes = Map<object, Image>;

/** What the state of a cartridge's modules depends on. */
export interface Cartridge {
  readonly draw: unknown;
  readonly serializers: readonly Serializer[];
}

/** One run's place in a program. The program keeps its last tenant alive, so this holds no more of the run than it must. */
export class Tenant {
  changes: Changes = new Map();
  /** The loops over the modules' collections, while another tenant is in. */
  iterators: OpenIterators = new Map();
  /** While game code is running, its modules stay as they are, even if that code starts another game. */
  readonly isBusy: () => boolean;

  constructor(isBusy: () => boolean) {
    this.isBusy = isBusy;
  }
}

const programs = new WeakMap<Cartridge, Program>();
const earlySurveys = new WeakMap<Cartridge, Survey>();
/** The functions that each cartridge's own files added to the built-ins as they loaded. */
const additions = new WeakMap<Cartridge, object>();
/** The programs whose residents hold the state of some run. Two programs may share a module. */
const occupied = new Set<Program>();

function survey(cartridge: Cartridge): Survey {
  vacateAll();
  const { draw: _, serializers, ...roots } = cartridge;
  return new Survey({ ...roots, ...additions.get(cartridge) }, serializers, earlySurveys.get(cartridge));
}

function vacateAll(): void {
  for (const program of occupied) program.vacate();
}

/** Call this for each new ROM. Its program is then known apart from whatever a site hands to it later. */
export function noteCartridge(cartridge: Cartridge): void {
  loading.beforeBegin = vacateAll;
  if (loading.depth === 0) return;
  const own = [...findAdditions()].filter(
    ([path, added]) => loading.earlierAdditions.get(path) !== added && isGameFunction(added),
  );
  additions.set(cartridge, Object.fromEntries(own));
  loading.atEnd.push(() => programs.has(cartridge) || earlySurveys.set(cartridge, survey(cartridge)));
}

/**
 * A cartridge's modules as loading left them. Its residents are the variables and objects in them that ticks can change.
 * There is only one of each, so they hold the state of one run at a time.
 */
export class Program {
  /** Names everything that loading left, functions and constants included. */
  readonly addresses: ReadonlyMap<object, Address>;
  readonly survey: Survey;
  readonly constants: ConstantWatch;
  readonly #variables: readonly NamedVariable[];
  readonly #memories: readonly { readonly buffer: unknown }[];
  readonly #residents: readonly object[];
  readonly #indexes: ReadonlyMap<object, number>;
  /** These are by index. */
  readonly #initial: readonly Image[];
  readonly #present: Image[];
  /** The indexes of the residents whose present image is not the initial one. */
  #changed: number[] = [];
  /** A generator must be restarted after every restore, whether or not it has changed. */
  readonly #generators: readonly number[];
  readonly #overlapping = new WeakMap<Program, boolean>();
  #redefinitions = redefinitions.count;
  #tenant: Tenant | undefined;

  private constructor(survey: Survey) {
    const { addresses, foreign, variables } = survey;
    this.survey = survey;
    this.constants = new ConstantWatch(survey);
    this.addresses = addresses;
    this.#variables = variables;
    this.#memories = [...foreign].flatMap(memoriesIn);
    for (const object of addresses.keys()) {
      keepByReference(object);
      if (!partsOfProxy(object) && object instanceof WeakTable) sharedTables.add(object);
    }
    // A package's glue code keeps tables that WebAssembly memory points into, so the two must stay in step.
    const glue = new Set([...foreign].filter((it) => memoriesIn(it).length > 0).map((it) => addresses.get(it)!.file));
    const isGlue = ({ file, isOfGame }: Address): boolean => !isOfGame && file !== undefined && glue.has(file);
    this.#residents = [...addresses.keys()].filter(
      (it) => !foreign.has(it) && canChange(it) && !this.isHostMemory(it) && !isGlue(addresses.get(it)!),
    );
    this.#indexes = new Map(this.#residents.map((object, index) => [object, index]));
    // A copy has no spare room, so a large table's images take half the memory and are quicker to go through.
    this.#initial = this.#residents.map((object) => capture(object, layoutOf(object)).slice() as Image);
    this.#present = [...this.#initial];
    this.#generators = this.#initial.flatMap(([{ shape }], index) => (shape.hidden && shape.unhashed ? index : []));
  }

  static of(cartridge: Cartridge): Program {
    if (!programs.has(cartridge)) programs.set(cartridge, new Program(survey(cartridge)));
    return programs.get(cartridge)!;
  }

  get tenant(): Tenant | undefined {
    return this.#tenant;
  }

  get residentCount(): number {
    return this.#residents.length;
  }

  /** Whether an object is the memory of a WebAssembly instance, or looks into it. That belongs to the instance. */
  isHostMemory(object: object): boolean {
    const bytes = ArrayBuffer.isView(object) ? object.buffer : object;
    return this.#memories.some(({ buffer }) => buffer === bytes);
  }

  /** The present values of the variables that can change or lead to something that can, by file and by name. */
  variables(withPackages = false): Record<string, Record<string, unknown>> {
    const files: Record<string, Record<string, unknown>> = {};
    for (const { file, name, get } of this.variablesWithState(withPackages)) {
      files[file] ??= {};
      files[file][name] = get();
    }
    return files;
  }

  /** The top-level variables that a tick can assign to, or whose value it can change. */
  variablesWithState(withPackages = false): NamedVariable[] {
    return this.#variables.filter(
      ({ file, get, variable }) => (withPackages || !isPackageFile(file)) && (variable || this.#holdsState(get())),
    );
  }

  /** What loading left in an object, if that is a resident. */
  initialOf(object: object): Image | undefined {
    return this.#initial[this.#indexes.get(object)!];
  }

  /** Whether a resident holds what loading left in it. */
  isAsLoaded(resident: object): boolean {
    const initial = this.#initial[this.#indexes.get(resident)!]!;
    return matches(resident, initial) && (!wasRedefined(resident) || isDefinedAs(resident, initial));
  }

  /** A tick would move such an iterator on, and nothing can move it back. */
  refuseIterators(): void {
    for (const object of this.survey.foreign) {
      const address = this.addresses.get(object)!;
      if (!address.isOfGame || address.step === '.<prototype>' || !('next' in object && Symbol.iterator in object))
        continue;
      const { refusal } = infoOf(object);
      if (refusal) throw new UserError(`${pathOf(address)} ${refusal}`);
    }
  }

  /** Takes the present tenant's state out, and those of any programs that share modules with this one. */
  makeRoom(): void {
    if (this.#residents.length === 0) return;
    for (const other of occupied) if (other !== this && this.#overlaps(other)) other.vacate();
    this.refresh();
    occupied.add(this);
  }

  /** Puts the residents back as loading left them. */
  vacate(): void {
    if (this.#tenant?.isBusy()) return;
    this.refresh();
    // What cannot be undone is reported when a run of this program needs it, and not to another program.
    this.#install(undefined);
    occupied.delete(this);
  }

  /** Stops following the loops over the modules' collections, and returns where they are. */
  parkIterators(): OpenIterators {
    return parkIterators(this.#indexes);
  }

  /** Brings the tenant's changes up to date. */
  refresh(): void {
    const [residents, present, since] = [this.#residents, this.#present, this.#redefinitions];
    this.#redefinitions = redefinitions.count;
    for (let index = 0; index < residents.length; index++) {
      const [object, image] = [residents[index]!, present[index]!];
      const isRedefined = wasRedefined(object, since);
      if (!isRedefined && matches(object, image)) continue;
      const layout = isRedefined ? layoutOf(object) : layoutSince(object, image);
      const isFirst = image === this.#initial[index];
      present[index] = capture(object, layout, isFirst ? undefined : image);
      if (!isFirst) continue;
      this.#changed.push(index);
      this.#tenant?.changes.set(object, present[index]!);
    }
  }

  /** Writes a tenant's changes into the residents. No game code may have run since the last refresh. */
  install(tenant: Tenant | undefined): void {
    const [stuck] = this.#install(tenant);
    if (!stuck) return;
    throw new UserError(
      `${pathOf(this.addresses.get(stuck)!)} was made while its module loaded, and was later frozen, sealed or ` +
        'given a permanent property, which no restore can undo. Do that to a copy instead.',
    );
  }

  /** Returns the residents that could not be written to. */
  #install(tenant: Tenant | undefined): object[] {
    const before = this.#changed;
    const previous = this.#tenant;
    if (previous && previous !== tenant && this.#residents.length > 0) previous.iterators = this.parkIterators();
    this.#tenant = tenant;
    this.#changed = [];
    for (const index of before) this.#present[index] = this.#initial[index]!;
    for (const [object, image] of tenant?.changes ?? []) {
      const index = this.#indexes.get(object)!;
      this.#present[index] = image;
      this.#changed.push(index);
    }
    const outdated = new Set([...before, ...this.#changed, ...this.#generators]);
    const stuck = [...outdated].filter((index) => !this.#write(index));
    for (const index of outdated) writeHidden(this.#residents[index]!, this.#present[index]!);
    this.#redefinitions = redefinitions.count;
    return stuck.map((index) => this.#residents[index]!);
  }

  #write(index: number): boolean {
    const [object, image] = [this.#residents[index]!, this.#present[index]!];
    const isRedefined = wasRedefined(object);
    try {
      if (isRedefined || !matches(object, image)) write(object, image, isRedefined);
      return true;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      return false;
    }
  }

  #overlaps(other: Program): boolean {
    if (!this.#overlapping.has(other)) {
      const readers = new Map(other.#variables.map(({ name }) => [name, [] as NamedVariable[]]));
      for (const it of other.#variables) readers.get(it.name)!.push(it);
      const isShared = (ours: NamedVariable): boolean =>
        (readers.get(ours.name) ?? []).some((it) => ours.variable?.isReadBy(it.get) || it.variable?.isReadBy(ours.get));
      this.#overlapping.set(
        other,
        this.#residents.some((it) => other.#indexes.has(it)) || this.#variables.some(isShared),
      );
    }
    return this.#overlapping.get(other)!;
  }

  /** Whether a value is a resident, and not just a function that could be given fields. */
  #holdsState(value: unknown): boolean {
    if (typeof value === 'function') return this.#indexes.has(value) && Object.keys(value).length > 0;
    return this.#indexes.has(value as object);
  }
}

function canChange(object: object): boolean {
  if (partsOfProxy(object) || object instanceof WeakTable || isKnownConstant(object) || isFixed(object)) return false;
  const { kind, hidden } = residentInfoOf(object);
  if (kind === 'map' || kind === 'set' || hidden) return true;
  // Freezing the buffer of a typed array is a promise that its bytes will not change.
  if (kind === 'view') return !Object.isFrozen((object as DataView).buffer);
  // The namespace of an ES module only shows that module's variables.
  return !isFrozen(object) && (Object.isExtensible(object) || !Object.hasOwn(object, Symbol.toStringTag));
}

function memoriesIn(object: object): { readonly buffer: unknown }[] {
  if (Object.hasOwn(object, 'constructor')) return [];
  const tag = Object.prototype.toString.call(object);
  if (tag === '[object WebAssembly.Instance]')
    return Object.values<object>(Reflect.get(object, 'exports')).flatMap(memoriesIn);
  return tag === '[object WebAssembly.Memory]' ? [object as { buffer: unknown }] : [];
}
