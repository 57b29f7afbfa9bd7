// Names what loading left, by the paths from a cartridge's variables to it, and finds it again in patched code.
import { labelOf } from '../inspect/paths.js';
import type { Program } from '../modules/program.js';
import type { Link, NamedVariable } from '../modules/survey.js';
import { type AnyFunction, isCompiledFunction } from '../runtime/functions.js';
import { privateMethodsOf } from '../runtime/private-members.js';
import { HOLE } from '../values/items.js';
import { baseNameOf, byFile, type Clue, indexesBy, successorOf } from './namesakes.js';
import { digestOf, type Print, printOf } from './prints.js';

/** A name, the file of each variable that had it, and which of them is meant. */
export type VariableName = readonly [name: string, files: readonly string[], index: number];

/** A position in a list also says how long the list was, what it held, and what was at that position. */
type Step = string | readonly [position: string, length: number, contents: string, ...print: Print];
type Way = readonly [root: VariableName | 'rom', ...steps: Step[]];

/** Several ways are stored, since a patch may remove one of them or lead it somewhere else. */
export type Name = readonly [Print, ...Way[]];

type Value = Link[1];
type Edge = { readonly root: NamedVariable | 'rom' } | { readonly parent: object; readonly step: string };

const MAX_WAYS = 4;
const POSITION = /\[\d+\]$/;
/** These lead to a class from something that a patch may give another one. */
const INDIRECT = /^\.(<prototype>|<class>|constructor)$/;
const CLUES: readonly Clue<string>[] = [
  { of: (file) => file, pairs: 'equal' },
  { of: baseNameOf, pairs: 'equal' },
  { of: () => '', pairs: 'single' },
];

/** The members of a list, in order. */
interface Listing {
  readonly values: readonly Value[];
  readonly contents: string;
  /** For each of the two digests, the indexes that have it. */
  readonly indexes: readonly ReadonlyMap<string, number[]>[];
}

export class Names {
  readonly #program: Program;
  readonly #rom: object;
  readonly #variables = new Map<string, NamedVariable[]>();
  /** How each value is reached, shortest way first. */
  readonly #edges = new Map<Value, Edge[]>();
  readonly #links = new Map<object, Map<string, Value>>();
  readonly #prints = new Map<Value, Print>();
  readonly #listings = new Map<object, Listing>();

  constructor(program: Program, rom: object) {
    this.#program = program;
    this.#rom = rom;
    const { variables } = program.survey;
    for (const it of [...variables].sort((a, b) => byFile(a.file, b.file))) {
      this.#variables.set(it.name, [...(this.#variables.get(it.name) ?? []), it]);
    }
    const rootsOf = (isAssigned: boolean): [unknown, Edge][] =>
      variables.filter((it) => Boolean(it.variable) === isAssigned).map((root) => [root.initial, { root }]);
    // `let level = LEVELS[0]` says where a game begins, and is a poor name for that level.
    const fallbacks = rootsOf(true);
    this.#explore([...rootsOf(false), [rom, { root: 'rom' }]], fallbacks);
    for (const [value, edge] of fallbacks) if (!this.has(value)) this.#explore([[value, edge]], fallbacks);
  }

  has(value: unknown): boolean {
    return this.#edges.has(value as Value);
  }

