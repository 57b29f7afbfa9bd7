import { residentInfoOf } from '../modules/image.js';
import { withPrimes } from '../runtime/names.js';
import { redefined } from '../runtime/redefined.js';
import { catchUpBytes } from '../values/buffers.js';
import { defineField, ORDINARY } from '../values/codec.js';
import { itemsOf, replaceItems } from '../values/items.js';
import { shapeOf } from '../values/shape.js';
import type { Change, Contents, Edit, StoredChanges } from './changes.js';
import { demand, isCount } from './damage.js';
import { mayBeField } from './graph.js';
import { writeHidden } from './hidden.js';
import { textOfName } from './names.js';
import type { Reading } from './reading.js';
import { unmatched } from './unmatched.js';

/** Writes a checkpoint's changes into modules that are as loading left them. */
export class ChangeWriter {
  /** What ticks had put where the code now has no place for it, by its old name. */
  readonly lost = new Map<string, unknown>();
  readonly #written: Change[] = [];
  readonly #reading: Reading;

  constructor({ variables, objects }: StoredChanges, reading: Reading) {
    const { program, names, outside } = reading.vocabulary;
    this.#reading = reading;
    for (const [name, value] of reading.list(variables)) {
      reading.list(name[1]);
      const variable = names.findVariable(name)?.variable;
      if (variable) residentInfoOf(variable).hidden!.write(variable, [value]);
      else this.lost.set(String(name[0]), value);
    }
    for (const change of reading.list(objects)) {
      const { target, kind, fields, hidden, entries = [] } = change;
      const isOurs = names.has(target) && !outside.nameOf(target);
      demand(isOurs || unmatched(target), 'changes');
      for (const list of [
        hidden,
        ...reading.list<readonly unknown[]>(fields),
        ...reading.list<readonly unknown[]>(entries),
      ])
        reading.list(list);
      if (isOurs && program.initialOf(target)?.[0].shape.kind === kind && this.#write(change))
        this.#written.push(change);
      else this.#lose(change);
    }
  }

  /** Call this when all collections are filled. */
  finish(): void {
    for (const change of this.#written.filter(({ hidden }) => hidden.length > 0)) {
      const state = residentInfoOf(change.target).hidden;
      const isKnown = change.hidden.every(([name]) => withPrimes(state?.names ?? []).includes(name));
      if (!isKnown || writeHidden(change.target, state!, new Map(change.hidden))) this.#lose(change);
    }
  }

  /** Returns false if the object can no longer take the change. */
  #write({ target, kind, fields, entries, contents, heir }: Change): boolean {
    if (unmatched(heir)) return false;
    demand(heir === undefined || typeof heir === 'object', 'changes');
    if (heir) Object.setPrototypeOf(target, Object.getPrototypeOf(heir));
    if (!editFields(target, kind, fields)) return false;
    if (entries) editEntries(target, kind, entries);
    if (!contents) return true;
    const [all, , runs] = contents;
    if (kind === 'array') this.#reading.list(all as unknown[]);
    else this.#reading.spend('bytes', kind === 'buffer' && all instanceof ArrayBuffer && all.byteLength);
    this.#reading.list(runs ?? []);
    return writeContents(target, contents);
  }

  #lose(change: Change): void {
    const { target } = change;
    const name = unmatched(target)?.name ?? textOfName(this.#reading.vocabulary.names.nameOf(target));
    this.lost.set(name, remainsOf(change));
  }
}

/** Returns false if the object is closed to a field that it lacks. */
function editFields(target: object, kind: string, [removed, set]: Edit): boolean {
  const info = residentInfoOf(target);
  for (const key of removed) Reflect.deleteProperty(target, key as PropertyKey);
  for (const [key, bits, value, setter] of set) {
    demand((typeof key === 'string' || typeof key === 'symbol') && mayBeField(kind, key) && isCount(bits), 'changes');
    const present = Object.getOwnPropertyDescriptor(target, key);
    if (!present && !Object.isExtensible(target)) return false;
    // A field of a sealed object can take a value, but no attributes.
    const isSealed = present?.writable && !present.configurable;
    if (isSealed) Object.defineProperty(target, key, { value });
    else
      defineField(
        bits === ORDINARY ? target : redefined(target),
        { ...info, keys: [key], attributes: [bits] },
        0,
        value,
        setter,
      );
  }
  return true;
}

/** The built-in methods are called directly, because a subclass may have replaced them. */
function editEntries(target: object, kind: string, [removed, set]: Edit): void {
  const [remove, add] =
    kind === 'map' ? [Map.prototype.delete, Map.prototype.set] : [Set.prototype.delete, Set.prototype.add];
  for (const key of removed) remove.call(target, key);
  for (const [key, value] of set) Reflect.apply(add, target, [key, value]);
}

/** Returns false for a buffer that now has another size. */
function writeContents(target: object, [all, length, runs]: Contents): boolean {
  const [to, from] = [target, all].map((it) => (Array.isArray(it) ? it : new Uint8Array(it as ArrayBuffer))) as [
    unknown[],
    unknown[],
  ];
  if (runs && to.length === length) {
    demand(
      runs.every((end, at) => isCount(end, length) && end >= (runs[at - 1] ?? 0)),
      'changes',
    );
    for (let run = 0; run < runs.length; run += 2)
      for (let at = runs[run]!; at < runs[run + 1]!; at++) to[at] = from[at];
    return true;
  }
  if (!Array.isArray(all)) return catchUpBytes(target as ArrayBuffer, all) === target;
  const shape = shapeOf(all);
  replaceItems(target, shape, itemsOf(all, shape));
  return true;
}

/** The changed parts of an object, as `migrate` gets them. */
function remainsOf({ fields, hidden, entries, contents, kind }: Change): unknown {
  if (contents) return contents[0];
  if (entries)
    return kind === 'map' ? new Map(entries[1] as [unknown, unknown][]) : new Set(entries[1].map(([key]) => key));
  return Object.fromEntries([...fields[1].map(([key, , value]) => [key, value]), ...hidden]);
}