  nameOf(value: Value): Name {
    const ways = this.#edges.get(value)!.map((edge) => this.#wayOf(value, edge));
    return [this.#printOf(value), ...ways.filter((way) => way !== undefined)];
  }

  /** If the ways no longer agree, it takes the value that looks as the stored one did. */
  find([print, ...ways]: Name): Value | undefined {
    const ends = ways.slice(0, MAX_WAYS).map((way) => this.#follow(way));
    const found = [...new Set(ends)].filter((end) => end !== undefined);
    if (found.length === 1 && !ends.includes(undefined)) return found[0];
    const [same, similar] = [0, 1].map((at) => found.filter((it) => this.#printOf(it)[at] === print[at]));
    return same![0] ?? (similar!.length === 1 ? similar![0] : undefined);
  }

  nameOfVariable(variable: NamedVariable): VariableName {
    const namesakes = this.#variables.get(variable.name)!;
    return [variable.name, namesakes.map(({ file }) => file), namesakes.indexOf(variable)];
  }

  findVariable([name, files, index]: VariableName): NamedVariable | undefined {
    const namesakes = this.#variables.get(name) ?? [];
    const present = namesakes.map(({ file }) => file);
    return namesakes[successorOf(index, files, present, CLUES)!];
  }

  /** How many bytes of a buffer belong together. A typed array over it says that. */
  unitOf(value: object): number {
    const [edge] = this.#edges.get(value) ?? [];
    return (
      (edge && 'parent' in edge && ArrayBuffer.isView(edge.parent) && (edge.parent as Uint8Array).BYTES_PER_ELEMENT) ||
      8
    );
  }

  #explore(queue: [unknown, Edge][], fallbacks: [unknown, Edge][]): void {
    for (const [value, edge] of queue) {
      const known = this.#edges.get(value as Value);
      if (known && known.length < MAX_WAYS) known.push(edge);
      if (known || !this.#isOwn(value)) continue;
      this.#edges.set(value, [edge]);
      if (typeof value === 'symbol') continue;
      for (const [step, child] of this.#linksOf(value)) {
        (INDIRECT.test(step) ? fallbacks : queue).push([child, { parent: value, step }]);
      }
    }
  }

  /** Nothing of the host's has a name, even if the cartridge uses it. That keeps it out of a checkpoint's reach. */
  #isOwn(value: unknown): value is Value {
    if (typeof value === 'symbol') return value !== HOLE;
    const { foreign, links } = this.#program.survey;
    if (Object(value) !== value || foreign.has(value as object)) return false;
    // A module of the host's can be a plain object, but then most of what it holds are the host's functions.
    const members = (links.get(value as object) ?? []).filter(([step]) => !INDIRECT.test(step));
    const ofHost = members.filter(([, it]) => typeof it === 'function' && !isCompiledFunction(it));
    return value === this.#rom || ofHost.length < 3 || 2 * ofHost.length <= members.length;
  }

  #linksOf(holder: object): Map<string, Value> {
    if (this.#links.has(holder)) return this.#links.get(holder)!;
    const { links, addresses } = this.#program.survey;
    const found = [...(links.get(holder) ?? [])];
    if (holder === this.#rom) {
      for (const [key, value] of Object.entries(holder)) if (addresses.has(value)) found.push([labelOf(key), value]);
    }
    const prototype: unknown =
      typeof holder === 'function' && Object.getOwnPropertyDescriptor(holder, 'prototype')?.value;
    if (prototype) found.push(['.prototype', prototype as object]);
    for (const [name, method] of privateMethodsOf(holder as AnyFunction)) found.push([`.${name}`, method]);
    return this.#links.set(holder, new Map(found)).get(holder)!;
  }

  /** Undefined if the way leads through the value itself. */
  #wayOf(value: Value, last: Edge): Way | undefined {
    const steps: Step[] = [];
    let [edge, child] = [last, value];
    for (; 'parent' in edge; [edge, child] = [this.#edges.get(edge.parent)![0]!, edge.parent]) {
      if (edge.parent === value) return undefined;
      const listing = POSITION.test(edge.step) && this.#listingOf(edge.parent);
      steps.push(listing ? [edge.step, listing.values.length, listing.contents, ...this.#printOf(child)] : edge.step);
    }
    return [edge.root === 'rom' ? 'rom' : this.nameOfVariable(edge.root), ...steps.reverse()];
  }

  #follow([root, ...steps]: Way): Value | undefined {
    let at: unknown = root === 'rom' ? this.#rom : this.findVariable(root)?.initial;
    for (const step of steps) {
      if (!this.has(at) || typeof at === 'symbol') return undefined;
      at = typeof step === 'string' ? this.#linksOf(at as object).get(step) : this.#member(at as object, step);
    }
    return this.has(at) ? (at as Value) : undefined;
  }

  /** A member of a list goes by what it holds. Its position decides only between members that look alike. */
  #member(list: object, [position, length, contents, exact, loose]: Exclude<Step, string>): Value | undefined {
    const listing = this.#listingOf(list);
    const inPlace = this.#linksOf(list).get(position);
    const isSameLength = listing.values.length === length;
    // In a list that has only been edited, a member may have been given the numbers that another one had.
    const wasEdited = isSameLength && listing.contents !== contents;
    for (const at of wasEdited ? [1] : [0, 1]) {
      const alike = listing.indexes[at]!.get([exact, loose][at]!) ?? [];
      if (inPlace && this.#printOf(inPlace)[at] === [exact, loose][at]) return inPlace;
      if (alike.length === 1) return listing.values[alike[0]!];
    }
    return isSameLength ? inPlace : undefined;
  }

  #listingOf(list: object): Listing {
    if (!this.#listings.has(list)) {
      const values = [...this.#linksOf(list)].filter(([step]) => POSITION.test(step)).map(([, value]) => value);
      const prints = values.map((value) => this.#printOf(value));
      const indexes = [0, 1].map((at) => indexesBy((print: Print) => print[at]!, prints.entries()));
      this.#listings.set(list, { values, contents: digestOf(prints.map(([exact]) => exact).sort()), indexes });
    }
    return this.#listings.get(list)!;
  }

  #printOf(value: Value): Print {
    if (!this.#prints.has(value)) this.#prints.set(value, this.has(value) ? printOf(value, this.#program) : ['', '']);
    return this.#prints.get(value)!;
  }
}

/** Such as `KINDS.bat`. */
export function textOfName([, way]: Name): string {
  const [root, ...steps] = way!;
  return (root === 'rom' ? root : root[0]) + steps.map((step) => (typeof step === 'string' ? step : step[0])).join('');
}
